/** Documents, entries and games, read and written inside a transaction. */

import { type Games, rememberHash, withGames, withReferences } from "../../engine/games";
import type { History, HistoryEntry } from "../history/history";
import { filingOf, type Version } from "../history/version";
import { newId } from "../ids";
import { parseKey, summaryOf } from "../kinds";
import {
  type AnyTransaction,
  type Card,
  type DocumentRecord,
  type Packed,
  send,
  type Transaction,
} from "./layout";

export const FORMAT = 3;

/** Each game is read once, so that all its documents share one object. */
const games = new Map<string, object>();
const written = new WeakMap<Transaction, Set<string>>();

/** Prepares a value for storing, and stores the games in it that storage lacks. */
export function packGames<Value>(tx: Transaction, whole: Value): Packed<Value> {
  const found: Games = {};
  const value = withReferences(whole, found);
  const already = written.get(tx) ?? new Set();
  written.set(tx, already);
  const files = tx.objectStore("gameFiles");
  for (const [hash, game] of Object.entries(found)) {
    if (already.has(hash)) continue;
    already.add(hash);
    send(
      files
        .getKey(hash)
        .then((key) => key ?? files.put(game, hash))
        .catch(() => tx.abort()),
    );
  }
  return { value, games: Object.keys(found) };
}

/** Commits early to save a round trip, unless a game may still have to be stored. */
export function commitNow(tx: Transaction): void {
  if (!written.get(tx)?.size) tx.commit();
}

export async function unpackGames<Value>(
  tx: AnyTransaction,
  all: Packed<Value>[],
): Promise<Value[]> {
  for (const hash of new Set(all.flatMap((each) => each.games))) {
    const game = games.has(hash) ? undefined : await tx.objectStore("gameFiles").get(hash);
    if (game) games.set(hash, rememberHash(hash, game));
  }
  return all.map((each) =>
    each.games.length ? withGames(each.value, (hash) => games.get(hash)) : each.value,
  );
}

export function isWhole(record: DocumentRecord): boolean {
  return typeof record?.revision === "string" && Array.isArray(record.games) && !!record.author;
}

/** Refuses a record that this release must not change. */
export function checkRecord(record: DocumentRecord): DocumentRecord {
  if (!isWhole(record)) throw new Error("This record is damaged. It was left untouched.");
  if (Number((record.value as { format?: unknown })?.format) > FORMAT) {
    throw new Error(
      "A newer release of pyrules saved this. It was left untouched: update this page to open it.",
    );
  }
  return record;
}

export async function readVersion(tx: AnyTransaction, key: string) {
  const [record, card, held] = await Promise.all([
    tx.objectStore("documents").get(key),
    tx.objectStore("cards").get(key),
    tx.objectStore("entries").index("holders").getAll(key),
  ]);
  if (record === undefined) return undefined;
  const { revision, lineage, changed, author, former, exchange, done, undone } =
    checkRecord(record);
  const [data, ...entries] = await unpackGames(tx, [record, ...held]);
  const byId = new Map((entries as HistoryEntry[]).map((entry) => [entry.id, entry]));
  const listed = (ids: string[]) => ids.flatMap((id) => byId.get(id) ?? []);
  const history = { done: listed(done), undone: listed(undone) };
  const filing = filingOf(card ?? {});
  const version: Version = { data, filing, lineage, changed, author, history, former, exchange };
  return { version, revision };
}

/** Writes a document and its card, and gives its revision. `card` is what to keep of the old one. */
export function writeVersion(
  tx: Transaction,
  key: string,
  { data, filing, history, ...dated }: Version,
  card: Partial<Card> = {},
  method: "put" | "add" = "put",
): string {
  const revision = newId();
  const ids = (entries: HistoryEntry[]) => entries.map(({ id }) => id);
  const steps = { done: ids(history.done), undone: ids(history.undone) };
  send(
    tx
      .objectStore("documents")
      [method]({ ...packGames(tx, data), ...dated, ...steps, revision }, key),
  );
  const { kind, id } = parseKey(key);
  const listed = data instanceof Object && {
    revision,
    backedUp: false,
    ...card,
    ...filing,
    ...summaryOf(kind, data),
  };
  const cards = tx.objectStore("cards");
  send(
    listed
      ? cards.put({ ...listed, key, kind, id, changed: dated.changed }, key)
      : cards.delete(key),
  );
  return revision;
}

/** A card that can be listed, whatever was stored. */
export function wholeCard(key: string, card?: Card): Card {
  if (typeof card?.name === "string" && Number.isFinite(card.changed)) return card;
  const standIn = { name: "Damaged record", game: "", changed: 0, revision: "", backedUp: false };
  return { ...standIn, key, ...parseKey(key) };
}

/** Stores each entry once, for as long as any document's history has it. */
export async function writeHistories(
  tx: Transaction,
  histories: { key: string; before: History; after: History }[],
): Promise<void> {
  const changes = new Map<string, { entry: HistoryEntry; holds: Map<string, boolean> }>();
  for (const { key, before, after } of histories) {
    const [old, now] = [before, after].map(
      ({ done, undone }) => new Map([...done, ...undone].map((entry) => [entry.id, entry])),
    ) as [Map<string, HistoryEntry>, Map<string, HistoryEntry>];
    for (const [id, entry] of [...old, ...now]) {
      if (old.has(id) === now.has(id)) continue;
      const change = changes.get(id) ?? { entry, holds: new Map() };
      changes.set(id, change);
      change.holds.set(key, now.has(id));
    }
  }
  const entries = tx.objectStore("entries");
  const write = [...changes].map(async ([id, { entry, holds }]) => {
    const earlier = entry.keys.length > 1 ? ((await entries.get(id))?.holders ?? []) : [];
    const holders = [...new Set([...earlier, ...holds.keys()])].filter(
      (key) => holds.get(key) ?? true,
    );
    send(
      holders.length ? entries.put({ ...packGames(tx, entry), holders }, id) : entries.delete(id),
    );
  });
  await Promise.all(write);
}

/** Deletes the games that nothing refers to any more. */
export async function sweepGames(tx: Transaction): Promise<void> {
  for (const hash of await tx.objectStore("gameFiles").getAllKeys()) {
    const users = await Promise.all([
      tx.objectStore("documents").index("games").getKey(hash),
      tx.objectStore("entries").index("games").getKey(hash),
      tx.objectStore("queue").index("games").getKey(hash),
      tx.objectStore("sharedVersions").index("games").getKey(hash),
    ]);
    if (users.every((user) => user === undefined)) send(tx.objectStore("gameFiles").delete(hash));
  }
}
