/**
 * Jobs that the database refused, as on a full disk. They come last in the line.
 *
 * They wait in `localStorage`, which has its own quota, so that other tabs do them before their
 * later jobs. What doesn't fit there waits in this tab's memory, behind all the rest.
 */

import type { Job } from "../queue/task";

const KEY = "pyrules-overflow";

let inMemory: Job[] = [];

export function overflowJobs(): Job[] {
  return [...readShared(), ...inMemory];
}

/** Whether any of these has a job in the overflow. Later jobs must follow, to stay in order. */
export function hasOverflow(keys: string[]): boolean {
  const wanted = new Set(keys);
  return overflowJobs().some((job) => job.keys.some((key) => wanted.has(key)));
}

/** `shareable` says whether another tab could do the job. */
export function addToOverflow(job: Job, shareable: boolean): void {
  if (overflowJobs().some(({ id }) => id === job.id)) return;
  const shared = shareable && !inMemory.length && writeShared([...readShared(), job]);
  if (!shared) inMemory.push(job);
}

export function removeFromOverflow(ids: Set<string>): void {
  inMemory = inMemory.filter(({ id }) => !ids.has(id));
  const shared = readShared();
  const rest = shared.filter(({ id }) => !ids.has(id));
  if (rest.length < shared.length) writeShared(rest);
}

function readShared(): Job[] {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

function writeShared(jobs: Job[]): boolean {
  try {
    if (jobs.length) localStorage.setItem(KEY, JSON.stringify(jobs));
    else localStorage.removeItem(KEY);
    return true;
  } catch {
    return false;
  }
}
