import { engine, siteData } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { Catalog, Reference } from "../../generated/protocol";
import { Dock } from "../../sheet/Dock";
import { SheetFrame } from "../../sheet/SheetFrame";
import { UndoKeys } from "../../sheet/Undo";
import { Reasons } from "../../shell/Reasons";
import { addressOf } from "../../shell/router";
import type { LiveSheet } from "../../store/live";
import { useLoaded } from "../../ui/useLoaded";
import type { TryRule } from "./book";
import { Rulebook } from "./Rulebook";

/** A character's Rules tab: its game as its table plays it, with its own numbers and rulings. */
export function RulesView({ sheet, tryRule }: { sheet: LiveSheet; tryRule: TryRule }) {
  const { id, key } = sheet.game.value;
  const { result: reference, error } = useLoaded(() => referenceOf(sheet), [key]);
  const subject = async () => ({
    character: sheet.character.peek(),
    game: sheet.game.peek(),
    view: sheet.view.peek(),
  });
  return (
    <SheetFrame sheet={sheet} mode="card">
      <div class="page book-page">
        {reference ? (
          <Rulebook
            reference={reference}
            sheet={sheet}
            tryOut={(rule) => tryRule(subject, rule)}
            addressOf={(article) => (key === id ? addressOf("rules", id, article) : location.hash)}
          />
        ) : error ? (
          <Reasons error={error} />
        ) : (
          <EngineProgress />
        )}
      </div>
      <Dock />
      <UndoKeys />
    </SheetFrame>
  );
}

/** Fetches the reference. That of a site's own game is prebuilt, and needs no Python. */
async function referenceOf({ game, character }: LiveSheet): Promise<Reference> {
  const { key } = game.peek();
  const { games } = await siteData<Catalog>("catalog");
  return games.some(({ id }) => id === key)
    ? siteData<Reference>(`rules/${key}`)
    : engine.call("rules.read", { character: character.peek() });
}
