/** How things stand with a channel's relays, in words. */

import type { ChannelStatus } from "../relay/channel";
import { relayName } from "../relay/site";

interface Status extends Pick<ChannelStatus, "connected" | "relays"> {
  /** No relay has this device's latest changes. */
  waiting: boolean;
}

const STATES = {
  connecting: "connecting",
  connected: "connected",
  slowed: "taking changes slowly",
  refusing: "refusing changes",
  down: "can’t be reached",
};

export function statusWords({ connected, relays, waiting }: Status): string {
  if (connected) return waiting ? "Sending" : "Live";
  return relays.length && relays.every(({ state }) => state === "down") ? "Offline" : "Connecting";
}

export function LiveStatus({ status }: { status: Status }) {
  const { connected, relays, waiting } = status;
  return (
    <div class="soft">
      <p>
        {connected
          ? waiting
            ? "Your latest changes are waiting to be sent."
            : "All your changes have reached a relay."
          : "No relay answers, so nothing arrives. Your changes are kept here, and are sent when one does."}
      </p>
      {relays.map(({ url, state, reason }) => (
        <p key={url}>
          {relayName(url)}: {STATES[state]}
          {state === "refusing" && <bdi> ({reason.slice(0, 200)})</bdi>}
        </p>
      ))}
    </div>
  );
}
