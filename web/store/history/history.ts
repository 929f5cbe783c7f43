/** One history: an entry is a whole change, and each document lists the entries that concern it. */

import { isWithin, type Patch, type Way } from "../../engine/patches";
import type { ActionReport, Part } from "../../generated/protocol";
import { nameOf } from "../../ui/wording";

export type HistoryEntry = ActionReport & {
  id: string;
  time: number;
  /** The documents whose history it is in. */
  keys: string[];
  /** By document. */
  patches: Record<string, Patch[]>;
  /** Patches to the documents' tags and their places in the bin. */
  filings?: Record<string, Patch[]>;
  /** What it did on each sheet, where that is not simply the one document. */
  parts?: Part[];
  /** The text that was being typed, so that the next keystroke can join this entry. */
  typing?: string;
  /** The device at a live table that asked for it. */
  from?: string;
  /** It was made while rolls at a live table were secret. */
  secret?: boolean;
};

/** The last of `done` is the next to undo, and the last of `undone` the next to redo. */
export interface History {
  done: HistoryEntry[];
  undone: HistoryEntry[];
}

const MAX_ENTRIES = 200;
const MAX_NAMES = 3;

export const NO_HISTORY: History = { done: [], undone: [] };

export function recordEntry(
  { done }: History,
  entry?: HistoryEntry,
  replaced?: HistoryEntry,
): History {
  const kept = done.filter(({ id }) => id !== replaced?.id);
  return { done: (entry ? [...kept, entry] : kept).slice(-MAX_ENTRIES), undone: [] };
}

export function replayEntry(history: History, entry: HistoryEntry, way: Way): History {
  const others = (entries: HistoryEntry[]) => entries.filter(({ id }) => id !== entry.id);
  const [done, undone] = [others(history.done), others(history.undone)];
  (way === "undo" ? undone : done).push(entry);
  return { done, undone };
}

export function stackOf(way: Way, history: History): HistoryEntry[] {
  return way === "undo" ? history.done : history.undone;
}

export function nextTo(way: Way, history: History): HistoryEntry | undefined {
  return stackOf(way, history).at(-1);
}

/** The entries whose turn comes before `entry`'s: all of them, if it has left this history. */
export function inFrontOf(entry: HistoryEntry, way: Way, history: History): HistoryEntry[] {
  const stack = stackOf(way, history);
  return stack.slice(stack.findIndex(({ id }) => id === entry.id) + 1);
}

/** The history of the sheet at `at` in a document, with only that sheet's part of each entry. */
export function historyAt(history: History, key: string, at: string[]): History {
  const within = (place: string[]) => isWithin(place, at);
  const own = (entry: HistoryEntry): HistoryEntry[] => {
    const part = entry.parts?.findLast((each) => each.key === key && within(each.at ?? []));
    if (part) return [{ ...entry, ...part.step, label: part.step.label + whoseSheets(entry) }];
    return !at.length || entry.patches[key]?.some((patch) => within(patch.at)) ? [entry] : [];
  };
  return { done: history.done.flatMap(own), undone: history.undone.flatMap(own) };
}

/** Names the sheets that an entry touches, since Undo on one takes it back on all. */
function whoseSheets({ parts = [] }: HistoryEntry): string {
  const sheets = new Map(parts.map((part) => [`${part.key} ${part.at ?? []}`, nameOf(part)]));
  const names = [...sheets.values()];
  if (names.length < 2) return "";
  const others = names.length > MAX_NAMES ? names.splice(MAX_NAMES - 1).length : 0;
  return ` (${new Intl.ListFormat("en").format(others ? [...names, `${others} others`] : names)})`;
}
