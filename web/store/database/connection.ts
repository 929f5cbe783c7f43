/** The library's database: its connection, its transactions, and what is wrong with it. */

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { announce } from "../changes";
import { type Layout, STORES, send, type Transaction } from "./layout";
import { upgrade } from "./migrations";

const NAME = "pyrules-library";
const VERSION = 3;
/** Safari sometimes never answers an `open`. */
const PATIENCE_MS = 5000;
/** A tab that is awake lets go of an older database well within this. */
const HANDOVER_MS = 1000;

export const TROUBLES = {
  full: "This browser’s storage is full, so changes are not being saved.",
  blocked: "This browser is not letting pyrules store anything, so changes are not being saved.",
  heldOpen:
    "Another tab has your library open in an older release of pyrules. Close that tab, and this one can go on.",
  newer:
    "Your library belongs to a newer release of pyrules and was left untouched. Update this page to open it.",
};

export const trouble = signal<keyof typeof TROUBLES | undefined>(undefined);

let connection: Promise<IDBPDatabase<Layout>> | undefined;
/** An upgrade waits for another tab. Any other `open` would only wait behind it. */
let heldOpen = false;

export function readTransaction<T>(work: (tx: Transaction<"readonly">) => Promise<T>): Promise<T> {
  return transact("readonly", work);
}

/** All of `work` is stored, or none. It may run twice, and must await nothing but requests. */
export function writeTransaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  return transact("readwrite", work);
}

/** For what can be worked out again. A failure gives undefined, and the user is not troubled. */
export function optionalWrite<T>(work: (tx: Transaction) => Promise<T>): Promise<T | undefined> {
  return attempt("readwrite", work).catch(() => undefined);
}

/** Asks the browser not to evict the library. */
export function askToPersist(): void {
  navigator.storage?.persist?.().catch(() => {});
}

/** Runs a transaction, and keeps `trouble` up to date with how it went. */
async function transact<Mode extends IDBTransactionMode, T>(
  mode: Mode,
  work: (tx: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  try {
    // A connection can drop while the page is in the background.
    const result = await attempt(mode, work).catch((error) => {
      if (!["InvalidStateError", "UnknownError", "AbortError"].includes(error.name)) throw error;
      disconnect();
      return attempt(mode, work);
    });
    if (mode === "readwrite" || trouble.peek() !== "full") trouble.value = undefined;
    return result;
  } catch (error) {
    if (!(error instanceof DOMException) || error.name === "ConstraintError") throw error;
    const known = { QuotaExceededError: "full", VersionError: "newer" } as const;
    trouble.value = heldOpen ? "heldOpen" : (known[error.name as keyof typeof known] ?? "blocked");
    throw new Error(TROUBLES[trouble.value], { cause: error });
  }
}

async function attempt<Mode extends IDBTransactionMode, T>(
  mode: Mode,
  work: (tx: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  connection ??= connect();
  const tx = (await connection).transaction(STORES, mode);
  send(tx.done);
  // Record a request's error here, since `tx.done` rejects before `tx.error` is set.
  let failure: unknown;
  const note = ({ target }: Event) => {
    failure ??= (target as IDBRequest).error;
  };
  tx.addEventListener("error", note, true);
  try {
    const result = await work(tx);
    if (mode === "readwrite") await tx.done;
    return result;
  } catch (error) {
    send((async () => tx.abort())());
    throw tx.error ?? failure ?? error;
  }
}

async function connect(): Promise<IDBPDatabase<Layout>> {
  await undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failure: unknown;
  let giveUp = () => {};
  const silence = new Promise<never>((_, reject) => {
    giveUp = () => reject(new DOMException("No answer.", "TimeoutError"));
  });
  try {
    if (heldOpen) throw new DOMException("Another tab has it open.", "TimeoutError");
    const opening = openDB<Layout>(NAME, VERSION, {
      blocked() {
        heldOpen = true;
        clearTimeout(timer);
        timer = setTimeout(giveUp, HANDOVER_MS);
        opening.then(resumeAfterUpgrade, resumeAfterUpgrade);
      },
      // One transaction: an upgrade that is cut off leaves the old library whole.
      upgrade(database, from, _to, tx) {
        clearTimeout(timer);
        send(tx.done);
        upgrade(database as IDBPDatabase, from, tx as never).catch((error) => {
          failure = error;
          send((async () => tx.abort())());
        });
      },
      // A newer release wants to upgrade. This may be a connection that opened too late to be used.
      blocking(_from, _to, event) {
        (event.target as IDBDatabase).close();
        disconnect();
      },
      terminated: disconnect,
    });
    timer = setTimeout(giveUp, PATIENCE_MS);
    return await Promise.race([opening, silence]);
  } catch (error) {
    connection = undefined;
    const cause = failure ?? error;
    throw cause instanceof DOMException ? cause : new DOMException(String(cause));
  } finally {
    clearTimeout(timer);
  }
}

function resumeAfterUpgrade(): void {
  heldOpen = false;
  if (trouble.peek() === "heldOpen") trouble.value = undefined;
  announce();
}

function disconnect(): void {
  if (connection) send(connection.then((database) => database.close()));
  connection = undefined;
}
