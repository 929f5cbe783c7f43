/**
 * The last versions that this device has sent or merged. On a slow relay, or among three devices,
 * messages cross, and the latest version that two share may be several back.
 */

import { hashOf } from "../../../engine/games";
import type { Copy } from "../../../generated/protocol";
import { noteShared } from "../../../store/arrivals";
import { sharedVersionsOf } from "../../../store/database/sharedVersions";

/** A portrait is kept as its hash, or each version would hold it again. */
export function keepAncestors(copies: Copy[]): Promise<void> {
  const light = copies.map((copy) => withPortrait(copy, hashOf));
  return noteShared(light, "recent");
}

/** A portrait that neither of the `sides` has stays a hash, which differs from both as it should. */
export async function ancestorsOf(key: string, sides: (Copy | undefined)[]): Promise<Copy[]> {
  const [kept = []] = await sharedVersionsOf([key], ["recent"]);
  const portraits = sides.flatMap((side) => (side?.data.portrait as string | undefined) ?? []);
  const byHash = new Map(portraits.map((portrait) => [hashOf(portrait), portrait]));
  return kept.map((copy) => withPortrait(copy, (hash) => byHash.get(hash) ?? hash));
}

function withPortrait(copy: Copy, change: (portrait: string) => string): Copy {
  const { portrait } = copy.data;
  if (typeof portrait !== "string") return copy;
  return { ...copy, data: { ...copy.data, portrait: change(portrait) } };
}
