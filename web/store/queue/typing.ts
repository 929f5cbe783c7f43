/** Text that is saved as it is typed: a keystroke is a change to the text that its field showed. */

import { engine } from "../../engine";
import { type History, type HistoryEntry, nextTo } from "../history/history";
import type { Job } from "./task";

const TYPING_PAUSE_MS = 4000;

/** `typed`, with whatever else has changed between `over` and the text as it is `now`. */
export async function mergedText(typed: string, over: string | undefined, now: unknown) {
  if (over === undefined || typeof now !== "string" || now === over || now === typed) return typed;
  return engine.call("merging.text", { base: over, mine: typed, theirs: now });
}

/** The entry that this job goes on with, if it is a keystroke in the same run. */
export function continuedEntry(job: Job, history: History): HistoryEntry | undefined {
  const last = nextTo("undo", history);
  const sameField = "typing" in job && job.typing && job.typing === last?.typing;
  return sameField && job.time - last.time < TYPING_PAUSE_MS ? last : undefined;
}
