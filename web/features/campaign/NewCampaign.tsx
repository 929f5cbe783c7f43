import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import { MAX_LABEL } from "../../generated/limits";
import type { GameChoice } from "../../shell/games";
import { closeOverlay } from "../../shell/overlay";
import { go } from "../../shell/router";
import { newId } from "../../store";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { Form, TextBox } from "../../ui/Form";
import { Select } from "../../ui/Select";
import { clip } from "../../ui/wording";
import { enact, usualName } from "./campaigns";

/** Starts a campaign with no character. */
export function NewCampaign({ games }: { games: GameChoice[] }) {
  const [chosen, choose] = useState("0");
  const typed = useSignal("");
  const { label, character } = games[Number(chosen)] as GameChoice;
  const usual = usualName(String(character.game_file?.title ?? label));
  const options = games.map(({ label }, index) => ({ id: String(index), label }));

  async function start(): Promise<void> {
    const name = clip(typed.value.trim(), MAX_LABEL) || usual;
    const campaign = await engine.call("campaign.found", { character, id: newId(), name });
    await enact({ campaign });
    go("campaigns", campaign.id);
  }

  const button = (
    <Button kind="primary" type="submit">
      Start the campaign
    </Button>
  );
  return (
    <Dialog title="New campaign" onClose={closeOverlay}>
      <Form onSubmit={start} buttons={button}>
        <Field label="Game">
          {(control) => <Select {...control} {...{ options, chosen, choose }} />}
        </Field>
        <TextBox label="Name" text={typed} placeholder={usual} />
        <EngineProgress />
      </Form>
    </Dialog>
  );
}
