/** The page's one store, kept in the library's database and in step with other tabs. */

import { computed } from "@preact/signals";
import { onChange } from "./changes";
import { readTransaction } from "./database/connection";
import { LibraryStorage } from "./database/storage";
import { DocumentStore } from "./queue/documentStore";

const storage = new LibraryStorage();

export const store = new DocumentStore(storage);

/** Whether leaving or reloading the page would lose something. */
export const anythingUnsaved = computed(() => store.unsaved.value.length > 0);

onChange((keys, source) => {
  if (source === storage) return;
  store.sync(keys);
  // The bin needs no Python, so it doesn't wait behind the queue.
  const documents = store.allHeld(keys);
  if (!documents.length) return;
  readTransaction(async (tx) => {
    for (const { key, binned } of documents) {
      binned.value = Boolean((await tx.objectStore("cards").get(key))?.binned);
    }
  }).catch(() => {});
});
