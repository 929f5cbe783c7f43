/** The documents on which a paired device has Roll in secret on. Rolls made here are secret too. */

import { StoredSetting } from "./setting";

/** Their keys, by that device's id. It is stored, so that it holds before a relay has answered. */
export const secretElsewhere = new StoredSetting<Record<string, string[]>>(
  "pyrules-pairing-secret",
);

export function isSecretElsewhere(key: string): boolean {
  return Object.values(secretElsewhere.current.value ?? {}).some((keys) => keys.includes(key));
}
