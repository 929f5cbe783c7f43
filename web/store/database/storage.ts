/** The store's documents and jobs in the library's database. */

import { announce, announceSteps, type NamedEntry } from "../changes";
import { NO_HISTORY } from "../history/history";
import type { Version } from "../history/version";
import type { OpenDocument } from "../queue/openDocument";
import type { Conflict, DocumentStorage } from "../queue/storage";
import type { Job } from "../queue/task";
import {
  askToPersist,
  optionalWrite,
  readTransaction,
  trouble,
  writeTransaction,
} from "./connection";
import { type Card, type DocumentRecord, send, type Transaction } from "./layout";
import { addToOverflow, hasOverflow, removeFromOverflow } from "./overflow";
import {
  commitNow,
  isWhole,
  packGames,
  readVersion,
  writeHistories,
  writeVersion,
} from "./records";
import { writeShared } from "./sharedVersions";
import { isUnstored, writeViews } from "./storedViews";
import { hasReceipt, readLine, removeFromQueue, writeReceipts } from "./waitingJobs";

/** What to do in memory once a transaction has been committed. */
type AfterCommit = () => void;

interface Addition {
  job?: Job;
  documents: OpenDocument[];
  written: Promise<AfterCommit[]>;
}

export class LibraryStorage implements DocumentStorage {
  /** The additions that the database has not answered yet, in order. */
  private adding: Addition[] = [];

  load(key: string) {
    return readTransaction((tx) => readVersion(tx, key));
  }

  async waiting(): Promise<Job[]> {
    return (await readTransaction(readLine)).jobs;
  }

  isDone(id: string): Promise<boolean> {
    return readTransaction((tx) => hasReceipt(tx, id));
  }

  async add(documents: OpenDocument[], provisionals: OpenDocument[], job?: Job): Promise<void> {
    const overflows = job && hasOverflow(job.keys);
    if (overflows) addToOverflow(job, areStored(documents));
    if (overflows && !provisionals.length) return;
    if (provisionals.length) askToPersist();
    const addition = {
      job,
      documents,
      written: writeAddition(provisionals, overflows ? undefined : job),
    };
    this.adding.push(addition);
    try {
      for (const finish of await addition.written) finish();
    } catch (error) {
      // The jobs that were taken since go with it, in case the database finds room for them.
      for (const { job, documents } of this.adding.slice(this.adding.indexOf(addition))) {
        if (job) addToOverflow(job, trouble.peek() === "full" && areStored(documents));
      }
      throw error;
    } finally {
      this.adding = this.adding.filter((each) => each !== addition);
    }
    if (provisionals.length) announce(keysOf(provisionals), this);
  }

  async save(documents: OpenDocument[], jobs: Job[]): Promise<Conflict | undefined> {
    await Promise.allSettled(this.adding.map(({ written }) => written));
    const { conflict, done, changed, afterCommit } = await writeTransaction((tx) =>
      writeResults(tx, documents, jobs),
    );
    removeFromOverflow(done);
    for (const finish of afterCommit ?? []) finish();
    if (changed?.length) announce(keysOf(changed), this);
    if (changed) announceSteps(entriesOf(jobs, changed));
    return conflict;
  }

  async saveViews(documents: OpenDocument[]): Promise<void> {
    const wanted = documents.filter(({ sheets }) => [...sheets.values()].some(isUnstored));
    if (!wanted.length) return;
    const afterCommit = await optionalWrite(async (tx) => {
      // Another tab may have deleted one for good since it was saved, and its card with it.
      const cards = await Promise.all(wanted.map(({ key }) => tx.objectStore("cards").getKey(key)));
      const written = wanted.flatMap((each, index) => (cards[index] ? writeSheets(tx, each) : []));
      commitNow(tx);
      return written;
    });
    for (const finish of afterCommit ?? []) finish();
  }
}

/** Stores provisional documents and a job together. They replace only deleted documents. */
async function writeAddition(provisionals: OpenDocument[], job?: Job): Promise<AfterCommit[]> {
  const writeAll = (tx: Transaction, chosen: OpenDocument[], method: "add" | "put") => {
    const added = chosen.flatMap((provisional) => [
      write(tx, provisional, provisional.stored.version, undefined, method),
      ...writeSheets(tx, provisional),
    ]);
    if (job) send(tx.objectStore("queue").add(packGames(tx, job)));
    commitNow(tx);
    return added;
  };
  try {
    // No request is awaited, so that the browser finishes this even if the tab closes now.
    return await writeTransaction(async (tx) => writeAll(tx, provisionals, "add"));
  } catch (error) {
    if ((error as Error).name !== "ConstraintError") throw error;
    return writeTransaction(async (tx) => {
      const records = await readRecords(tx, provisionals);
      const free = provisionals.filter((_, index) => isVacant(records[index]));
      return writeAll(tx, free, "put");
    });
  }
}

interface Results {
  conflict?: Conflict;
  /** The ids of the jobs that no longer wait. */
  done: Set<string>;
  changed?: OpenDocument[];
  afterCommit?: AfterCommit[];
}

async function writeResults(
  tx: Transaction,
  documents: OpenDocument[],
  jobs: Job[],
): Promise<Results> {
  const [line, receipts, records, cards] = await Promise.all([
    readLine(tx),
    Promise.all(jobs.map(({ id }) => hasReceipt(tx, id))),
    readRecords(tx, documents),
    Promise.all(documents.map(({ key }) => tx.objectStore("cards").get(key))),
  ]);
  const due = dueJobs(line.jobs, jobs, documents);
  const doneElsewhere = idsOf(jobs.filter((_, index) => receipts[index]));
  const inTurn = due.length === jobs.length && due.every(({ id }, at) => id === jobs[at]?.id);
  const behind = documents.some((document, index) => isBehind(document, records[index]));
  if (behind || doneElsewhere.size || !inTurn) {
    removeFromQueue(tx, line, doneElsewhere);
    const stored = await Promise.all(documents.map(({ key }) => readVersion(tx, key)));
    const left = due.filter(({ id }) => !doneElsewhere.has(id));
    return { conflict: { documents: stored, jobs: left }, done: doneElsewhere };
  }

  const done = idsOf(jobs);
  removeFromQueue(tx, line, done);
  writeReceipts(tx, done);
  // A missing record was wiped with the site's data, so it is stored again whole.
  const lost = new Set(documents.filter(({ data }, index) => !records[index] && data.peek()));
  const changed = new Set(documents.filter((each) => lost.has(each) || each.isAhead()));
  const histories = [...changed].map((document) => ({
    key: document.key,
    before: lost.has(document) ? NO_HISTORY : document.stored.version.history,
    after: document.history.peek(),
  }));
  const afterCommit = documents.flatMap((document, index) =>
    changed.has(document) ? write(tx, document, document.version.peek(), cards[index]) : [],
  );
  const received = jobs.flatMap((job) => ("received" in job && job.received) || []);
  await Promise.all([writeHistories(tx, histories), writeShared(tx, received)]);
  commitNow(tx);
  return { done, changed: [...changed], afterCommit };
}

/** `jobs` and those that stand before them in the line for the same documents, in its order. */
function dueJobs(line: Job[], jobs: Job[], documents: OpenDocument[]): Job[] {
  const [own, inLine] = [idsOf(jobs), idsOf(line)];
  const keys = new Set(keysOf(documents));
  const faulty = new Set(keysOf(documents.filter(({ fault }) => fault.peek())));
  const concerns = (job: Job) =>
    job.keys.some((key) => keys.has(key)) && !job.keys.some((key) => faulty.has(key));
  const front = line.slice(0, line.findLastIndex(({ id }) => own.has(id)) + 1);
  // A job that is not in the line is done, or was wiped with the site's data, so it comes first.
  const missing = jobs.filter(({ id }) => !inLine.has(id));
  return [...missing, ...front.filter((job) => own.has(job.id) || concerns(job))];
}

/** A new document is not behind the empty record of one that was deleted. */
function isBehind({ stored }: OpenDocument, record?: DocumentRecord): boolean {
  const isNew = !stored.revision && stored.version.data !== undefined;
  if (!record || (isNew && isVacant(record))) return false;
  return record.revision !== stored.revision;
}

function isVacant(record?: DocumentRecord): boolean {
  return !record || (isWhole(record) && record.value === undefined);
}

function write(
  tx: Transaction,
  document: OpenDocument,
  version: Version,
  old?: Card,
  method?: "add" | "put",
): AfterCommit {
  const [views] = document.kind === "character" ? document.sheets.values() : [];
  const { title = old?.gameTitle, accent = old?.accent } = views?.drawn.peek()?.game ?? {};
  // A roll that changed nothing leaves the last backup as good as it was.
  const { lineage, filing } = document.stored.version;
  const unchanged = old && version.lineage === lineage && version.filing === filing;
  const backup = unchanged && { revision: old.revision, backedUp: old.backedUp };
  const card = { gameTitle: title, accent, ...backup };
  const revision = writeVersion(tx, document.key, version, card, method);
  // Without a card it is new to storage, which then has none of its views.
  if (!old) for (const each of document.sheets.values()) each.saved = undefined;
  return () => {
    document.stored = { version, revision };
    if (version.data) document.erased.value = undefined;
  };
}

function writeSheets(tx: Transaction, { key, sheets }: OpenDocument): AfterCommit[] {
  return [...sheets.values()].filter(isUnstored).map((views) => writeViews(tx, key, views));
}

function readRecords(tx: Transaction, documents: OpenDocument[]) {
  return Promise.all(documents.map(({ key }) => tx.objectStore("documents").get(key)));
}

/** Whether other tabs can open them all. */
function areStored(documents: OpenDocument[]): boolean {
  return documents.every(({ stored }) => stored.revision || stored.version.data === undefined);
}

/** The entries that these jobs made. On a full disk, one may be undone before it is saved. */
function entriesOf(jobs: Job[], documents: OpenDocument[]): NamedEntry[] {
  return jobs.flatMap((job) => {
    const { history, data } =
      documents.find(({ key }) => key === job.keys[0])?.stored.version ?? {};
    const entry = history && [...history.done, ...history.undone].find(({ id }) => id === job.id);
    return entry ? { ...entry, name: (data as { name?: string } | undefined)?.name ?? "" } : [];
  });
}

function keysOf(documents: OpenDocument[]): string[] {
  return documents.map(({ key }) => key);
}

function idsOf(jobs: Job[]): Set<string> {
  return new Set(jobs.map(({ id }) => id));
}
