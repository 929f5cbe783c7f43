/** Brings a database of any released format to the current one, in the transaction of its upgrade. */

import type { IDBPDatabase } from "idb";
import { COUNTED, INDEXES, type Transaction } from "../layout";
import { fromLayout1, type Upgrade } from "./fromFormat1";
import { nameUndoneEntries } from "./fromFormat2";

export async function upgrade(database: IDBPDatabase, from: number, tx: Upgrade): Promise<void> {
  for (const [name, indexes] of Object.entries(INDEXES)) {
    if (database.objectStoreNames.contains(name)) continue;
    const store = database.createObjectStore(name, { autoIncrement: COUNTED.includes(name) });
    for (const index of indexes) store.createIndex(index, index, { multiEntry: index !== "use" });
  }
  if (from === 1) await fromLayout1(database, tx);
  if (from === 1 || from === 2) await nameUndoneEntries(tx as unknown as Transaction);
}
