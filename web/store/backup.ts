/** The whole library as one file. Making it needs no Python, and no working storage. */

import { type Games, gamesIn, lookUpIn, withGames, withReferences } from "../engine/games";
import { jsonOf } from "../engine/json";
import type { Copy } from "../generated/protocol";
import { noteShared } from "./arrivals";
import { readTransaction } from "./database/connection";
import type { Card, DocumentRecord } from "./database/layout";
import { FORMAT, isWhole } from "./database/records";
import type { Filing } from "./history/version";
import { parseKey } from "./kinds";
import { changeCards } from "./library";
import { store } from "./store";

export const LACKS_WAITING = "It lacks the edits that are still waiting for the rules engine.";

export interface Backup {
  /** The file, in pieces: a large library is longer than one string may be. */
  text: string[];
  /** What it lacks, in words. */
  lacks?: string;
  /** Records that the library, as it was read, is in a backup. */
  confirm(): Promise<void>;
}

type BackupEntry = { data: unknown; [field: string]: unknown };

/** Backs up the whole library, or `only` these documents. */
export async function makeBackup(only?: Set<string>): Promise<Backup> {
  await store.settled();
  const stored = await readEverything().catch(() => undefined);
  const { keys = [], records = [], cards = [], waiting = 0, games = {} } = stored ?? {};
  const cardOf = new Map(cards.map((card) => [card?.key, card]));
  const documents = new Map(
    keys.map((key, index) => [
      key,
      entryOf(key, records[index] as DocumentRecord, cardOf.get(key)),
    ]),
  );
  const unsaved = store.unsaved.peek();
  for (const document of unsaved) {
    const copy = withReferences(document.copy(), games);
    const { filing, former } = document.version.peek();
    documents.set(document.key, { ...copy, former, ...savedFiling(filing) });
  }

  let lacks: string | undefined;
  if (waiting && !unsaved.length) lacks = LACKS_WAITING;
  if (unsaved.some(({ pending }) => pending.peek().length)) lacks = LACKS_WAITING;
  if (!stored) lacks = "The library could not be read, so it holds only what is open in this tab.";
  const head = { format: FORMAT, kind: "library", saved: new Date().toISOString() };
  const present = [...documents].flatMap(([key, entry]) =>
    entry.data !== undefined && (!only || only.has(key)) ? entry : [],
  );
  const needed = gamesIn(present, games);
  noteShared(withGames(present, lookUpIn(needed)).filter(isCopy));
  const lines = (parts: string[]) => parts.map((part, index) => `${index ? "," : ""}\n${part}`);
  return {
    text: [
      `${jsonOf(head).slice(0, -1)},\n"documents":[`,
      ...lines(present.map((entry) => jsonOf(entry))),
      '],\n"games":{',
      ...lines(Object.entries(needed).map(([hash, game]) => `"${hash}":${jsonOf(game)}`)),
      "}}\n",
    ],
    lacks,
    confirm: () =>
      changeCards(keys, ({ key, revision }) =>
        revision === cardOf.get(key)?.revision ? { backedUp: true } : {},
      ),
  };
}

/** A damaged record's entry has no lineage. */
function isCopy(entry: BackupEntry): entry is BackupEntry & Copy {
  return "lineage" in entry;
}

function readEverything() {
  return readTransaction(async (tx) => {
    const [keys, records, cards, waiting] = await Promise.all([
      tx.objectStore("documents").getAllKeys(),
      tx.objectStore("documents").getAll(),
      tx.objectStore("cards").getAll(),
      tx.objectStore("queue").count(),
    ]);
    const games: Games = {};
    for (const hash of new Set(records.filter(isWhole).flatMap((record) => record.games))) {
      const game = await tx.objectStore("gameFiles").get(hash);
      if (game) games[hash] = game;
    }
    return { keys, records, cards, waiting, games };
  });
}

/** A damaged record goes in as it is: restoring reports it, and takes the rest. */
function entryOf(key: string, record: DocumentRecord, card?: Card): BackupEntry {
  if (!isWhole(record)) return { ...parseKey(key), data: record };
  const { lineage, changed, former, value: data } = record;
  return {
    ...parseKey(key),
    changed: dateOf(changed),
    lineage,
    former,
    ...savedFiling(card),
    data,
  };
}

function savedFiling({ binned, tags }: Filing = {}) {
  return { binned: dateOf(binned), tags: tags?.length ? tags : undefined };
}

function dateOf(time?: number): string | undefined {
  return time ? new Date(time).toISOString() : undefined;
}
