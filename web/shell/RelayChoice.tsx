/** Settles which relays to use. Only the site's own are contacted without being asked about. */

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { MAX_RELAYS } from "../generated/limits";
import { isRelayAddress, PUBLIC_RELAYS, relayName, siteRelays } from "../relay/site";
import { Button } from "../ui/Button";
import { Check, FieldError } from "../ui/Field";
import { TextBox } from "../ui/Form";
import { messageOf } from "../ui/message";
import { useLoaded } from "../ui/useLoaded";
import { Reasons } from "./Reasons";

interface Props {
  /** What the button says. */
  action: string;
  /** `site` is the address that invitations are to lead to. */
  onChosen(relays: string[], site: string): unknown;
}

export const WHAT_RELAYS_SEE =
  "A relay passes messages between devices. It can’t read them. It sees each device’s IP address, and when it sends how much, and it may keep the encrypted messages for good.";

export function RelayChoice({ action, onChosen }: Props) {
  const { result: own, error } = useLoaded(siteRelays, []);
  const [ticked, setTicked] = useState(PUBLIC_RELAYS);
  const typed = useSignal("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  if (!own) return error === undefined ? null : <Reasons error={error} />;

  async function choose({ relays, site }: NonNullable<typeof own>): Promise<void> {
    if (busy) return;
    setBusy(true);
    setProblem("");
    try {
      const chosen = [...ticked, ...typed.value.split(/[\s,]+/).filter(Boolean)];
      await onChosen(relays.length ? relays : await workingRelays(chosen), site);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
    setBusy(false);
  }
  const tick = (relay: string) => (on: boolean) =>
    setTicked(PUBLIC_RELAYS.filter((each) => (each === relay ? on : ticked.includes(each))));
  const isAsking = own.relays.length === 0;
  return (
    <>
      {isAsking && (
        <>
          <p>This site has no relay of its own. {WHAT_RELAYS_SEE}</p>
          <fieldset>
            <legend>Public relays, run by others</legend>
            {PUBLIC_RELAYS.map((relay) => (
              <Check
                key={relay}
                label={relayName(relay)}
                checked={ticked.includes(relay)}
                onChange={tick(relay)}
              />
            ))}
          </fieldset>
          <TextBox
            label="Another relay"
            hint="Any Nostr relay, such as wss://relay.example.org"
            inputMode="url"
            autocapitalize="none"
            text={typed}
          />
        </>
      )}
      <FieldError text={problem} />
      <div class="cluster">
        <Button kind="primary" aria-disabled={busy} onClick={() => choose(own)}>
          {isAsking ? `Agree and ${action.toLowerCase()}` : action}
        </Button>
        <span class="soft" role="status">
          {busy && isAsking && "Testing the relays…"}
        </span>
      </div>
    </>
  );
}

/** Rejects unless at least one passes its test. */
async function workingRelays(chosen: string[]): Promise<string[]> {
  const relays = [...new Set(chosen)];
  const wrong = relays.find((relay) => !isRelayAddress(relay));
  if (wrong) throw new Error(`“${wrong}” is not a relay’s address. One begins with wss://.`);
  if (!relays.length || relays.length > MAX_RELAYS)
    throw new Error(`Choose from 1 to ${MAX_RELAYS} relays.`);
  const { testRelay } = await import("../relay/trial");
  const problems = await Promise.all(relays.map((relay) => testRelay(relay)));
  const working = relays.filter((_, index) => !problems[index]);
  if (working.length) return working;
  throw new Error(
    relays.map((relay, index) => `${relayName(relay)}: ${problems[index]}`).join(" "),
  );
}
