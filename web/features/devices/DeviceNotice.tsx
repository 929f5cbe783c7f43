import type { OpenDocument } from "../../store";
import { nounOf } from "../../store/kinds";
import { secretElsewhere } from "../../store/secrecy";
import { Notice } from "../../ui/Notice";
import { clashes, syncView } from "./pairing";

/** Says on a document's own page what pairing is not doing for it. */
export function DeviceNotice({ document: { key, kind } }: { document: OpenDocument }) {
  if (clashes.value.some((clash) => clash.key === key)) {
    return (
      <Notice tone="warning">
        <div class="spread">
          <p>You also changed this {nounOf(kind)} on another device.</p>
          <a class="button" href="#/devices">
            Compare
          </a>
        </div>
      </Notice>
    );
  }
  const other = syncView.value?.devices.find(({ live }) => live.includes(key));
  const secrecy =
    secretElsewhere.has(key) && "Roll in secret is on there, so no roll goes to Discord.";
  if (!other) return secrecy ? <p class="soft">Live on a paired device. {secrecy}</p> : null;
  return other.heldApart.some((each) => each.key === key) ? (
    <Notice tone="warning">
      “{other.name}” also has this at a live table. Your devices keep it apart until one leaves.
    </Notice>
  ) : (
    <p class="soft">
      Live on “{other.name}”, which passes on changes but not rolls. {secrecy}
    </p>
  );
}
