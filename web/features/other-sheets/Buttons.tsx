import type { OtherSheetView } from "../../generated/protocol";
import { useController } from "../../sheet/controller";
import { attempt } from "../../shell/overlay";
import { StoredSheet } from "../../store";
import { follows, type Held, keyOfHeld } from "../../store/otherSheets";
import { Button } from "../../ui/Button";

/** The buttons under a character's crew or companion. What they do is loaded at the first tap. */
export function Buttons({ other }: { other: OtherSheetView }) {
  const { sheet } = useController();
  if (!(sheet instanceof StoredSheet) || sheet.readOnly) return null;
  const { noun } = other;
  const held = sheet.character.value.sheets?.[other.kind] as Held | undefined;
  const kept = held && sheet.document.referents.value.get(keyOfHeld(held))?.version.value;
  const differs = Boolean(held && kept?.data && !follows(held, kept));
  const run = (name: "open" | "choose" | "compare") => () =>
    attempt("This can’t be done", async () => (await import("./actions"))[name](sheet, other));
  return (
    <div class="cluster screen-only">
      {kept?.filing.binned && <p>It is in the bin. This sheet still reads it.</p>}
      {differs && <p>This is another version than your library has.</p>}
      {differs && <Button onClick={run("compare")}>Compare</Button>}
      {held && <Button onClick={run("open")}>Open the {noun}</Button>}
      <Button kind={held && "quiet"} onClick={run("choose")}>
        {held ? "Change" : "Choose"} the {noun}
      </Button>
    </div>
  );
}
