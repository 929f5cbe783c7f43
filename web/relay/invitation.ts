/** The part of a link that admits a device to a channel. It belongs in the link's fragment. */

import { MAX_RELAYS } from "../generated/limits";
import { isRelayAddress } from "./site";

export interface Invitation {
  secret: string;
  /** The public key of whoever invites. */
  host: string;
  relays: string[];
}

const KEYS = /^([\da-f]{64})([\da-f]{64})$/;

/** It needs no escaping in an address, and ends in no mark that a chat would leave off a link. */
export function writeInvitation({ secret, host, relays }: Invitation): string {
  const encoded = relays.map((relay) => btoa(encodeURI(relay)).replace(/=+$/, ""));
  return [
    ...encoded.map((text) => text.replaceAll("+", "-").replaceAll("/", "_")),
    secret + host,
  ].join(".");
}

/** Undefined if it is cut short or altered. The keys come last, so that a cut always shows. */
export function readInvitation(text: string): Invitation | undefined {
  const parts = text.trim().replace(/\W+$/, "").split(".");
  const [, secret, host] = KEYS.exec(parts.pop() as string) ?? [];
  if (!secret || !host || !parts.length || parts.length > MAX_RELAYS) return undefined;
  try {
    const relays = parts.map((part) =>
      decodeURI(atob(part.replaceAll("-", "+").replaceAll("_", "/"))),
    );
    return relays.every(isRelayAddress) ? { secret, host, relays } : undefined;
  } catch {
    return undefined;
  }
}
