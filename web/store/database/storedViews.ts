/** Views in the database, so that a sheet is drawn before Python is up. */

import { engineKey } from "../../engine";
import { hashOf, withReferences } from "../../engine/games";
import type { Character, GameView, SheetView } from "../../generated/protocol";
import { withoutLatest } from "../references";
import type { Drawn, SheetViews } from "../sheets/views";
import { type AnyTransaction, send, type Transaction } from "./layout";

/** The letters of JSON that are kept: some two hundred sheets. */
const MAX_STORED_VIEWS = 5_000_000;

/** The reads that are under way or have succeeded, so that a screen's members share one. */
const gameViews = new Map<string, Promise<GameView | undefined>>();
const writtenGames = new WeakMap<Transaction, Set<string>>();

export function sourceHash(character: unknown): string {
  return hashOf(withReferences(character, {}));
}

/** Loads what was stored into `views`. A view of an earlier version is used, marked as stale. */
export async function readViews(tx: AnyTransaction, views: SheetViews): Promise<void> {
  const record = await tx.objectStore("sheetViews").get(views.slot);
  const view = record && parseView(record.view);
  if (!record || !view?.cells) return;
  const game = await readGameView(tx, record.game);
  const character = views.source.peek() as Character;
  if (views.drawn.peek() || !character) return;
  const source = record.source === sourceHash(character) ? character : undefined;
  // Only Python has the character that comes of a newer version of its game or its campaign.
  const stored = withoutLatest(character);
  const isAsRead = stored === character && character.game_version === game?.version;
  const current = isAsRead && record.game.startsWith(`${engineKey}/`);
  if (source && !record.game.startsWith(`${engineKey}/`)) views.earlier = view;
  views.changedValues.value = record.changedValues;
  if (!game?.layouts) return;
  const drawn = {
    source,
    character: stored,
    game,
    view,
    origin: current ? "current" : "outdated",
  } as const;
  views.drawn.value = drawn;
  views.saved = { drawn, changedValues: record.changedValues };
}

function readGameView(tx: AnyTransaction, key: string): Promise<GameView | undefined> {
  const known = gameViews.get(key);
  if (known) return known;
  const reading = tx.objectStore("gameViews").get(key);
  gameViews.set(key, reading);
  const forget = () => gameViews.delete(key);
  reading.then((game) => game?.layouts || forget(), forget);
  return reading;
}

/** Whether there is a view worth storing that storage lacks. */
export function isUnstored({ drawn: current, changedValues, saved }: SheetViews): boolean {
  const drawn = current.peek();
  const same = drawn === saved?.drawn && changedValues.peek() === saved?.changedValues;
  return !same && drawn?.origin === "current" && Boolean(drawn.source) && !drawn.summaryOnly;
}

/** Returns a function to call after the commit. */
export function writeViews(tx: Transaction, document: string, views: SheetViews) {
  const [drawn, changedValues] = [views.drawn.peek() as Drawn, views.changedValues.peek()];
  const [game, view] = [`${engineKey}/${drawn.game.key}`, JSON.stringify(drawn.view)];
  const record = { document, source: sourceHash(drawn.source), game, view, changedValues };
  send(tx.objectStore("sheetViews").put({ ...record, use: [Date.now(), view.length] }, views.slot));
  if (drawn.game !== views.saved?.drawn.game) writeGameView(tx, game, drawn.game);
  return () => {
    views.saved = { drawn, changedValues };
  };
}

/** Once in a transaction, however many of its sheets show the game. */
function writeGameView(tx: Transaction, key: string, game: GameView): void {
  const keys = writtenGames.get(tx) ?? new Set();
  if (!keys.has(key)) send(tx.objectStore("gameViews").put(game, key));
  writtenGames.set(tx, keys.add(key));
}

/** Drops the oldest views past the limit, and the games' views that none refers to. */
export async function sweepViews(tx: Transaction): Promise<void> {
  const views = tx.objectStore("sheetViews");
  let length = 0;
  for await (const { key, primaryKey } of keysByAge(tx)) {
    length += key[1];
    if (length > MAX_STORED_VIEWS) send(views.delete(primaryKey));
  }
  for (const key of await tx.objectStore("gameViews").getAllKeys()) {
    if (!(await views.index("game").getKey(key))) send(tx.objectStore("gameViews").delete(key));
  }
}

async function* keysByAge(tx: Transaction) {
  let cursor = await tx.objectStore("sheetViews").index("use").openKeyCursor(null, "prev");
  for (; cursor; cursor = await cursor.continue()) yield cursor;
}

/** A damaged view only has to be worked out again. */
function parseView(json: string): SheetView | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
