/** Undo and redo: which entry a tap means, and whether it can still be taken back. */

import { batch } from "@preact/signals";
import { engine } from "../../engine";
import { applyPatches, fits, isWithin, overlap, type Way } from "../../engine/patches";
import type { Copy } from "../../generated/protocol";
import { withReplay } from "../history/change";
import {
  type History,
  type HistoryEntry,
  historyAt,
  inFrontOf,
  nextTo,
  recordEntry,
  replayEntry,
  stackOf,
} from "../history/history";
import { nounOf, summaryOf } from "../kinds";
import type { OpenDocument } from "./openDocument";
import { type Job, refusal } from "./task";
import { continuedEntry } from "./typing";

/** The id of the entry that Undo or Redo means on the sheet at `at`, behind the `pending` jobs. */
export function entryMeant(way: Way, key: string, at: string[], now: History, pending: Job[]) {
  let history = historyAt(now, key, at);
  const find = (id: string) => [...history.done, ...history.undone].find((each) => each.id === id);
  for (const job of pending) {
    if ("entry" in job) {
      const entry = find(job.entry);
      if (entry) history = replayEntry(history, entry, job.do);
    } else if (
      job.do !== "exchange" &&
      !find(job.id) &&
      isWithin(job.do === "act" ? job.at : [], at)
    ) {
      const { id, time, keys } = job;
      const typing = "typing" in job ? job.typing : undefined;
      const expected = { id, time, keys, typing, label: "", notes: [], patches: {} };
      history = recordEntry(history, expected, continuedEntry(job, history));
    }
  }
  return nextTo(way, history)?.id;
}

/** Replays the entry in all its documents or none. If that has been done already, nothing happens. */
export async function replay(
  way: Way,
  id: string,
  from: OpenDocument,
  open: (key: string) => Promise<OpenDocument>,
): Promise<void> {
  const entry = stackOf(way, from.history.peek()).find((each) => each.id === id);
  if (!entry) return;
  const all = await Promise.all(entry.keys.map(open));
  // One that was deleted for good has lost its history too, and stays deleted.
  const documents = all.filter(({ data, history }) => data.peek() ?? history.peek().undone.length);
  for (const document of documents) {
    if (await canReplay(document, entry, way)) continue;
    const { kind, data } = document;
    const name = summaryOf(kind, data.peek() ?? {}).name || `A ${nounOf(kind)}`;
    throw refusal(`${name} has been changed since. Undo that change first.`);
  }
  batch(() => {
    for (const { key, version } of documents) {
      version.value = withReplay(key, version.peek(), entry, way);
    }
  });
}

/**
 * An entry can be replayed out of turn only if no entry in front of it touched the same values.
 * That holds even if the values have since changed back, or undoing that entry later would restore
 * half of this one.
 */
async function canReplay({ key, kind, version }: OpenDocument, entry: HistoryEntry, way: Way) {
  const { data, filing, history } = version.peek();
  if (nextTo(way, history)?.id === entry.id) return true;
  const [patches, filings] = [entry.patches[key] ?? [], entry.filings?.[key] ?? []];
  const crossed = inFrontOf(entry, way, history).some(
    (other) =>
      overlap(patches, other.patches[key] ?? []) || overlap(filings, other.filings?.[key] ?? []),
  );
  if (crossed || !fits(data, patches, way) || !fits(filing, filings, way)) return false;

  // Later changes to other values may rest on it, which only Python can tell.
  const result = applyPatches(data, patches, way);
  if (!patches.length || result === undefined) return true;
  const pairs = [{ copy: { kind, data: result } as Copy }];
  const [met] = await engine.call("files.meet", { pairs });
  return met?.problems.length === 0;
}
