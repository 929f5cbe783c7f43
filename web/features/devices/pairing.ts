/** This browser's pairing with the user's other devices. Its keys stay out of the library and its backups. */

import { computed, signal } from "@preact/signals";
import { secretElsewhere } from "../../store/secrecy";
import { StoredSetting } from "../../store/setting";
import type { Marks } from "./sync/marks";
import type { SyncView } from "./sync/view";

export interface Pairing {
  secret: string;
  identity: string;
  relays: string[];
  /** The address that its link leads to. */
  site: string;
  /** What the other devices call this one. */
  name: string;
  /** After a removal: the earlier secrets, and the names, by id, of the devices to get the new one. */
  moving?: { secrets: string[]; staying: Record<string, string> };
  /** The user has unpaired, and no relay has that news yet. */
  ending?: boolean;
  /** The device that removed this one, or was the last other to leave. It stays until the user has read that. */
  endedBy?: string;
}

export const pairing = new StoredSetting<Pairing>("pyrules-pairing");
export const marks = new StoredSetting<[string, Marks][]>("pyrules-pairing-marks");

/** The state of syncing, in every tab. It is missing until the connected tab has sent it. */
export const syncView = signal<SyncView | undefined>(undefined);

export const clashes = computed(
  () => syncView.value?.devices.flatMap((each) => each.clashes) ?? [],
);

/** Removes the keys, and all that was kept for the sake of the other devices. */
export function forgetPairing(settings = { pairing, marks }): void {
  settings.pairing.set(undefined);
  settings.marks.set(undefined);
  secretElsewhere.keepOnly(() => false);
}

export function isPaired(record?: Pairing): record is Pairing {
  return record !== undefined && !record.ending && !record.endedBy;
}
