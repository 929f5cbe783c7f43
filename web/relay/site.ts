/** The relays that this site names: see `pyrules/site/relay_list.py`. */

import { locate, sharedAddress } from "../engine/site";

/** Stands for the relay of `pyrules serve`, whose address depends on how a device reached it. */
const SERVED_RELAY = "served";

/** For a site that names none. Contact them only once the user has agreed. */
export const PUBLIC_RELAYS = ["wss://nos.lol", "wss://relay.primal.net", "wss://nostr.mom"];

interface RelayList {
  relays: string[];
  served?: { port: number; site: string };
}

async function relayList(): Promise<RelayList> {
  const response = await fetch(locate("relays.json"), { cache: "no-cache" });
  if (!response.ok) throw new Error("This site’s list of relays could not be loaded.");
  return response.json();
}

export function isRelayAddress(text: string): boolean {
  return (
    text === SERVED_RELAY || /^wss?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(\/[^\s#]*)?$/i.test(text)
  );
}

/** The site's own relays, which need no consent, and the address that its invitations lead to. */
export async function siteRelays(): Promise<{ relays: string[]; site: string }> {
  const { relays, served } = await relayList();
  return served ? { relays: [SERVED_RELAY], site: served.site } : { relays, site: sharedAddress() };
}

/** Where to connect. The served relay is looked up each time, as a restart may have moved it. */
export async function socketAddress(relay: string): Promise<string> {
  if (relay !== SERVED_RELAY) return relay;
  const { served } = await relayList();
  if (!served) throw new Error("This site has no relay of its own.");
  return `ws://${location.hostname}:${served.port}`;
}

export function relayName(relay: string): string {
  return relay === SERVED_RELAY ? "This site’s relay" : relay.replace(/^wss?:\/\/|\/$/gi, "");
}
