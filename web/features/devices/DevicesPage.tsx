/** Pairing the user's own devices, how they stand, and the clashes that wait for an answer. */

import type { VNode } from "preact";
import { sharedAddress } from "../../engine/site";
import { MAX_LABEL } from "../../generated/limits";
import { type Invitation, readInvitation, writeInvitation } from "../../relay/invitation";
import { authorOf, newIdentity, newSecret } from "../../relay/keys";
import { relayName } from "../../relay/site";
import { Failure } from "../../shell/Failure";
import { InvitationLink } from "../../shell/InvitationLink";
import { LiveStatus } from "../../shell/LiveStatus";
import { attempt } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { RelayChoice, WHAT_RELAYS_SEE } from "../../shell/RelayChoice";
import { addressOf } from "../../shell/router";
import { ToInstalledApp } from "../../shell/ToInstalledApp";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Dismissible } from "../../ui/Dismissible";
import { Field } from "../../ui/Field";
import { Notice } from "../../ui/Notice";
import { AwaitedDevice, Device } from "./Device";
import { forgetPairing, isPaired, type Pairing, pairing, syncView } from "./pairing";
import { removeDevice } from "./sync/removal";

export function openDevices(text?: string): VNode {
  const invitation = text ? readInvitation(text) : undefined;
  if (!text || invitation) return <DevicesPage invitation={invitation} />;
  const error = "It is cut short or altered. Copy it again from your other device.";
  return <Failure title="This link can’t be opened" error={error} />;
}

function pair(secret: string, relays: string[], site: string): void {
  if (isPaired(pairing.read())) return;
  const name = matchMedia("(pointer: coarse)").matches ? "Phone or tablet" : "Computer";
  forgetPairing();
  pairing.set({ secret, relays, site, name, identity: newIdentity() });
}

function DevicesPage({ invitation }: { invitation?: Invitation }) {
  const record = pairing.current.value;
  return (
    <Page title="Your devices" narrow>
      <h1 tabIndex={-1}>Your devices</h1>
      {record?.endedBy && (
        <Dismissible
          text={`This device is no longer paired with “${record.endedBy}”. It keeps what it has.`}
          onDismiss={() => forgetPairing()}
        />
      )}
      {record?.ending && (
        <Dismissible
          text="This device is unpaired. The others are told once a relay answers."
          label="Stop trying"
          onDismiss={() => forgetPairing()}
        />
      )}
      {isPaired(record) && invitation && invitation.secret !== record.secret && (
        <Notice tone="warning">
          This device is already paired. To use that link, unpair first.
        </Notice>
      )}
      {isPaired(record) ? (
        <Paired record={record} />
      ) : invitation ? (
        <Accept invitation={invitation} />
      ) : (
        <>
          <p>
            Paired devices keep their whole libraries in step, with no account. If a browser wipes
            one, pair it again and everything comes back. Already paired elsewhere? Open that
            device’s link here.
          </p>
          <RelayChoice
            action="Pair a device"
            onChosen={(relays, site) => pair(newSecret(), relays, site)}
          />
        </>
      )}
    </Page>
  );
}

function Accept({ invitation: { secret, relays } }: { invitation: Invitation }) {
  const accept = () =>
    attempt("This device can’t be paired", async () => {
      pair(secret, relays, sharedAddress());
      // The link holds the library's key, so it is not left in the history.
      location.replace(addressOf("devices"));
    });
  return (
    <>
      <ToInstalledApp />
      <Notice tone="warning">
        Go on only if you made this link yourself. The device that made it gets your whole library,
        private notes included, and can change or delete any of it.
      </Notice>
      <p>
        They connect through {new Intl.ListFormat("en").format(relays.map(relayName)).toLowerCase()}
        . {WHAT_RELAYS_SEE}
      </p>
      <div>
        <Button kind="primary" onClick={accept}>
          Pair with my other device
        </Button>
      </div>
    </>
  );
}

function Paired({ record }: { record: Pairing }) {
  const { secret, identity, relays, site, name, moving } = record;
  const view = syncView.value;
  const devices = view?.devices ?? [];
  const awaited = Object.entries(moving?.staying ?? {}).filter(
    ([id]) => !devices.some((each) => each.id === id),
  );
  const remove = (id: string) =>
    attempt("It can’t be removed", async () => removeDevice(pairing, id, devices));
  const invitation = writeInvitation({ secret, relays, host: authorOf(identity) });
  const isCurrent = Boolean(view?.connected && !view.waiting);
  const rename = (input: HTMLInputElement) => pairing.update({ name: input.value.trim() || name });
  return (
    <>
      {view?.problem && <Notice tone="danger">{view.problem}</Notice>}
      {devices.map((device) => (
        <Device key={device.id} {...{ device, isCurrent }} onRemove={() => remove(device.id)} />
      ))}
      {awaited.map(([id, name]) => (
        <AwaitedDevice key={id} name={name} onRemove={() => remove(id)} />
      ))}
      {devices.length > 0 && (
        <div>
          <a class="button" href="#/">
            Go to the library
          </a>
        </div>
      )}
      <h2 class="ruled">Add a device</h2>
      <InvitationLink
        key={devices.length > 0}
        link={site + addressOf("devices", invitation)}
        purpose="that pairs a device"
        showsCode={!devices.length}
      >
        Open this on your other device, or on one that was wiped. Whoever has it can read and change
        your whole library.
      </InvitationLink>
      <h2 class="ruled">This device</h2>
      <Field label="What the others call it">
        {(control) => (
          <input
            {...control}
            dir="auto"
            autocomplete="off"
            maxLength={MAX_LABEL}
            defaultValue={name}
            onChange={({ currentTarget }) => rename(currentTarget)}
          />
        )}
      </Field>
      {view && <LiveStatus status={view} />}
      <ConfirmButton
        label="Unpair this device"
        warning={`Each device keeps what it has.${devices.length + awaited.length > 1 ? " The others stay paired." : ""}`}
        onConfirm={() => pairing.update({ ending: true })}
      />
    </>
  );
}
