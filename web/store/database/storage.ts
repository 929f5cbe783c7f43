/** The store's documents and jobs in the library's database. */

import { announce } from "../changes";
import { NO_HISTORY } from "../history/history";
import type { Version } from "../history/version";
import type { Job } from "../queue/jobs";
import type { OpenDocument } from "../queue/openDocument";
import type { Conflict, DocumentStorage } from "../queue/queue";
import { askToPersist, reading, writing } from "./connection";
import { type AnyTransaction, type Card, send, type Transaction } from "./layout";
import { commitNow, readVersion, stowed, unstowed, writeHistories, writeVersion } from "./records";
import { writeViews } from "./storedViews";

export class LibraryStorage implements DocumentStorage {
  load(key: string) {
    return reading((tx) => readVersion(tx, key));
  }

  async jobs(): Promise<Job[]> {
    return [...(await reading(readQueue)).values()];
  }

  async note(drafts: OpenDocument[], job?: Job): Promise<void> {
    if (drafts.length) askToPersist();
    // No request is awaited, so that the browser finishes this even if the tab closes now.
    const written = await writing(async (tx) => {
      const added = drafts.map((draft) => write(tx, draft, draft.stored.version, undefined, "add"));
      if (job) send(tx.objectStore("queue").add(stowed(tx, job)));
      commitNow(tx);
      return added;
    });
    for (const done of written) done();
    if (drafts.length) announce(keysOf(drafts), this);
  }

  async save(documents: OpenDocument[], noted: Job[]): Promise<Conflict | undefined> {
    let changed: OpenDocument[] = [];
    const result = await writing(async (tx) => {
      const [queue, records, cards] = await Promise.all([
        readQueue(tx),
        Promise.all(documents.map(({ key }) => tx.objectStore("documents").get(key))),
        Promise.all(documents.map(({ key }) => tx.objectStore("cards").get(key))),
      ]);
      const keys = new Set(keysOf(documents));
      const ids = new Set(noted.map(({ id }) => id));
      const waiting = [...queue].filter(([, job]) => job.keys.some((key) => keys.has(key)));
      const mine = [...queue].filter(([, { id }]) => ids.has(id));
      const last = mine.at(-1)?.[0] ?? 0;
      const stuck = new Set(keysOf(documents.filter(({ fault }) => fault.peek())));
      const due = waiting.flatMap(([order, job]) =>
        order <= last && !job.keys.some((key) => stuck.has(key)) ? job : [],
      );
      const behind = documents.some(
        ({ stored }, index) => records[index] && records[index].revision !== stored.revision,
      );
      if (behind || mine.length < ids.size || due.some(({ id }) => !ids.has(id))) {
        return {
          documents: await Promise.all([...keys].map((key) => readVersion(tx, key))),
          jobs: due,
        };
      }

      for (const [order] of mine) send(tx.objectStore("queue").delete(order));
      // A record that is missing went with the site's data, so it is stored again whole.
      const lost = new Set(documents.filter(({ data }, index) => !records[index] && data.peek()));
      changed = documents.filter((document) => lost.has(document) || document.isAhead());
      const toWrite = new Set(changed);
      const histories = changed.map((document) => ({
        key: document.key,
        before: lost.has(document) ? NO_HISTORY : document.stored.version.history,
        after: document.history.peek(),
      }));
      const done = documents.map((document, index) =>
        toWrite.has(document)
          ? write(tx, document, document.version.peek(), cards[index])
          : writeSheets(tx, document, false),
      );
      await writeHistories(tx, histories);
      commitNow(tx);
      return done;
    });
    if (!Array.isArray(result)) return result;
    for (const done of result) done();
    if (changed.length) announce(keysOf(changed), this);
    return undefined;
  }
}

/** Gives what to call once it is stored. */
function write(
  tx: Transaction,
  document: OpenDocument,
  version: Version,
  old?: Card,
  method?: "add",
): () => void {
  const [views] = document.kind === "character" ? document.sheets.values() : [];
  const { title = old?.gameTitle, accent = old?.accent } = views?.drawn.peek()?.game ?? {};
  // A roll that changed nothing leaves the last backup as good as it was.
  const unchanged = old && version.lineage === document.stored.version.lineage;
  const backup = unchanged && { revision: old.revision, backedUp: old.backedUp };
  const card = { binned: old?.binned, tags: old?.tags, gameTitle: title, accent, ...backup };
  const revision = writeVersion(tx, document.key, version, card, method);
  const sheetsDone = writeSheets(tx, document, !old);
  return () => {
    document.stored = { version, revision };
    if (version.data) document.erased.value = undefined;
    sheetsDone();
  };
}

function writeSheets(tx: Transaction, { key, sheets }: OpenDocument, all: boolean): () => void {
  const done = [...sheets.values()].map((views) => writeViews(tx, key, views, all));
  return () => {
    for (const each of done) each();
  };
}

/** By the counter that storage gave each job. */
async function readQueue(tx: AnyTransaction): Promise<Map<number, Job>> {
  const queue = tx.objectStore("queue");
  const [orders, records] = await Promise.all([queue.getAllKeys(), queue.getAll()]);
  const jobs = await unstowed(tx, records);
  return new Map(orders.map((order, index) => [order, jobs[index] as Job]));
}

function keysOf(documents: OpenDocument[]): string[] {
  return documents.map(({ key }) => key);
}
