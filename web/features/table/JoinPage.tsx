/** Where an invitation leads. Nothing of the player's is sent until they choose a character. */

import "./table.css";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { CampaignFile } from "../../generated/protocol";
import { Channel, type Message } from "../../relay/channel";
import { type Invitation, readInvitation } from "../../relay/invitation";
import { newIdentity } from "../../relay/keys";
import { relayName, siteRelays } from "../../relay/site";
import { Failure } from "../../shell/Failure";
import { attempt } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { Pending } from "../../shell/Pending";
import { WHAT_RELAYS_SEE } from "../../shell/RelayChoice";
import { addressOf } from "../../shell/router";
import { ToInstalledApp } from "../../shell/ToInstalledApp";
import { addDocument, useCards } from "../../store";
import { KINDS, parseKey } from "../../store/kinds";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";
import { nameOf } from "../../ui/wording";
import { isActive, tables } from "./records";
import { join } from "./session/commands";
import type { GmSlots } from "./session/messages";

type CampaignMessage = Message & { value: GmSlots["campaign"] };

export async function openInvitation(text: string): Promise<VNode> {
  const invitation = readInvitation(text);
  if (!invitation) {
    return (
      <Failure
        title="This link can’t be opened"
        error="It is cut short or altered. Ask the GM to send it again."
      />
    );
  }
  const known = tables.all.peek().find((each) => each.id === invitation.host && isActive(each));
  if (known) {
    const { kind, id } = parseKey(known.document);
    location.replace(addressOf(KINDS[kind].route, id));
    return <Page narrow>{null}</Page>;
  }
  const own = await siteRelays().catch(() => undefined);
  const foreign = invitation.relays.filter((relay) => !own?.relays.includes(relay));
  return <JoinPage invitation={invitation} foreign={foreign} />;
}

function JoinPage({ invitation, foreign }: { invitation: Invitation; foreign: string[] }) {
  const [agreed, setAgreed] = useState(foreign.length === 0);
  return (
    <Page title="Join a live table" narrow>
      <h1 tabIndex={-1}>Join a live table</h1>
      <ToInstalledApp />
      {agreed ? (
        <Visit invitation={invitation} />
      ) : (
        <>
          <p>
            This table uses {new Intl.ListFormat("en").format(foreign.map(relayName))}.{" "}
            {WHAT_RELAYS_SEE}
          </p>
          <div>
            <Button kind="primary" onClick={() => setAgreed(true)}>
              Connect
            </Button>
          </div>
        </>
      )}
    </Page>
  );
}

/** Shows the table before joining. It reads the GM's messages, and sends nothing. */
function Visit({ invitation }: { invitation: Invitation }) {
  const { channel, heard } = useMemo(() => {
    const heard = signal<Record<string, Message | undefined>>({});
    const onMessage = (message: Message) => {
      if (message.author === invitation.host)
        heard.value = { ...heard.peek(), [message.slot]: message };
    };
    return { heard, channel: new Channel({ ...invitation, identity: newIdentity(), onMessage }) };
  }, []);
  useEffect(() => () => channel.close(), []);
  const { state, moved } = heard.value;
  const offered = heard.value.campaign as CampaignMessage | undefined;
  const { result: campaign, error } = useLoaded(
    () => offered && engine.call("live.handout", { campaign: offered.value.data }),
    [offered],
  );
  const { connected, relays } = channel.status.value;
  if (moved) return <Notice>This link has been replaced. Ask the GM for the new one.</Notice>;
  if ((state?.value as GmSlots["state"] | undefined)?.ended)
    return <Notice>This table has ended.</Notice>;
  if (offered && campaign) return <Characters {...{ invitation, offered, campaign }} />;
  if (offered) return <Pending error={error} />;
  if (connected) return <p role="status">Waiting for the GM’s device. Ask them to open the app.</p>;
  const isDown = relays.every(({ state }) => state === "down");
  return (
    <p role="status">
      {isDown ? "The table’s relays can’t be reached. Trying again…" : "Connecting…"}
    </p>
  );
}

function Characters({
  invitation,
  offered,
  campaign,
}: {
  invitation: Invitation;
  offered: CampaignMessage;
  campaign: CampaignFile;
}) {
  const cards = useCards("character").filter(
    ({ game, binned }) => game === campaign.game && !binned,
  );
  const [busy, setBusy] = useState(false);
  const rules = Object.values(campaign.house_rules ?? {}).map(({ label }) => label);
  async function joinWith(existing?: string): Promise<void> {
    if (busy) return;
    setBusy(true);
    await attempt("You can’t join with this character", async () => {
      const id =
        existing ??
        (await addDocument(
          "character",
          (
            await engine.call("campaign.recruit", { campaign })
          ).character,
        ));
      await join(tables, invitation, offered, id);
      // The link holds the table's key, so it is not left in the history.
      location.replace(existing ? addressOf("sheet", id) : addressOf("create", campaign.game, id));
    });
    setBusy(false);
  }
  return (
    <>
      <h2 class="ruled" dir="auto">
        {campaign.name}
      </h2>
      <p>
        Your character takes this campaign’s rules. The table gets its sheet and its rolls, and the
        GM can change it. Your notes stay on this device.
      </p>
      {rules.length > 0 && <p class="soft">House rules: {rules.join(", ")}</p>}
      <div class="table-choices">
        {cards.map((card) => (
          <Button
            key={card.id}
            kind={card === cards[0] ? "primary" : undefined}
            aria-disabled={busy}
            onClick={() => joinWith(card.id)}
          >
            <span>
              Join as <bdi>{nameOf(card)}</bdi>
            </span>
          </Button>
        ))}
        <Button
          kind={cards.length ? undefined : "primary"}
          icon="plus"
          aria-disabled={busy}
          onClick={() => joinWith()}
        >
          Join with a new character
        </Button>
      </div>
    </>
  );
}
