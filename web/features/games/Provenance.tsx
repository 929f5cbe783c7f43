import "./games.css";
import { attempt } from "../../shell/overlay";
import { type Card, setBinned } from "../../store";
import { Button } from "../../ui/Button";
import { Chip } from "../../ui/Notice";
import { type ImportedGame, versionOf } from "./imported";

/** Marks a game as imported, so that it can't pass for one of the site's own. */
export function Provenance({ card, game }: { card: Card; game: ImportedGame }) {
  const remove = () => attempt("The game can’t be removed", () => setBinned([card.key], true));
  return (
    <div class="provenance">
      <Chip tone="notice">Imported</Chip>
      <span class="soft">
        version <bdi>{versionOf(game.game_file)}</bdi>
      </span>
      <Button kind="quiet" icon="trash" label={`Move ${card.name} to the bin`} onClick={remove} />
    </div>
  );
}
