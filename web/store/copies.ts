/** Copies that come from outside, in a file or a link, and how each stands to the library's. */

import { engine, Refusal } from "../engine";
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
import type { Copy, Met } from "../generated/protocol";
import type { Card } from "./database/layout";
import { type Filing, filingOf, filingOfCopy } from "./history/version";
import { newId } from "./ids";
import { type Kind, keyOfCopy } from "./kinds";
import { addDocument, changeCards, listCards, readStoredCopies } from "./library";
import { store } from "./store";

export interface Found {
  copies: Copy[];
  problems: string[];
  backup: boolean;
}

export interface Standing {
  key: string;
  /** As its game reads it, and with an id. */
  copy: Copy & { id: string };
  relation: Met["relation"];
  /** Missing where the library has none, or can't read it. */
  mine?: Copy;
  card?: Card;
  /** Why the copy can't be taken. */
  problems: string[];
}

/** Few enough that Python answers other requests in between. */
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
  const found: Found = { copies: [], problems: [], backup: false };
  const shared: Games = {};
  for (const request of parts || [await whole()]) {
    const { copies, games, problems, backup } = await engine.call("files.read", request);
    // Each part brings its own object for a game, and one is enough.
    for (const [key, game] of Object.entries(games as Games))
      games[key] = shared[gameHash(game)] ??= game;
    found.copies = found.copies.concat(withGames(copies, lookUpIn(games as Games)));
    found.backup = backup;
    found.problems.push(...problems);
  }
  return found;
}

/** Checks each copy, and compares it with the library's. */
export async function standingsOf(
  incoming: Copy[],
  onProgress?: (share: number) => void,
): Promise<Standing[]> {
  await store.settled();
  const cards = new Map((await listCards()).map((card) => [card.key, card]));
  const standings: Standing[] = [];
  for (const batch of batches(incoming.map(withId))) {
    const keys = batch.map(keyOfCopy);
    const stored = await readStoredCopies(keys).catch(() => []);
    const unsaved = new Map(store.unsaved.peek().map((each) => [each.key, each]));
    const mine = keys.map((key, index) => unsaved.get(key)?.copy() ?? stored[index]);
    const pairs = batch.map((copy, index) => ({ copy, mine: mine[index] }));
    for (const [index, met] of (await engine.call("files.meet", { pairs })).entries()) {
      const key = keys[index] as string;
      const card = cards.get(key);
      const relation = card && met.relation === "new" ? "diverged" : met.relation;
      const copy = { ...batch[index], data: met.data } as Standing["copy"];
      standings.push({ key, copy, relation, mine: mine[index], card, problems: met.problems });
    }
    onProgress?.(standings.length / incoming.length);
  }
  return standings;
}

export async function standingOfLink(link: string): Promise<Standing> {
  const [standing] = (await standingsOf((await readCopies(link)).copies)) as [Standing];
  const problems = standing.problems.map((message) => ({ message, path: "" }));
  if (problems.length) throw new Refusal(problems);
  return standing;
}

/** Replaces the library's versions with the copies, as one step. */
export async function takeCopies(
  standings: Standing[],
  label = "Took an imported copy",
  filings?: Record<string, Filing>,
): Promise<void> {
  const readable = standings.filter(({ mine }) => mine);
  const documents = Object.fromEntries(readable.map(({ key, copy }) => [key, copy.data]));
  const copies = readable.map(({ copy }) => copy);
  await store.write(label, documents, copies, filings);
}

/** The same for a backup's, which also bring their tags and their place in the bin. */
export async function restoreCopies(standings: Standing[]): Promise<void> {
  const readable = standings.filter(({ mine }) => mine);
  const filings = Object.fromEntries(readable.map(({ key, copy }) => [key, filingOfCopy(copy)]));
  await takeCopies(readable, "Restored a backup", filings);
  await changeCards(Object.keys(filings), () => ({ backedUp: true }));
}

/** Gives documents that a backup has unchanged the tags that it has for them, beside their own. */
export async function restoreTags(standings: Standing[]): Promise<void> {
  const tagged = standings.filter(({ copy }) => copy.tags);
  const filings = tagged.map(({ key, copy, card }) => {
    const tags = [...new Set([...(card?.tags ?? []), ...(copy.tags ?? [])])];
    return [key, filingOf({ ...card, tags })];
  });
  if (tagged.length) await store.write("Restored tags", {}, [], Object.fromEntries(filings));
}

/** From now on the library's version counts as the newer, so the other device can simply take it. */
export async function keepMine({ copy, mine, relation }: Standing): Promise<string> {
  if (mine && relation === "diverged") await store.write("", {}, [copy]);
  return copy.id;
}

export function keepBoth({ copy, card }: Standing): Promise<string> {
  const { gameTitle, accent } = card ?? {};
  return addDocument(copy.kind as Kind, copy.data, { gameTitle, accent });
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

/** A copy with no id, such as a template, is nobody's kin. */
function withId(copy: Copy): Copy {
  if (copy.id) return copy;
  const id = newId();
  return { ...copy, id, data: { ...copy.data, id }, lineage: undefined };
}

/** Batches that each have one set of rules at most to check, since that can take seconds. */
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
