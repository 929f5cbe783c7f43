import { Dismissible } from "../../ui/Dismissible";
import { countText } from "../../ui/wording";
import { webhook } from "./webhook";

export function Trouble() {
  const { gone, unconfirmed } = webhook.current.value ?? {};
  if (gone) {
    const text = "Discord no longer has your webhook, so your rolls are not posted.";
    return <Dismissible tone="warning" text={text} onDismiss={() => webhook.set(undefined)} />;
  }
  if (!unconfirmed) return null;
  return (
    <Dismissible
      tone="warning"
      text={`Discord did not confirm ${countText(unconfirmed, "roll")}. The network or a content blocker may be in the way.`}
      onDismiss={() => webhook.update({ unconfirmed: undefined })}
    />
  );
}
