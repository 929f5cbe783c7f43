/** The library as a whole: listing it, adding to it and deleting for good. None of it needs Python. */

import type { Copy } from "../generated/protocol";
import { announce } from "./changes";
import { askToPersist, readTransaction, writeTransaction } from "./database/connection";
import { type Card, send } from "./database/layout";
import { removeFromOverflow } from "./database/overflow";
import {
  checkRecord,
  readVersion,
  sweepGames,
  unpackGames,
  wholeCard,
  writeHistories,
  writeVersion,
} from "./database/records";
import { deleteShared, writeShared } from "./database/sharedVersions";
import { sweepViews } from "./database/storedViews";
import { readLine, removeFromQueue, sweepReceipts, writeReceipts } from "./database/waitingJobs";
import { NO_HISTORY } from "./history/history";
import { firstVersion } from "./history/version";
import { newId } from "./ids";
import { type Kind, keyOfCopy, parseKey, summaryOf } from "./kinds";
import { store } from "./store";

/** The cards of one kind, or of all, the latest change first. Those that are not saved lead. */
export async function listCards(kind?: Kind): Promise<Card[]> {
  const stored = await readCards(kind).catch(() => new Map<string, Card>());
  for (const { key, version } of store.unsaved.peek()) {
    const place = parseKey(key);
    const { data, filing } = version.peek();
    if (!data || (kind ?? place.kind) !== place.kind) continue;
    const { tags, binned } = filing;
    const card = {
      ...wholeCard(key, stored.get(key)),
      ...summaryOf(place.kind, data),
      tags,
      binned,
    };
    stored.set(key, { ...card, changed: Date.now(), backedUp: false });
  }
  return [...stored.values()].sort((one, other) => other.changed - one.changed);
}

async function readCards(kind?: Kind): Promise<Map<string, Card>> {
  const range = kind && IDBKeyRange.bound(`${kind}/`, `${kind}0`);
  const [keys, cards, jobs] = await readTransaction((tx) =>
    Promise.all([
      tx.objectStore("cards").getAllKeys(range),
      tx.objectStore("cards").getAll(range),
      tx.objectStore("queue").getAll(),
    ]),
  );
  const listed = new Map(keys.map((key, index) => [key, wholeCard(key, cards[index])]));
  // A new name shows at once, although Python may not be up to apply it.
  for (const { value: job } of jobs) {
    const card = listed.get(job.keys[0] ?? "");
    if (card && job.do === "act" && !job.at.length && job.action.do === "set") {
      if (job.action.path === "name") card.name = String(job.action.value);
    }
  }
  return listed;
}

/** The stored copies of these documents. One that is absent or can't be read is undefined. */
export function readStoredCopies(keys: string[]): Promise<(Copy | undefined)[]> {
  return readTransaction(async (tx) => {
    const records = await Promise.all(keys.map((key) => tx.objectStore("documents").get(key)));
    const copies = [];
    for (const [index, record] of records.entries()) {
      try {
        const { lineage, changed } = checkRecord(record as NonNullable<typeof record>);
        const [data] = await unpackGames(tx, [record as NonNullable<typeof record>]);
        const copy = { data, lineage, changed: new Date(changed).toISOString() };
        copies.push(data ? ({ ...parseKey(keys[index] ?? ""), ...copy } as Copy) : undefined);
      } catch {
        copies.push(undefined);
      }
    }
    return copies;
  });
}

/** The data of those of these documents that can be read. */
export async function readAll<Data>(cards: { key: string }[]): Promise<Data[]> {
  const copies = await readStoredCopies(cards.map(({ key }) => key));
  return copies.flatMap((copy) => (copy ? (copy.data as Data) : []));
}

/**
 * Adds copies with their dates, lineage, tags and place in the bin, all or none. It overwrites
 * nothing. Where storage fails they are held in this tab, as not saved.
 */
export async function addCopies(copies: Copy[], look: Partial<Card> = {}): Promise<void> {
  if (!copies.length) return;
  askToPersist();
  const keys = copies.map(keyOfCopy);
  try {
    await writeTransaction(async (tx) => {
      const taken = await Promise.all(keys.map((key) => tx.objectStore("cards").getKey(key)));
      const added = copies.filter((_, index) => !taken[index]);
      for (const copy of added) {
        writeVersion(tx, keyOfCopy(copy), firstVersion(copy.data, copy), look);
      }
      await writeShared(tx, added);
    });
  } catch {
    const provisionals = copies.map((copy) =>
      store.openProvisional(keyOfCopy(copy), copy.data, copy),
    );
    await store.keep(...provisionals);
  }
  announce(keys);
}

/** Adds a document with a new id and no lineage, and resolves to the id. */
export async function addDocument(kind: Kind, data: object, look?: Partial<Card>): Promise<string> {
  const id = newId();
  const own = "id" in data || kind === "character" ? { ...data, id } : { ...data };
  await addCopies([{ kind, id, data: own, tags: look?.tags }], look);
  return id;
}

/** Changes what a card says about itself. Its tags and the bin are changed through the history. */
export async function changeCards(keys: string[], change: (card: Card) => Partial<Card>) {
  await writeTransaction(async (tx) => {
    const cards = tx.objectStore("cards");
    const found = await Promise.all(keys.map((key) => cards.get(key)));
    for (const [index, key] of keys.entries()) {
      const card = found[index] === undefined ? undefined : wholeCard(key, found[index]);
      if (card) send(cards.put({ ...card, ...change(card) }, key));
    }
  });
  announce(keys);
}

/** Deletes for good those that are still in the bin. An empty record tells other tabs so. */
export async function erase(keys: string[]): Promise<void> {
  const dropped = await writeTransaction(async (tx) => {
    const gone = new Set<string>();
    for (const key of keys) {
      if (!(await tx.objectStore("cards").get(key))?.binned) continue;
      gone.add(key);
      const last = (await readVersion(tx, key).catch(() => undefined))?.version;
      await writeHistories(tx, [{ key, before: last?.history ?? NO_HISTORY, after: NO_HISTORY }]);
      // Its lineage tells a paired device which changes were deleted with it.
      writeVersion(tx, key, firstVersion(undefined, { lineage: last?.lineage }));
      deleteShared(tx, key);
      const views = tx.objectStore("sheetViews");
      for (const slot of await views.index("document").getAllKeys(key)) send(views.delete(slot));
    }
    const line = await readLine(tx);
    const ids = new Set(line.jobs.flatMap(({ id, keys }) => (gone.has(keys[0] ?? "") ? id : [])));
    removeFromQueue(tx, line, ids);
    writeReceipts(tx, ids);
    await sweepGames(tx);
    return ids;
  });
  removeFromOverflow(dropped);
  announce(keys);
}

/** Frees the room of games, views and receipts that are no longer needed. */
export function sweep(): Promise<void> {
  return writeTransaction(async (tx) => {
    await sweepGames(tx);
    await sweepViews(tx);
    await sweepReceipts(tx);
  });
}

/** Everything that is stored about a document, however damaged. */
export function rawData(key: string): Promise<unknown> {
  return readTransaction(async (tx) => ({
    record: await tx.objectStore("documents").get(key),
    waiting: (await tx.objectStore("queue").getAll()).filter(({ value }) =>
      value.keys.includes(key),
    ),
    history: await tx.objectStore("entries").index("holders").getAll(key),
  }));
}
