import type { OpenDocument } from "../../store";
import { nounOf } from "../../store/kinds";
import { Notice } from "../../ui/Notice";
import { clashes } from "./pairing";

/** A document with a clash takes no change from the other device, which its page must not hide. */
export function ClashNotice({ document }: { document: OpenDocument }) {
  if (!clashes.value.some(({ key }) => key === document.key)) return null;
  return (
    <Notice tone="warning">
      <div class="spread">
        <p>You also changed this {nounOf(document.kind)} on another device.</p>
        <a class="button" href="#/devices">
          Compare
        </a>
      </div>
    </Notice>
  );
}
