/**
 * The one flow for incoming copies: `meet`, `compare`, then `decide`. Nothing here draws or asks,
 * so a caller with no dialog can merge what doesn't clash, and get the rest back.
 */

import { dequal } from "dequal/lite";
import { engine, Refusal } from "../engine";
import { MAX_LABEL } from "../generated/limits";
import type { Comparison, Copy } from "../generated/protocol";
import { batches, type Found, fileOf, readCopies } from "./copies";
import type { Card } from "./database/layout";
import { rememberShared, type Shelf } from "./database/sharedVersions";
import { newId } from "./ids";
import { type Kind, keyOfCopy, parseKey } from "./kinds";
import { addDocument, listCards, readStoredCopies } from "./library";
import { ownSide, type Received, stampOf, withFiling } from "./queue/receive";
import type { Reception } from "./queue/task";
import { store } from "./store";

export interface Arrival {
  /** The document that it is compared with, or would become. */
  key: string;
  /** Where that is a GM's screen and the copy is a character: its member. */
  member?: string;
  /** As its game reads it, and with an id. */
  copy: Copy & { id: string };
  source: Found["source"];
  /** How it relates to the library's document, and that document's stamp, when it arrived. */
  relation: Comparison["relation"];
  seen: string;
  card?: Card;
  /** Why the copy can't be taken. */
  problems: string[];
  /** Versions that both may descend from, besides those that the library keeps. */
  ancestors?: Copy[];
}

export type Choice = Comparison["choices"][number];
export type Answers = NonNullable<Reception["answers"]>;
export type Compared = Comparison & { seen: string; own?: Copy };

export interface Decision extends Pick<Reception, "answers" | "joining" | "followers"> {
  arrival: Arrival;
  choice: Choice;
}

export interface Outcome extends Omit<Received, "outdated"> {
  /** Those that were left alone: each has a clash or a change that the user has not seen. */
  undecided: Arrival[];
  /** The ids of the documents that were added beside the library's own. */
  added: string[];
}

/** Checks each copy, and finds how it relates to the library's: new, same, newer and so on. */
export async function meet(
  { copies, source }: Pick<Found, "copies" | "source">,
  onProgress?: (share: number) => void,
): Promise<Arrival[]> {
  await store.settled();
  const cards = new Map((await listCards()).map((card) => [card.key, card]));
  const arrivals: Arrival[] = [];
  for (const batch of batches(copies.map(withId))) {
    const keys = batch.map(keyOfCopy);
    const stored = await readStoredCopies(keys).catch(() => []);
    const unsaved = new Map(store.unsaved.peek().map((each) => [each.key, each]));
    const own = keys.map((key, index) => {
      const copy = unsaved.get(key)?.copy() ?? stored[index];
      return copy && withFiling(copy, cards.get(key));
    });
    const pairs = batch.map((copy, index) => ({ copy, mine: own[index] }));
    for (const [index, met] of (await engine.call("files.meet", { pairs, source })).entries()) {
      const key = keys[index] as string;
      const card = cards.get(key);
      // A card with no copy is that of a damaged record, which is not to be overwritten.
      const relation = card && met.relation === "new" ? "diverged" : met.relation;
      const copy = { ...batch[index], data: met.data } as Arrival["copy"];
      const seen = stampOf(own[index]);
      arrivals.push({ key, copy, source, relation, seen, card, problems: met.problems });
    }
    onProgress?.(arrivals.length / copies.length);
  }
  await Promise.all(arrivals.filter(({ relation }) => relation === "same").map(learnFormer));
  return arrivals;
}

/** Stores the former versions that an equal copy lists, since an incoming member may hold one. */
async function learnFormer({ key, copy }: Arrival): Promise<void> {
  if (!copy.former) return;
  const { former = [] } = (await store.open(key)).version.peek();
  if (copy.former.every((each) => former.includes(each))) return;
  await store.write("", {}, [{ ...copy, lineage: undefined }]);
}

export async function meetLink(link: string): Promise<Arrival> {
  const [arrival] = (await meet(await readCopies(link))) as [Arrival];
  const problems = arrival.problems.map((message) => ({ message, path: "" }));
  if (problems.length) throw new Refusal(problems);
  return arrival;
}

/** Who changed what, what clashes and what can be done, as things stand now. */
export async function compare(arrival: Arrival, answers: Answers = {}): Promise<Compared> {
  const { key, member, copy, source } = arrival;
  await store.settled();
  const document = await store.open(key).catch(() => undefined);
  if (!document) {
    const nothing = { theirs: [], mine: [], questions: [], data: copy.data, seen: "" };
    return { ...nothing, relation: "diverged", choices: ["both"] };
  }
  const { mine, shared } = await ownSide(document, arrival);
  const cards = copy.kind === "party" ? await listCards("character") : [];
  const names = Object.fromEntries(cards.map(({ id, name }) => [id, name]));
  const request = { copy, source, member, mine, shared, answers, names };
  const comparison = await engine.call("arrivals.compare", request);
  // The copy descends from mine, so record mine as their merge base in case it changes meanwhile.
  const isKnown = shared.some(({ lineage }) => dequal(lineage, mine?.lineage));
  if (mine && !member && comparison.relation === "newer" && !isKnown)
    await noteShared([document.copy()]);
  return { ...comparison, seen: stampOf(mine), own: mine };
}

/** Does all that was decided. Whatever changes the library's own is one step of Undo. */
export async function decide(decisions: Decision[]): Promise<Outcome> {
  const added: string[] = [];
  const receptions: Reception[] = [];
  const arrivals: Arrival[] = [];
  for (const { arrival, choice, ...details } of decisions) {
    const { key, member, copy, source, relation, seen, ancestors } = arrival;
    const isOlder = relation === "older";
    if (choice === "both") added.push(await addBeside(arrival));
    if (choice === "both" || (choice === "mine" && isOlder)) continue;
    receptions.push({
      key,
      member,
      copy,
      source,
      seen,
      isOlder,
      ancestors,
      choice,
      ...details,
    });
    arrivals.push(arrival);
  }
  if (!receptions.length) return { label: "", notes: [], merges: [], undecided: [], added };
  const keys = receptions.flatMap(({ key, followers = [] }) => [key, ...followers]);
  const { outdated, ...done } = (await store.enqueue(
    { do: "receive", receptions },
    keys,
  )) as Received;
  const taken = arrivals.filter((_, at) => !outdated.includes(at));
  await noteShared(
    taken.map(({ copy }) => copy),
    taken.every(({ source }) => source === "device") ? "taken" : "linked",
  );
  return { ...done, added, undecided: outdated.map((index) => arrivals[index] as Arrival) };
}

/** Keeps versions that have left or arrived, so that what comes back can be merged. */
export async function noteShared(copies: Copy[], shelf?: Shelf): Promise<void> {
  // A full disk must not stop a link or a file, which may be the only way to save the work.
  await rememberShared(copies, shelf).catch(() => {});
}

/** Like `noteShared`, for a version that left in a link, and so without its portrait. */
export function noteLinked({ data: { portrait: _, ...data }, ...copy }: Copy): Promise<void> {
  return noteShared([{ ...copy, data }]);
}

/** Adds the copy under a name that tells it from the library's own, and gives its id. */
async function addBeside({ key, member, copy, card }: Arrival): Promise<string> {
  const document = await store.open<Screen>(key).catch(() => undefined);
  if (member) {
    const members = Object.values(document?.data.peek()?.members ?? {});
    const data = withFreeName(
      copy.data,
      members.map(({ character }) => character?.name),
    );
    const action = { do: "add" as const, copies: [fileOf<never>({ ...copy, data })] };
    await store.change("party.act", { id: parseKey(key).id, action }, [key], [copy]);
    return copy.id;
  }
  const kind = copy.kind as Kind;
  const data = withFreeName(
    copy.data,
    (await listCards(kind)).map(({ name }) => name),
  );
  return addDocument(kind, data, { gameTitle: card?.gameTitle, accent: card?.accent });
}

interface Screen {
  members: Record<string, { character?: { name?: string } }>;
}

function withFreeName(data: Copy["data"], taken: (string | undefined)[]): Copy["data"] {
  const given = String(data.name ?? "");
  let name = given;
  for (let count = 1; taken.includes(name); count++) {
    const mark = count > 1 ? ` (copy ${count})` : " (copy)";
    name = ([...given].slice(0, MAX_LABEL - mark.length).join("") || "Unnamed") + mark;
  }
  return { ...data, name };
}

/** Gives a new id to a copy that has none, such as a template, so that it matches no document. */
function withId(copy: Copy): Copy {
  if (copy.id) return copy;
  const id = newId();
  return { ...copy, id, data: { ...copy.data, id }, lineage: undefined };
}
