/** From the second format, whose waiting Undo and Redo jobs named a sheet and no entry. */

import type { Way } from "../../../engine/patches";
import { NO_HISTORY } from "../../history/history";
import { entryMeant } from "../../queue/replay";
import type { Job } from "../../queue/task";
import { send, type Transaction } from "../layout";
import { readVersion } from "../records";

export type Format2Job =
  Exclude<Job, { do: Way }> | { do: Way; at: string[]; id: string; time: number; keys: string[] };

export async function nameUndoneEntries(tx: Transaction): Promise<void> {
  const queue = tx.objectStore("queue");
  const [orders, records] = await Promise.all([queue.getAllKeys(), queue.getAll()]);
  const earlier: Job[] = [];
  for (const [index, record] of records.entries()) {
    const old = record.value as Format2Job;
    if (old.do === "undo" || old.do === "redo") {
      const { at, ...job } = old;
      const [key = ""] = job.keys;
      // A damaged record has no history to undo.
      const stored = await readVersion(tx, key).catch(() => undefined);
      const pending = earlier.filter(({ keys }) => keys.includes(key));
      const entry = entryMeant(old.do, key, at, stored?.version.history ?? NO_HISTORY, pending);
      record.value = { ...job, entry: entry ?? "" };
      send(queue.put(record, orders[index]));
    }
    earlier.push(record.value);
  }
}
