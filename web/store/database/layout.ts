/** What the library's database holds. */

import type { DBSchema, IDBPTransaction } from "idb";
import type { Copy, GameView } from "../../generated/protocol";
import type { HistoryEntry } from "../history/history";
import type { Filing, Version } from "../history/version";
import type { Kind, Summary } from "../kinds";
import type { Job } from "../queue/task";
import type { ChangedValue } from "../sheets/views";

/** What the library lists. It is small, so that a thousand are read at once. */
export interface Card extends Summary, Filing {
  key: string;
  kind: Kind;
  id: string;
  gameTitle?: string;
  changed: number;
  /** Changes with anything that a backup holds. */
  revision: string;
  backedUp: boolean;
}

/** A value with references in place of its games, and their hashes. */
export interface Packed<Value> {
  value: Value;
  games: string[];
}

/** A document as it is stored. Its tags and its place in the bin are on its card. */
export interface DocumentRecord
  extends Packed<unknown>,
    Omit<Version, "data" | "filing" | "history"> {
  revision: string;
  /** The ids of its entries. */
  done: string[];
  undone: string[];
}

export interface ViewRecord {
  /** The key of the document, and the hash of the character that it shows. */
  document: string;
  source: string;
  /** The key in `gameViews`: `ENGINE/GAME`. */
  game: string;
  /** As JSON, which is stored and read in a fraction of the time that its objects take. */
  view: string;
  /** When it was stored and its length, for dropping the oldest. */
  use: [time: number, length: number];
  changedValues: ChangedValue[];
}

type ByGame = { games: string };

export interface Layout extends DBSchema {
  documents: { key: string; value: DocumentRecord; indexes: ByGame };
  cards: { key: string; value: Card };
  entries: {
    key: string;
    value: Packed<HistoryEntry> & { holders: string[] };
    indexes: ByGame & { holders: string };
  };
  queue: { key: number; value: Packed<Job>; indexes: ByGame };
  /** One for each job that is done, so that none is done again. */
  receipts: { key: number; value: { id: string }; indexes: { id: string } };
  sharedVersions: { key: string; value: Packed<Copy[]>; indexes: ByGame };
  gameFiles: { key: string; value: object };
  sheetViews: {
    key: string;
    value: ViewRecord;
    indexes: { document: string; game: string; use: [number, number] };
  };
  gameViews: { key: string; value: GameView };
}

export const INDEXES = {
  documents: ["games"],
  cards: [],
  entries: ["games", "holders"],
  queue: ["games"],
  receipts: ["id"],
  sharedVersions: ["games"],
  gameFiles: [],
  sheetViews: ["document", "game", "use"],
  gameViews: [],
};
/** The object stores with auto-incrementing keys. */
export const COUNTED = ["queue", "receipts"];
export const STORES = Object.keys(INDEXES) as (keyof typeof INDEXES)[];

export type Transaction<Mode extends IDBTransactionMode = "readwrite"> = IDBPTransaction<
  Layout,
  typeof STORES,
  Mode
>;

export type AnyTransaction = Transaction | Transaction<"readonly">;

/** Makes requests without waiting for them. If one fails, so does its transaction. */
export function send(request: Promise<unknown>): void {
  request.catch(() => {});
}
