/** The line of jobs that wait, and the receipts of those that are done. */

import type { Job } from "../queue/task";
import { type AnyTransaction, send, type Transaction } from "./layout";
import { overflowJobs } from "./overflow";
import { unpackGames } from "./records";

/** Enough for some weeks of daily play, which is more than any tab or message lags behind. */
const MAX_RECEIPTS = 20_000;

export interface Line {
  /** In the order taken. */
  jobs: Job[];
  /** The id of the job in each record of the `queue` store. */
  records: Map<number, string>;
}

export async function readLine(tx: AnyTransaction): Promise<Line> {
  const queue = tx.objectStore("queue");
  const [orders, records] = await Promise.all([queue.getAllKeys(), queue.getAll()]);
  const stored = await unpackGames(tx, records);
  // A job that is there twice has the later place, which is its place in the overflow.
  const jobs = new Map<string, Job>();
  for (const job of [...stored, ...overflowJobs()]) {
    jobs.delete(job.id);
    jobs.set(job.id, job);
  }
  const ids = orders.map((order, index) => [order, (stored[index] as Job).id] as const);
  return { jobs: [...jobs.values()], records: new Map(ids) };
}

export async function hasReceipt(tx: AnyTransaction, id: string): Promise<boolean> {
  return (await tx.objectStore("receipts").index("id").getKey(id)) !== undefined;
}

export function writeReceipts(tx: Transaction, ids: Set<string>): void {
  for (const id of ids) send(tx.objectStore("receipts").add({ id }));
}

export function removeFromQueue(tx: Transaction, line: Line, ids: Set<string>): void {
  for (const [order, id] of line.records) {
    if (ids.has(id)) send(tx.objectStore("queue").delete(order));
  }
}

export async function sweepReceipts(tx: Transaction): Promise<void> {
  const receipts = tx.objectStore("receipts");
  const last = await receipts.openKeyCursor(null, "prev");
  if (last) send(receipts.delete(IDBKeyRange.upperBound(last.key - MAX_RECEIPTS)));
}
