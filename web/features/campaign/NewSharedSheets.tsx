import { engine } from "../../engine";
import type { CampaignFile } from "../../generated/protocol";
import { attempt } from "../../shell/overlay";
import { go } from "../../shell/router";
import { addDocument } from "../../store";
import { Button } from "../../ui/Button";
import { useLoaded } from "../../ui/useLoaded";

/** A button for each of the game's other kinds of sheet, which starts one in the campaign. */
export function NewSharedSheets({ campaign }: { campaign: CampaignFile }) {
  const { result } = useLoaded(() => engine.call("campaign.recruit", { campaign }), [campaign]);
  if (!result) return null;
  const make = async (kind: string) => {
    const blank = await engine.call("others.start", { character: result.character, kind });
    go("create", campaign.game, await addDocument("character", blank));
  };
  return result.game?.kinds?.map(({ id, noun }) => (
    <Button key={id} icon="plus" onClick={() => attempt("This can’t be made", () => make(id))}>
      New {noun}
    </Button>
  ));
}
