import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { CampaignFile, StatBlock } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { Field, FieldError } from "../../ui/Field";
import { messageOf } from "../../ui/message";
import { Select } from "../../ui/Select";
import type { Screen } from "./screen";

interface Props {
  screen: Screen;
  campaign: CampaignFile;
  onPick: (block: StatBlock) => void;
}

/** The creatures that a campaign keeps. Choosing one fills in the form. */
export function SavedCreatures({ screen, campaign, onPick }: Props) {
  const [chosen, setChosen] = useState("");
  const [forgotten, setForgotten] = useState<string[]>([]);
  const [error, setError] = useState("");
  const creatures = Object.entries(campaign.gm_only?.creatures ?? {})
    .map(([id, { name }]) => ({ id, label: String(name) }))
    .filter(({ id }) => !forgotten.includes(id))
    .sort((one, other) => one.label.localeCompare(other.label));
  if (creatures.length === 0) return null;

  const report = (work: Promise<unknown>) =>
    work.then(
      () => setError(""),
      (reason) => setError(messageOf(reason)),
    );
  function choose(id: string): void {
    setChosen(id);
    if (id) report(engine.call("creatures.block", { campaign, id }).then(onPick));
  }
  async function forget(): Promise<void> {
    setChosen("");
    await screen.forgetCreature(campaign.id, chosen);
    setForgotten((ids) => [...ids, chosen]);
  }
  const options = [{ id: "", label: "Choose…" }, ...creatures];
  return (
    <>
      <div class="field-and-button">
        <Field label="Saved creature">
          {(control) => <Select {...control} {...{ options, chosen, choose }} />}
        </Field>
        {chosen && (
          <Button icon="trash" label="Forget this creature" onClick={() => report(forget())} />
        )}
      </div>
      <FieldError text={error} />
    </>
  );
}
