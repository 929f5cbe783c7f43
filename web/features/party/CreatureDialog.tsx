import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { BlockRequest, CampaignFile, Character, StatBlock } from "../../generated/protocol";
import { StatBlockForm } from "../../sheet/creature/StatBlockForm";
import { gameChoices } from "../../shell/games";
import { closeOverlay, overlayCloser } from "../../shell/overlay";
import { Pending } from "../../shell/Pending";
import { listCards, readAll } from "../../store";
import { Dialog } from "../../ui/Dialog";
import { Check, Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { useLoaded } from "../../ui/useLoaded";
import { SavedCreatures } from "./SavedCreatures";
import type { Screen } from "./screen";

interface Ruleset extends BlockRequest {
  label: string;
}

/** Enters a new creature or, given the id of one, changes its totals. */
export function CreatureDialog({ screen, id }: { screen: Screen; id?: string }) {
  const [chosen, choose] = useState("0");
  const [preset, setPreset] = useState<StatBlock>();
  const [saving, setSaving] = useState(false);
  const { result, error } = useLoaded(async () => {
    const own = id && screen.seat(id).sheet.peek()?.character.peek();
    const campaigns = await libraryCampaigns();
    const rulesets = own
      ? [{ label: "", character: own, campaign: campaignOf(own, campaigns) }]
      : await rulesetsFor(screen, campaigns);
    const { character, campaign } = rulesets[Number(chosen)] as Ruleset;
    const request = own ? { character } : { character, campaign, fresh: true };
    const form = await engine.call("party.block", request);
    const options = rulesets.map(({ label }, index) => ({ id: String(index), label }));
    return { options, form, campaign };
  }, [chosen]);

  async function save(block: StatBlock, count: number): Promise<void> {
    if (!result) return;
    const close = overlayCloser();
    await screen.act(
      id
        ? { do: "edit_creature", id, block }
        : { do: "add_creatures", like: result.form.like, block, count },
      saving ? result.campaign?.id : undefined,
    );
    close();
  }

  const campaign = result?.campaign;
  const footer = campaign ? (
    <Check
      label={`Save it to ${campaign.name}`}
      note="To add again by name. Players never see it."
      checked={saving}
      onChange={setSaving}
    />
  ) : (
    <p class="soft">Under one of your campaigns, a creature can be saved for later fights.</p>
  );
  return (
    <Dialog title={id ? "Edit the creature" : "Add a creature"} onClose={closeOverlay}>
      {result && (
        <StatBlockForm form={result.form} isNew={!id} onSave={save} {...{ preset, footer }}>
          {result.options.length > 1 && (
            <Field label="Rules">
              {(control) => (
                <Select {...control} options={result.options} {...{ chosen, choose }} />
              )}
            </Field>
          )}
          {campaign && !id && (
            <SavedCreatures key={campaign.id} {...{ screen, campaign }} onPick={setPreset} />
          )}
        </StatBlockForm>
      )}
      {(!result || error !== undefined) && <Pending error={error} />}
    </Dialog>
  );
}

async function libraryCampaigns(): Promise<CampaignFile[]> {
  return readAll<CampaignFile>((await listCards("campaign")).filter(({ binned }) => !binned));
}

function campaignOf(character: Character, campaigns: CampaignFile[]): CampaignFile | undefined {
  return campaigns.find(({ id }) => id === character.campaign?.id);
}

/** The members' rule sets, and other campaigns of their games. With no members, all of them. */
async function rulesetsFor(screen: Screen, campaigns: CampaignFile[]): Promise<Ruleset[]> {
  const found = new Map<string, Ruleset>();
  for (const { sheet } of screen.present()) {
    const [character, game] = [sheet.character.peek(), sheet.game.peek()];
    const campaign = campaignOf(character, campaigns);
    const [key, label] = [campaign?.id ?? game.key, (campaign ?? character.campaign)?.name];
    if (!found.has(key)) found.set(key, { label: label || game.title, character, campaign });
  }
  const games = new Set([...found.values()].map(({ character }) => character.game));
  const others = campaigns
    .filter(({ id, game }) => !found.has(id) && (games.size === 0 || games.has(game)))
    .map((campaign): Ruleset => {
      const { name: label, game, game_file } = campaign;
      return { label, character: { format: 3, game, game_file }, campaign };
    });
  return [...found.values(), ...others, ...(games.size ? [] : await gameChoices())];
}
