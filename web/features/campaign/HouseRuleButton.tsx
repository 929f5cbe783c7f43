import { fieldAt } from "../../engine/paths";
import type { WhyView } from "../../generated/protocol";
import { attempt } from "../../shell/overlay";
import { type LiveSheet, StoredSheet } from "../../store";
import { Button } from "../../ui/Button";

/** Leads from a number's explanation to changing its rule. The editor loads on first use. */
export function HouseRuleButton({ why, sheet }: { why: WhyView; sheet: LiveSheet }) {
  const field = fieldAt(sheet.game.value, why.path);
  const shaped = field?.kind !== "input" || field.type === "number" || field.type === "dice";
  if (!shaped || !(sheet instanceof StoredSheet)) return null;
  const open = async () => (await import("./fromSheet")).changeRule(sheet, why);
  return (
    <Button icon="scales" onClick={() => attempt("The rule can’t be changed", open)}>
      {why.house_rule ? "Edit house rule" : "House rule"}
    </Button>
  );
}
