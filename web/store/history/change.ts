/** How one change to several documents becomes their new versions, and one entry of their history. */

import { applyPatches, type Patch, patchesBetween, type Way } from "../../engine/patches";
import type { ActionReport, Copy, Part } from "../../generated/protocol";
import { type Journals, withOwnerAsked, withRequests, withRolls } from "../exchange/exchange";
import { keyOfCopy } from "../kinds";
import { type HistoryEntry, recordEntry, replayEntry } from "./history";
import { type Filing, type Version, withPatches, withReceived } from "./version";

export interface Change extends Omit<ActionReport, "notes"> {
  notes?: ActionReport["notes"];
  parts?: Part[];
  typing?: string;
  /** The new data, by document. One that is left out keeps its own. */
  data?: Record<string, unknown>;
  filings?: Record<string, Filing>;
  /** The copies that the player has now dealt with. */
  received?: Copy[];
  /** Documents whose history lists it even if they did not change. */
  listedBy?: string[];
  /** An earlier entry that this change extends and replaces. */
  continues?: HistoryEntry;
  /** It is an entry even if nothing changed, as a roll is. */
  always?: boolean;
  from?: string;
  /** What to ask of the players whose sheets it changes, at a live table. */
  journals?: Journals;
  /** Whether a live table is kept from its rolls, where that is not for this device to say. */
  secret?: boolean;
  /** It records something that has happened elsewhere, so it is no entry, and can't be undone. */
  permanent?: boolean;
}

type Versions = Map<string, Version>;

export function withChange(versions: Versions, change: Change, id: string, time: number): Versions {
  const {
    data = {},
    filings = {},
    received = [],
    listedBy = [],
    journals = {},
    permanent,
    secret,
    ...rest
  } = change;
  const { continues, always = Boolean(change.parts?.length), notes = [], ...told } = rest;
  const copies = new Map(received.map((copy) => [keyOfCopy(copy), copy]));
  const entry: HistoryEntry = { ...told, notes, id, time, keys: [], patches: {} };
  if (secret ?? [...versions.values()].some(({ exchange }) => exchange?.secret))
    entry.secret = true;
  const changed: Versions = new Map();
  const steps: Record<string, Patch[]> = {};

  for (const [key, before] of versions) {
    let version = before;
    if (key in data) {
      const step = patchesBetween(before.data, data[key]);
      steps[key] = step;
      const earlier = continues?.patches[key];
      const whole = earlier
        ? patchesBetween(applyPatches(before.data, earlier, "undo"), data[key])
        : step;
      if (step.length) version = withPatches(version, step, "redo");
      if (whole.length) entry.patches[key] = whole;
    }
    const refiling = patchesBetween(before.filing, filings[key] ?? before.filing);
    if (refiling.length) {
      version = patchFiling(version, refiling, "redo");
      entry.filings ??= {};
      entry.filings[key] = refiling;
    }
    const copy = copies.get(key);
    changed.set(key, copy ? withReceived(version, copy) : version);
  }

  for (const [key, { exchange, data }] of versions) {
    if (!exchange) continue;
    let next = withRequests(exchange, key, data, entry, journals);
    next = withOwnerAsked(next, data, entry, steps[key] ?? [], "redo");
    // A roll that changes a crew is still its member's.
    const isRoller = entry.parts || listedBy.includes(key);
    if (isRoller && !entry.secret) next = withRolls(next, key, data, entry);
    changed.set(key, { ...(changed.get(key) as Version), exchange: next });
  }

  const patchedKeys = Object.keys({ ...entry.patches, ...entry.filings });
  const sheets = (told.parts ?? []).map(({ key }) => key);
  entry.keys = [...new Set([...listedBy, ...sheets, ...patchedKeys])];
  const kept = (patchedKeys.length || always) && !permanent ? entry : undefined;
  if (!kept && !continues) return changed;
  for (const key of new Set([...entry.keys, ...(continues?.keys ?? [])])) {
    const version = changed.get(key);
    if (version)
      changed.set(key, { ...version, history: recordEntry(version.history, kept, continues) });
  }
  return changed;
}

/** The version of the document `key` once `entry` is undone or redone. */
export function withReplay(key: string, version: Version, entry: HistoryEntry, way: Way): Version {
  const patches = entry.patches[key] ?? [];
  const next = patchFiling(withPatches(version, patches, way), entry.filings?.[key] ?? [], way);
  let { exchange } = version;
  exchange &&= withRequests(exchange, key, version.data, entry, way);
  exchange &&= withOwnerAsked(exchange, version.data, entry, patches, way);
  return { ...next, exchange, history: replayEntry(version.history, entry, way) };
}

function patchFiling(version: Version, patches: Patch[], way: Way): Version {
  return { ...version, filing: applyPatches(version.filing, patches, way) };
}
