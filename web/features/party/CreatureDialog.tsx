import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { BlockRequest, CampaignFile, StatBlock } from "../../generated/protocol";
import { gameChoices } from "../../shell/games";
import { closeOverlay } from "../../shell/overlay";
import { Pending } from "../../shell/Pending";
import { listCards, readAll } from "../../store";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { useLoaded } from "../../ui/useLoaded";
import { StatBlockForm } from "./StatBlockForm";
import type { Screen } from "./screen";

interface Ruleset extends BlockRequest {
  label: string;
}

/** Enters a new creature or, given the id of one, changes its totals. */
export function CreatureDialog({ screen, id }: { screen: Screen; id?: string }) {
  const [chosen, choose] = useState("0");
  const { result, error } = useLoaded(async () => {
    const own = id && screen.seat(id).sheet.peek()?.character.peek();
    const rulesets = own ? [{ label: "", character: own }] : await rulesetsFor(screen);
    const { label: _, ...rules } = rulesets[Number(chosen)] as Ruleset;
    const form = await engine.call("party.block", { ...rules, fresh: !own });
    const options = rulesets.map(({ label }, index) => ({ id: String(index), label }));
    return { options, form };
  }, [chosen]);

  async function save(block: StatBlock, count: number): Promise<void> {
    if (id) await screen.act({ do: "edit_creature", id, block });
    else if (result)
      await screen.act({ do: "add_creatures", like: result.form.like, block, count });
    closeOverlay();
  }

  return (
    <Dialog title={id ? "Edit the creature" : "Add a creature"} onClose={closeOverlay}>
      {result && (
        <StatBlockForm form={result.form} isNew={!id} onSave={save}>
          {result.options.length > 1 && (
            <Field label="Rules">
              {(control) => (
                <Select {...control} options={result.options} {...{ chosen, choose }} />
              )}
            </Field>
          )}
        </StatBlockForm>
      )}
      {(!result || error !== undefined) && <Pending error={error} />}
    </Dialog>
  );
}

/** The rules that those present play by or, at an empty table, every campaign and game. */
async function rulesetsFor(screen: Screen): Promise<Ruleset[]> {
  const cards = (await listCards("campaign")).filter(({ binned }) => !binned);
  const campaigns = await readAll<CampaignFile>(cards);
  const present = new Map<string, Ruleset>();
  for (const { sheet } of screen.present()) {
    const [character, game] = [sheet.character.peek(), sheet.game.peek()];
    const campaign = campaigns.find(({ id }) => id === character.campaign?.id);
    const [key, label] = [campaign?.id ?? game.key, (campaign ?? character.campaign)?.name];
    if (!present.has(key)) present.set(key, { label: label || game.title, character, campaign });
  }
  if (present.size) return [...present.values()];
  const ofCampaigns = campaigns.map((campaign): Ruleset => {
    const { name: label, game, game_file } = campaign;
    return { label, character: { format: 3, game, game_file }, campaign };
  });
  return [...ofCampaigns, ...(await gameChoices())];
}
