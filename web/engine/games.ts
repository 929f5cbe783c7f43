/**
 * Sharing one copy of an imported game among all the documents that hold it.
 *
 * In memory they share one object. In storage, a backup or a message to Python, each has
 * `{"sha256": HASH}`, and the game comes once. Members share a version of their campaign likewise.
 */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

export type Games = Record<string, object>;

export const GAME_FILE = "game_file";

const hashes = new WeakMap<object, string>();

/**
 * Hashes in JavaScript: `crypto.subtle` is missing on plain HTTP, and awaiting it would end an open
 * transaction.
 */
export function hashOf(data: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(data))));
}

export function gameHash(game: object): string {
  const hash = hashes.get(game) ?? hashOf(game);
  hashes.set(game, hash);
  return hash;
}

/** `data` with a reference in place of each game, which is added to `games`. */
export function withReferences<Data>(data: Data, games: Games): Data {
  return replaceDeep(data, "", (value, key) => {
    // A campaign's own document has a `kind`, and the version that a member holds has none.
    const isShared = key === GAME_FILE || (key === "campaign" && !("kind" in value));
    if (!isShared && !hashes.has(value)) return undefined;
    games[gameHash(value)] = value;
    return { sha256: gameHash(value) };
  }) as Data;
}

/** `data` with a game in place of each reference. One that `games` doesn't know stays. */
export function withGames<Data>(data: Data, games: (hash: string) => object | undefined): Data {
  return replaceDeep(data, "", (value) =>
    "sha256" in value && typeof value.sha256 === "string" ? games(value.sha256) : undefined,
  ) as Data;
}

/** Looks up a game in a table that came from outside, where a key may be anything. */
export function lookUpIn(games: Games): (hash: string) => object | undefined {
  return (hash) => (Object.hasOwn(games, hash) ? games[hash] : undefined);
}

/** Those of `games` that `data` refers to. */
export function gamesIn(data: unknown, games: Games): Games {
  const found = new Map<string, object>();
  withGames(data, (hash) => {
    const game = lookUpIn(games)(hash);
    if (game) found.set(hash, game);
    return undefined;
  });
  return Object.fromEntries(found);
}

/** Remembers the hash under which a game was stored, so that it needn't be computed. */
export function rememberHash(hash: string, game: object): object {
  hashes.set(game, hash);
  return game;
}

/** Copies only the objects on the way to what `swap` replaces. */
function replaceDeep(
  value: unknown,
  key: string,
  swap: (value: object, key: string) => object | undefined,
): unknown {
  if (typeof value !== "object" || value === null) return value;
  const swapped = swap(value, key);
  if (swapped) return swapped;
  const before = Object.entries(value);
  const after = before.map(([name, inner]) => [name, replaceDeep(inner, name, swap)] as const);
  if (after.every(([, inner], index) => inner === before[index]?.[1])) return value;
  return Array.isArray(value) ? after.map(([, inner]) => inner) : Object.fromEntries(after);
}
