/** What a job did to a character's copy of its crew is done to the crew's document too. */

import { dequal } from "dequal/lite";
import type { Copy } from "../../generated/protocol";
import { asCopy, heldSheets, isChanged, keyOfHeld } from "../otherSheets";
import type { OpenDocument } from "./openDocument";

export interface WrittenBack {
  documents: OpenDocument[];
  data: Record<string, unknown>;
  received: Copy[];
}

/** `changed` is the job's new data, by document. A sheet that the library lacks joins it. */
export async function writeBack(
  documents: OpenDocument[],
  changed: Record<string, unknown> = {},
  open: (key: string) => Promise<OpenDocument>,
): Promise<WrittenBack> {
  const written: WrittenBack = { documents: [...documents], data: { ...changed }, received: [] };
  for (const holder of documents) {
    const character = changed[holder.key] as object | undefined;
    for (const held of heldSheets(character)) {
      const key = keyOfHeld(held);
      const other = key in changed ? undefined : await open(key).catch(() => undefined);
      if (!other || !character) continue;
      const { data, lineage } = other.version.peek();
      const before = data ?? heldSheets(holder.data.peek()).find(({ id }) => id === held.id);
      const isOtherVersion = data !== undefined && !dequal(lineage, held.lineage);
      if (!before || isOtherVersion || !isChanged(before, held)) continue;
      written.data[key] = asCopy(held, character, data).data;
      written.documents.push(other);
      if (!data) written.received.push(asCopy({ ...before }, character));
    }
  }
  return written;
}
