/**
 * What a device publishes: all of its library, so that any other can be refilled from it.
 *
 * Documents are spread over a few slots, and what is large and rarely changes goes by hash in others.
 * So a thousand documents are some dozens of events, and a tap is one.
 */

import { hashOf, withGames, withReferences } from "../../../engine/games";
import { applyPatches, forwardPatches, type Patch } from "../../../engine/patches";
import { MAX_AUTHORS, MAX_LABEL } from "../../../generated/limits";
import type { Copy } from "../../../generated/protocol";
import type { Lineage } from "../../../store/history/version";
import { parseKey } from "../../../store/kinds";
import type { Marks } from "./marks";

export const DEVICE_SLOT = "device";
/** See `removal.ts`. */
export const MOVED_SLOT = "moved";

export interface DeviceMessage {
  format: number;
  name: string;
  /** How many items its other slots hold, so that a reader knows when it has them all. */
  items: number;
  /** It has left the pairing. */
  ended?: boolean;
}

/** One document, or what is left of one that was deleted for good. */
export interface Item extends Pick<Copy, "changed" | "former"> {
  lineage: Lineage;
  marks: Marks;
  /** With a hash in place of each attachment. */
  data?: Copy["data"];
  /** It is at a live table on that device. */
  live?: boolean;
  /** Roll in secret is on for it there. */
  secret?: boolean;
  /** The last version that it took from a paired device, if it has changed that since. */
  base?: { lineage: Lineage; patches: Patch[] };
}

/** Games, the versions of campaigns that members hold, and portraits, by hash. */
export type Attachments = Record<string, unknown>;

export function itemSlot(key: string): string {
  return `items ${hashOf(key).slice(0, 1)}`;
}

export function attachmentSlot(hash: string): string {
  return `attachments ${hash.slice(0, 2)}`;
}

/** `data` with a hash in place of each attachment, which is added to `found`. */
export function withoutAttachments(data: Copy["data"], found: Attachments): Copy["data"] {
  const light = withReferences(data, found as Record<string, object>);
  if (typeof light.portrait !== "string") return light;
  const sha256 = hashOf(light.portrait);
  found[sha256] = light.portrait;
  return { ...light, portrait: { sha256 } };
}

export function baseOf(data: Copy["data"], base: Copy, found: Attachments): Item["base"] {
  const patches = forwardPatches(data, withoutAttachments(base.data, found));
  return { lineage: base.lineage ?? {}, patches };
}

/** An item's version and its base. Undefined until all their attachments have come. */
export function copiesIn(
  key: string,
  { data, lineage, changed, former, base }: Item,
  lookUp: (hash: string) => unknown,
): { copy: Copy; base?: Copy } | undefined {
  let isWhole = true;
  const whole = (light: unknown) =>
    withGames(light as Copy["data"], (hash) => {
      isWhole &&= lookUp(hash) !== undefined;
      return lookUp(hash) as object | undefined;
    });
  const place = parseKey(key);
  const copies = {
    copy: { ...place, data: whole(data), lineage, changed, former },
    base: base && {
      ...place,
      data: whole(applyPatches(data, base.patches, "redo")),
      lineage: base.lineage,
    },
  };
  return isWhole ? copies : undefined;
}

/** Checks only the parts that the page reads itself. Python checks the data. */
export function isItem(value: unknown): value is Item {
  const { lineage, marks } = (value ?? {}) as Item;
  return areCounts(lineage) && areCounts(marks) && Object.keys(lineage).length <= MAX_AUTHORS;
}

function areCounts(value: unknown): boolean {
  const isCount = ([name, count]: [string, number]) =>
    [...name].length <= MAX_LABEL + 1 && Number.isInteger(count) && count > 0 && count <= 1e9;
  return typeof value === "object" && value !== null && Object.entries(value).every(isCount);
}
