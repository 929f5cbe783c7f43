/** Reading the copies that a file or a link holds. */

import { engine } from "../engine";
import {
  type Games,
  gameHash,
  gamesIn,
  lookUpIn,
  withGames,
  withReferences,
} from "../engine/games";
import { jsonOf } from "../engine/json";
import { MAX_FILE_BYTES } from "../generated/limits";
import type { Copy, Read } from "../generated/protocol";

export type Found = Pick<Read, "copies" | "problems" | "source">;

/**
 * Copies are checked in batches of this size, so that Python can answer other requests in between.
 */
const AT_ONCE = 40;
/** A backup over this many bytes is handed to Python in parts. */
const LARGE = 2_000_000;

export async function readCopies(source: string | File): Promise<Found> {
  const size = typeof source === "string" ? source.length : source.size;
  const parts = size > LARGE && typeof source !== "string" && partsOf(await source.text());
  // Only a backup, which is read in parts, may be larger.
  if (!parts && size > MAX_FILE_BYTES) {
    throw new Error(`This is larger than the limit, ${MAX_FILE_BYTES / 1e6} MB.`);
  }
  const whole = async () =>
    typeof source === "string" ? { text: source } : { base64: await base64(source) };
  const found: Found = { copies: [], problems: [], source: "file" };
  const shared: Games = {};
  for (const request of parts || [await whole()]) {
    const { copies, games, problems, ...read } = await engine.call("files.read", request);
    // Each part has its own copy of a game. Keep the first, so that all documents share it.
    for (const [key, game] of Object.entries(games as Games))
      games[key] = shared[gameHash(game)] ??= game;
    found.copies = found.copies.concat(withGames(copies, lookUpIn(games as Games)));
    found.source = read.source;
    found.problems.push(...problems);
  }
  return found;
}

/** A character or campaign as its own file or link has it, which players may be given. */
export function fileOf<Data>({ data, lineage, changed }: Copy): Data {
  const { gm_only: _, ...shared } = data;
  return { ...shared, saved: changed && `${changed.slice(0, 16)}Z`, lineage } as Data;
}

export function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * Splits copies into batches with at most one set of rules each, as checking one can take seconds.
 */
export function batches(copies: Copy[]): Copy[][] {
  const all: Copy[][] = [];
  let inHand: string | undefined;
  for (const copy of copies) {
    const { game, game_file, campaign } = copy.data;
    const own = copy.kind === "character" ? game_file || campaign : true;
    const described = copy.kind === "character" ? { game, game_file, campaign } : copy.id;
    const rules = own ? JSON.stringify(withReferences(described, {})) : undefined;
    const last = all.at(-1);
    if (last && last.length < AT_ONCE && (!rules || rules === inHand)) last.push(copy);
    else all.push([copy]);
    inHand = rules ?? inHand;
  }
  return all;
}

/** A backup as several small ones, each with the games that it needs. */
function partsOf(text: string): Iterable<{ text: string }> | undefined {
  let backup: { documents?: unknown; games?: Games };
  try {
    backup = JSON.parse(text);
  } catch {
    return undefined; // Python says what is wrong with it.
  }
  const { documents, games } = backup ?? {};
  if (!Array.isArray(documents)) return undefined;
  return (function* () {
    for (let start = 0; start < documents.length; start += AT_ONCE) {
      const some = documents.slice(start, start + AT_ONCE);
      yield { text: jsonOf({ ...backup, documents: some, games: gamesIn(some, games ?? {}) }) };
    }
  })();
}
