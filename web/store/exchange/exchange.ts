/**
 * A document's state at a live table: its requests to other devices, and receipts for theirs.
 *
 * It is saved with the document's version, so a change and the request that it makes are stored
 * together or not at all. It is outside the history: Undo makes a request of its own.
 */

import { applyPatches, isWithin, type Patch, valueAt, type Way } from "../../engine/patches";
import { MAX_SHARED_ROLLS } from "../../generated/limits";
import type { JournalLine, SharedRoll } from "../../generated/protocol";
import type { HistoryEntry } from "../history/history";
import { NOT_WRITTEN_BACK } from "../otherSheets";

export interface Request {
  /** The member of the GM's screen that it is for; from a player, their own; on a shared sheet, none. */
  member: string;
  label: string;
  journal: JournalLine[];
  /** Only its reader can read it, and the table is not shown the roll that it makes. */
  secret?: boolean;
}

/** How far a device has got with another's requests, and the last few that it could not do. */
export interface Receipt {
  upTo: number;
  refused: Record<string, string>;
}

export interface Player {
  author: string;
  name: string;
  /** The stamp of the last message from this player that was handled. */
  stamp: number;
  /** The GM wants them back on the screen. */
  unseated?: boolean;
}

export interface Exchange {
  /** Rolls stay on this device. */
  secret?: boolean;
  /** The last few open rolls, by id. */
  rolls: Record<string, SharedRoll>;
  /** The requests that are not known to be done, keyed by rising numbers. */
  requests: Record<string, Request>;
  lastNumber: number;
  /** The receipts that this device has given, by the device that asked. */
  receipts: Record<string, Receipt>;
  /** On the GM's screen: the members that other devices own, by id. */
  players: Record<string, Player>;
  /** Why requests were not done, until the user has read that. */
  refusals: string[];
  /** On a sheet that the GM shares: the name that it goes by, which is new each time. */
  slot?: string;
  /** On a player's copy of a shared sheet: the stamp of the GM's last message that was applied. */
  stamp?: number;
}

/** What to ask of each player's own sheet, by member. */
export type Journals = Record<string, JournalLine[]>;

export const KEPT_REFUSALS = 5;
export const BEGINNING: Exchange = {
  rolls: {},
  requests: {},
  lastNumber: 0,
  receipts: {},
  players: {},
  refusals: [],
};

/** Each device keeps its own of these on its copy of a shared sheet. */
const NOT_SHARED = [...NOT_WRITTEN_BACK, "id", "notes", "game_version"];

export function characterAt(member: string): string[] {
  return ["members", member, "character"];
}

/** Adds the entry's rolls. Those on a player's sheet are shared by that player's device. */
export function withRolls(
  exchange: Exchange,
  key: string,
  data: unknown,
  entry: HistoryEntry,
): Exchange {
  const isScreen = key.startsWith("party/");
  const { id, time, keys: _, patches: __, from: ___, parts, ...own } = entry;
  const name = String(valueAt(data, ["name"]) ?? "");
  const rolls = (parts ?? [{ key, name, step: own }]).flatMap((part, index) => {
    const member = isScreen ? (part.at?.[1] ?? part.key.split("/")[1]) : undefined;
    const isOurs = isScreen ? !exchange.players[member as string] : part.key === key;
    if (!isOurs || !(part.step.roll || part.step.outcome)) return [];
    return [[`${id} ${index}`, { name: part.name, time, step: part.step, member }] as const];
  });
  if (!rolls.length) return exchange;
  const latest = [...Object.entries(exchange.rolls), ...rolls].slice(-MAX_SHARED_ROLLS);
  return { ...exchange, rolls: Object.fromEntries(latest) };
}

/** Adds a request to each player whose sheet the entry is about to change in `data`. */
export function withRequests(
  exchange: Exchange,
  key: string,
  data: unknown,
  entry: HistoryEntry,
  how: Journals | Way,
): Exchange {
  const [way, journals] =
    typeof how === "string" ? [how, {} as Journals] : (["redo", how] as const);
  let result = exchange;
  for (const member of Object.keys(exchange.players)) {
    const at = characterAt(member);
    const changes = changesAt(at, data, entry.patches[key] ?? [], way);
    // The entry's own label may tell of other members.
    const step = entry.parts?.findLast((each) => each.at?.[1] === member)?.step;
    let journal = journals[member];
    // An action would show the player a secret roll, so they get only what it changed.
    const showsDice = Boolean(step?.roll || step?.more) && journal?.some(({ action }) => action);
    if (exchange.secret && showsDice) journal = [{ changes, relative: true }];
    if (!changes.length && !journal?.some(({ action, told }) => action || told)) continue;
    const label = labelOf(step?.label ?? "A change", way);
    const request = { member, label, journal: journal ?? [{ changes }], secret: entry.secret };
    result = withRequest(result, request, entry.time);
  }
  return result;
}

/** Adds a request to the GM, if these patches are about to change a copy of a shared sheet. */
export function withOwnerAsked(
  exchange: Exchange,
  data: unknown,
  { label, time }: HistoryEntry,
  patches: Patch[],
  way: Way,
): Exchange {
  if (exchange.stamp === undefined) return exchange;
  const changes = changesAt([], data, patches, way).filter(
    ({ at }) => !NOT_SHARED.includes(at[0] as string),
  );
  if (!changes.length) return exchange;
  const journal = [{ changes, relative: true }];
  return withRequest(exchange, { member: "", label: labelOf(label, way), journal }, time);
}

function labelOf(label: string, way: Way): string {
  return `${way === "undo" ? "Undone: " : ""}${label}`.slice(0, 200);
}

/** Numbers start from the time, so that they still rise if the browser wipes this document. */
export function withRequest(exchange: Exchange, request: Request, time: number): Exchange {
  const lastNumber = Math.max(exchange.lastNumber + 1, time);
  return { ...exchange, lastNumber, requests: { ...exchange.requests, [lastNumber]: request } };
}

/** Drops the requests that the receipt covers, and adds a notice for each that was refused. */
export function withReceipt(
  now: Exchange,
  receipt: Receipt | undefined,
  member: string,
  whom: string,
): Exchange {
  const requests = { ...now.requests };
  const refusals = [...now.refusals];
  for (const [number, request] of Object.entries(requests)) {
    if (request.member !== member || !(Number(number) <= Number(receipt?.upTo))) continue;
    delete requests[number];
    const reason = valueAt(receipt, ["refused", number]);
    if (typeof reason !== "string") continue;
    refusals.push(`“${request.label}” did not reach ${whom}. ${reason.slice(0, 300)}`);
  }
  return { ...now, requests, refusals: refusals.slice(-KEPT_REFUSALS) };
}

function changesAt(at: string[], data: unknown, patches: Patch[], way: Way) {
  const inside = (patch: Patch) => patch.at.length > at.length && isWithin(patch.at, at);
  return patches.filter(inside).flatMap((patch) => {
    if ("keys" in patch || patch.at[at.length] === "last_roll") return [];
    const sides = way === "undo" ? [patch.after, patch.before] : [patch.before, patch.after];
    const whole = () =>
      [data, applyPatches(data, [patch], way)].map((each) => valueAt(each, patch.at));
    const [before, after] = "head" in patch ? whole() : sides;
    return [{ at: patch.at.slice(at.length), before, after }];
  });
}
