/**
 * What a document at a live table owes to other devices, and has done for them.
 *
 * It is saved with the document's version, so a change and the request that it makes are stored
 * together or not at all. It is outside the history: Undo makes a request of its own.
 */

import { MAX_SHARED_ROLLS } from "../../generated/limits";
import type { JournalLine, SharedRoll } from "../../generated/protocol";
import type { HistoryEntry } from "../history/history";
import { applyPatches, isWithin, type Patch, valueAt, type Way } from "../history/patches";

export interface Request {
  /** The member of the GM's screen that it is for; or, from a player, their own. */
  member: string;
  label: string;
  journal: JournalLine[];
}

/** How far a device has got with another's requests, and the last few that it could not do. */
export interface Receipt {
  upTo: number;
  refused: Record<string, string>;
}

export interface Player {
  author: string;
  name: string;
  /** That of the last message from them which was taken in. */
  stamp: number;
  /** The GM wants them back on the screen. */
  unseated?: boolean;
}

export interface Exchange {
  /** Rolls stay on this device. */
  secret?: boolean;
  /** The last few open rolls, by id. */
  rolls: Record<string, SharedRoll>;
  /** Those that are not known to be done, by their numbers, which rise. */
  requests: Record<string, Request>;
  lastNumber: number;
  /** By the device that asked. */
  receipts: Record<string, Receipt>;
  /** On the GM's screen: the members that other devices own, by id. */
  players: Record<string, Player>;
  /** Why requests were not done, until the user has read that. */
  refusals: string[];
}

/** By member. */
export type Journals = Record<string, JournalLine[]>;

export function characterAt(member: string): string[] {
  return ["members", member, "character"];
}

/** With the entry's rolls. Those on a player's sheet are left to that player's device. */
export function withRolls(
  exchange: Exchange,
  key: string,
  data: unknown,
  entry: HistoryEntry,
): Exchange {
  if (exchange.secret) return exchange;
  const isScreen = key.startsWith("party/");
  const { id, time, keys: _, patches: __, parts, ...own } = entry;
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

/** With a request to each player whose sheet the entry is about to change in `data`. */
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
    // A secret roll that changes nothing is not the player's to know.
    const isTold = journals[member]?.some(({ told }) => told || !exchange.secret);
    if (!changes.length && !isTold) continue;
    // The entry's own label may tell of other members.
    const part = entry.parts?.findLast((each) => each.at?.[1] === member);
    const label = `${way === "undo" ? "Undone: " : ""}${part?.step.label ?? "A change"}`;
    const request = {
      member,
      label: label.slice(0, 200),
      journal: journals[member] ?? [{ changes }],
    };
    result = withRequest(result, request, entry.time);
  }
  return result;
}

/** Numbers start from the time, so that they still rise if the browser wipes this document. */
export function withRequest(exchange: Exchange, request: Request, time: number): Exchange {
  const lastNumber = Math.max(exchange.lastNumber + 1, time);
  return { ...exchange, lastNumber, requests: { ...exchange.requests, [lastNumber]: request } };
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
