import { batch } from "@preact/signals";
import { type Change, withChange } from "../history/change";
import { isListedAsSecret } from "../secrecy";
import type { OpenDocument } from "./openDocument";

/** Applies a job's change to its documents, in memory. Its history entry takes the job's id. */
export function commit(
  { id, time }: { id: string; time: number },
  documents: OpenDocument[],
  change: Change,
): void {
  const before = new Map(documents.map(({ key, version }) => [key, version.peek()]));
  const secret = change.secret ?? (documents.some(({ key }) => isListedAsSecret(key)) || undefined);
  const after = withChange(before, { ...change, secret }, id, time);
  batch(() => {
    for (const { key, version } of documents) version.value = after.get(key) ?? version.peek();
  });
}
