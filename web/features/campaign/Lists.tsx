/** Adding to a game's lists for the whole table: an entry at a time, or from a spreadsheet. */

import { useMemo, useState } from "preact/hooks";
import { SpreadsheetDialog } from "../../forms/SpreadsheetDialog";
import type { CampaignFile, ListView } from "../../generated/protocol";
import { closeOverlay } from "../../shell/overlay";
import { Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { enact } from "./campaigns";
import { HouseRuleDialog } from "./HouseRuleDialog";

interface Props {
  campaign: CampaignFile;
  lists: ListView[];
  /** The table to begin with. */
  first?: string;
}

function useList({ lists, first }: Props) {
  const [chosen, choose] = useState(first ?? lists[0]?.id ?? "");
  const picker = (
    <Field label="List">
      {(control) => <Select {...control} options={lists} {...{ chosen, choose }} />}
    </Field>
  );
  return [lists.find(({ id }) => id === chosen) as ListView, picker] as const;
}

export function EntryDialog(props: Props) {
  const [list, picker] = useList(props);
  const about = useMemo(() => ({ entries_of: list.id }), [list]);
  return (
    <HouseRuleDialog title="List entry" campaign={props.campaign} about={about}>
      {picker}
    </HouseRuleDialog>
  );
}

export function ListSpreadsheetDialog(props: Props) {
  const { campaign } = props;
  const [{ id: table, label }, picker] = useList(props);
  return (
    <SpreadsheetDialog
      catalog={{ campaign, table }}
      label={label}
      apply={(edit) => enact({ campaign, action: { do: "spreadsheet", ...edit } })}
      onClose={closeOverlay}
    >
      {picker}
    </SpreadsheetDialog>
  );
}
