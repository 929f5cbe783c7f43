import { attempt } from "../../shell/overlay";
import { Button } from "../../ui/Button";
import { Dismissible } from "../../ui/Dismissible";
import { Notice } from "../../ui/Notice";
import { countText } from "../../ui/wording";
import { outbox } from "./outbox";
import { webhook } from "./webhook";

export function Trouble() {
  const { gone, unconfirmed, unreachable } = webhook.current.value ?? {};
  if (gone) {
    const text = "Discord no longer has your webhook, so your rolls are not posted.";
    return <Dismissible tone="warning" text={text} onDismiss={() => webhook.set(undefined)} />;
  }
  if (unreachable) return <p class="soft">Your rolls are waiting until Discord can be reached.</p>;
  if (!unconfirmed) return null;
  const settle = (decision: "post again" | "forget") =>
    attempt("This can’t be done", () => outbox.settleUnconfirmed(decision));
  return (
    <Notice tone="warning">
      <div class="spread">
        <p>
          Discord did not confirm {countText(unconfirmed, "roll")}. See if the channel has{" "}
          {unconfirmed === 1 ? "it" : "them"}.
        </p>
        <div class="cluster">
          <Button onClick={() => settle("post again")}>Post again</Button>
          <Button onClick={() => settle("forget")}>Dismiss</Button>
        </div>
      </div>
    </Notice>
  );
}
