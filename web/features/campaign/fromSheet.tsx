/** Opening a character's campaign from its sheet. */

import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { fieldAt } from "../../engine/paths";
import type { CampaignFile, WhyView } from "../../generated/protocol";
import { showOverlay } from "../../shell/overlay";
import { go } from "../../shell/router";
import { documentKey, listCards, newId, readAll, type StoredSheet, store } from "../../store";
import { accentStyle } from "../../ui/accent";
import { Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { enact, usualName } from "./campaigns";
import { HouseRuleDialog } from "./HouseRuleDialog";

export async function changeRule(sheet: StoredSheet, why: WhyView): Promise<void> {
  const own = await campaignOf(sheet);
  const cards = sheet.character.peek().campaign ? [] : await listCards("campaign");
  const others = await readAll<CampaignFile>(
    cards.filter(({ game, binned }) => game === own.game && !binned),
  );
  showOverlay(<FromSheet {...{ sheet, why, own, others }} />);
}

/** Opens the character's campaign. If the library lacks it, it is added or created first. */
export async function openCampaign(sheet: StoredSheet): Promise<void> {
  const campaign = await campaignOf(sheet);
  await enact({ campaign, joining: sheet.character.peek().campaign ? [] : [sheet.document.id] });
  go("campaigns", campaign.id);
}

/** The library's version of a character's campaign, or else the character's own, or a new one. */
async function campaignOf(sheet: StoredSheet): Promise<CampaignFile> {
  await store.settled();
  const character = sheet.character.peek();
  const key = character.campaign && documentKey("campaign", character.campaign.id);
  const kept = key && (await store.open<CampaignFile>(key)).data.peek();
  const name = usualName(sheet.game.peek().title);
  return kept || engine.call("campaign.found", { character, id: newId(), name });
}

interface Props {
  sheet: StoredSheet;
  why: WhyView;
  own: CampaignFile;
  /** The campaigns that a character with none could join instead. */
  others: CampaignFile[];
}

function FromSheet({ sheet, why, own, others }: Props) {
  const [campaign, setCampaign] = useState(own);
  const [isMember] = useState(Boolean(sheet.character.peek().campaign));
  const [about] = useState({ around: why.key, sheet_kind: sheet.character.peek().sheet_kind });
  const game = sheet.game.peek();
  const options = [
    { id: own.id, label: "A new campaign" },
    ...others.map(({ id, name }) => ({ id, label: name })),
  ];
  const choose = (id: string) => setCampaign(others.find((each) => each.id === id) ?? own);
  return (
    <div style={accentStyle(game.accent)}>
      <HouseRuleDialog
        title={`House rule: ${fieldAt(game, why.path)?.label ?? why.label}`}
        campaign={campaign}
        about={about}
        asking={sheet.document.id}
      >
        {others.length > 0 && (
          <Field label="Campaign">
            {(control) => <Select {...control} {...{ options, choose }} chosen={campaign.id} />}
          </Field>
        )}
        {!isMember && campaign === own && (
          <p class="soft">
            This starts a campaign, with a link for your players. Find it on the home page.
          </p>
        )}
        {about.sheet_kind && (
          <p class="soft">
            A character reads this sheet by the rule once they are in the campaign.
          </p>
        )}
      </HouseRuleDialog>
    </div>
  );
}
