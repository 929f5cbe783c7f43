/** A document at one moment, with what it descends from. `pyrules.files.lineage` compares two. */

import { dequal } from "dequal/lite";
import { applyPatches, type Patch, type Way } from "../../engine/patches";
import { MAX_AUTHORS } from "../../generated/limits";
import type { Copy } from "../../generated/protocol";
import type { Exchange } from "../exchange/exchange";
import { newId } from "../ids";
import { formerVersions, mergeFormer } from "../references";
import { type History, NO_HISTORY } from "./history";

export type Lineage = NonNullable<Copy["lineage"]>;

/** Where the library keeps a document. No link or character file has it, so it is no part of lineage. */
export interface Filing {
  tags?: string[];
  /** When it was moved to the bin. */
  binned?: number;
}

export interface Version<Data = unknown> {
  /** Missing where there is no such document, or no longer. */
  data?: Data;
  filing: Filing;
  lineage: Lineage;
  changed: number;
  /** This stored copy's name in lineages, and how many changes it has made. It never travels. */
  author: { id: string; changes: number };
  history: History;
  /** Where other documents refer to it: the fingerprints of its former versions. */
  former?: string[];
  /** Its requests and receipts, while it is at a live table. They stay in this browser. */
  exchange?: Exchange;
}

/** This key only serves the next tap, so a change to it doesn't count in the lineage. */
const PASSING = "last_roll";

/** The parts of a document that a link doesn't carry. */
export const UNLINKED = ["portrait", "gm_only"];

/** Ends an author's name, where it took a copy but kept such a part, which may be the older. */
const KEPT_PARTS = "_";

export function firstVersion<Data>(data?: Data, from: Partial<Copy> = {}): Version<Data> {
  const author = { id: newId().slice(0, 4), changes: 0 };
  const filing = filingOfCopy(from);
  const version = { data, filing, lineage: {}, changed: Date.now(), author, history: NO_HISTORY };
  const begun = from.lineage ? { ...version, lineage: from.lineage } : advanceLineage(version);
  const changed = Date.parse(from.changed ?? "") || version.changed;
  return withFormer({ ...begun, changed }, from.former);
}

/** Normalizes a filing, leaving out empty tags, so that two can be compared. */
export function filingOf({ tags, binned }: Filing): Filing {
  return { ...(tags?.length && { tags }), ...(binned && { binned }) };
}

export function filingOfCopy({ tags, binned = "" }: Partial<Copy>): Filing {
  return filingOf({ tags, binned: Date.parse(binned) });
}

export function withPatches(version: Version, patches: Patch[], way: Way): Version {
  const next = { ...version, data: applyPatches(version.data, patches, way) };
  return patches.some(({ at }) => at[0] !== PASSING)
    ? advanceLineage(withFormer(next, formerVersions(version)))
    : next;
}

/** After the player has chosen between `version` and `copy`: it is that copy, or descends from it. */
export function withReceived(mine: Version, { data, lineage, changed, former }: Copy): Version {
  const version = withFormer(mine, former && mergeFormer(former, mine.former));
  if (!lineage) return version;
  if (dequal(version.data, data)) {
    return { ...version, lineage, changed: Date.parse(changed ?? "") || version.changed };
  }
  const { id, changes } = version.author;
  const keepsPart = UNLINKED.some((part) => part in Object(version.data) && !(part in data));
  const kept = keepsPart ? { [id + KEPT_PARTS]: changes + 1 } : {};
  return advanceLineage({
    ...version,
    lineage: mergedLineage(lineage, { ...version.lineage, ...kept }),
  });
}

/** The lineage of a version that descends from both: each author's higher count. */
export function mergedLineage(one: Lineage, other: Lineage): Lineage {
  const both = [...Object.entries(one), ...Object.entries(other)];
  return Object.fromEntries(both.sort(([, first], [, second]) => first - second));
}

function withFormer<Data>(version: Version<Data>, former?: string[]): Version<Data> {
  return former ? { ...version, former } : version;
}

function advanceLineage<Data>(version: Version<Data>): Version<Data> {
  const author = { id: version.author.id, changes: version.author.changes + 1 };
  const others = Object.entries(version.lineage).filter(([id]) => id !== author.id);
  const lineage = {
    // Dropping an old author is safe: copies then look diverged, and the player is asked.
    ...Object.fromEntries(others.slice(1 - MAX_AUTHORS)),
    [author.id]: author.changes,
  };
  return { ...version, author, lineage, changed: Date.now() };
}
