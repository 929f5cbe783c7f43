/**
 * Removing a device gives the others a new secret. That is left under the former secret, encrypted
 * for each device that stays, until each has been heard under the new one.
 */

import { Channel } from "../../../relay/channel";
import { decryptFrom, encryptFor, newSecret } from "../../../relay/keys";
import type { Surroundings } from "../../../relay/surroundings";
import { secretElsewhere } from "../../../store/secrecy";
import type { StoredSetting } from "../../../store/setting";
import type { Pairing } from "../pairing";
import { MOVED_SLOT } from "./messages";
import type { Peer } from "./peer";
import type { DeviceView } from "./view";

/** `listed` are the devices that have been heard under the present secret. */
export function removeDevice(
  pairing: StoredSetting<Pairing>,
  removed: string,
  listed: DeviceView[],
) {
  const record = pairing.read();
  const { [removed]: name, ...staying } = { ...record?.moving?.staying, ...namesById(listed) };
  if (!record || name === undefined) return;
  const secrets = [...(record.moving?.secrets ?? []), record.secret];
  secretElsewhere.keepOnly((id) => id !== removed);
  pairing.update({ secret: newSecret(), moving: { secrets, staying } });
}

/** Takes the secret that another device has left for this one, or else ends the pairing. */
export function follow(pairing: StoredSetting<Pairing>, own: string, peers: Peer[]) {
  const { identity = "", moving } = pairing.read() ?? {};
  const [mover, rival] = peers.filter(({ moved }) => moved);
  if (!mover?.moved) return;
  const { moved } = mover;
  // Of two devices that each name a secret, one may be the device that was removed.
  const secret = rival ? undefined : secretIn(moved[own], mover.id, identity);
  const stays = (id: string) => secret !== undefined && (id === mover.id || id in moved);
  secretElsewhere.keepOnly(stays);
  if (!secret) return pairing.update({ endedBy: mover.name });
  // It waits for the others too, or its own next removal would drop those that are away.
  const known = Object.entries({ ...moving?.staying, ...namesById(peers) });
  const staying = Object.fromEntries(known.filter(([id]) => stays(id)));
  pairing.update({ secret, moving: { secrets: [], staying } });
}

function namesById(devices: { id: string; name: string }[]): Record<string, string> {
  return Object.fromEntries(devices.map(({ id, name }) => [id, name]));
}

function secretIn(encrypted: string | undefined, author: string, identity: string) {
  try {
    return /^[\da-f]{64}$/.exec(decryptFrom(author, identity, encrypted ?? ""))?.[0];
  } catch {
    return undefined; // It is not for this device.
  }
}

/** A channel for each former secret, which hands out the present one. */
export function forwardingChannels(record: Pairing, surroundings: Surroundings): Channel[] {
  const moved = Object.keys(record.moving?.staying ?? {}).map((id) => [
    id,
    encryptFor(id, record.identity, record.secret),
  ]);
  return (record.moving?.secrets ?? []).map((secret) => {
    const channel = new Channel({ ...record, secret, onMessage() {}, surroundings });
    channel.publish(MOVED_SLOT, Object.fromEntries(moved));
    return channel;
  });
}
