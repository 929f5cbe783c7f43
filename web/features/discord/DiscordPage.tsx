import { useSignal } from "@preact/signals";
import { attempt } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { store } from "../../store";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { Form, TextBox } from "../../ui/Form";
import { webhookAddress } from "./address";
import { Trouble } from "./Trouble";
import { type Webhook, webhook } from "./webhook";

export function DiscordPage() {
  const settings = webhook.current.value;
  return (
    <Page title="Rolls to Discord" narrow>
      <h1 tabIndex={-1}>Rolls to Discord</h1>
      <Trouble />
      <div class="card stack">
        {settings && !settings.gone ? <Settings {...settings} /> : <Paste />}
      </div>
    </Page>
  );
}

function Paste() {
  const text = useSignal("");
  const save = async () => webhook.set({ address: webhookAddress(text.value) });
  const button = (
    <Button kind="primary" type="submit">
      Post my rolls
    </Button>
  );
  return (
    <Form onSubmit={save} buttons={button}>
      <p>
        Each roll that you make on this device is posted to a channel, with its character’s name.
        The address stays here: no link, file, backup or paired device gets it.
      </p>
      <TextBox
        label="Webhook address"
        hint="In Discord, open the channel’s settings: Integrations, Webhooks, Copy Webhook URL."
        inputMode="url"
        text={text}
      />
    </Form>
  );
}

function Settings({ paused = false, screens = false }: Webhook) {
  // Rolls that still wait for Python were made under the old setting.
  const change = (setting: Partial<Webhook>) =>
    attempt("This can’t be changed", () => store.settled().then(() => webhook.update(setting)));
  return (
    <>
      <p role="status">
        {paused
          ? "Your rolls are not posted for now."
          : "Rolls that you make on this device will be posted, except those that you roll in secret."}
      </p>
      <Check
        label="Pause"
        note="Rolls made meanwhile are never posted."
        checked={paused}
        onChange={(paused) => change({ paused })}
      />
      <Check
        label="Post rolls that involve a GM’s screen"
        note="They show creatures’ dice and modifiers."
        checked={screens}
        onChange={(screens) => change({ screens })}
      />
      <div>
        <Button kind="danger" onClick={() => webhook.set(undefined)}>
          Remove the webhook
        </Button>
      </div>
    </>
  );
}
