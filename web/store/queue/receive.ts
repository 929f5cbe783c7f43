/** The job that takes in copies from outside. It compares them with the documents as they are now. */

import { engine } from "../../engine";
import type { Copy, TakeRequest } from "../../generated/protocol";
import { sharedVersionsOf } from "../database/sharedVersions";
import type { Change } from "../history/change";
import { type Filing, filingOfCopy, mergedLineage } from "../history/version";
import { keyOfCopy } from "../kinds";
import { commit } from "./commit";
import type { OpenDocument } from "./openDocument";
import type { Job, Reception } from "./task";

export interface Received {
  label: string;
  notes: string[];
  /** The indexes of those that were left alone, since they changed after the user saw them. */
  outdated: number[];
  /** What each merge gave, with the lineage that has both sides' changes and no other. */
  merges: Copy[];
  /** The step that takes it all back, and a document that lists it. Missing if nothing changed. */
  undo?: { key: string; entry: string };
}

/** Changes with anything that a comparison shows. */
export function stampOf({ lineage, tags = [], binned }: Partial<Copy> = {}): string {
  return JSON.stringify([lineage ?? {}, tags, Boolean(binned)]);
}

/** A copy with its tags and its place in the bin. */
export function withFiling(copy: Copy, { tags, binned }: Filing = {}): Copy {
  return { ...copy, tags, binned: binned ? new Date(binned).toISOString() : undefined };
}

/** The library's side of a comparison. */
export async function ownSide(
  document: OpenDocument,
  { copy, ancestors = [] }: Pick<Reception, "copy" | "ancestors">,
) {
  const { data, filing } = document.version.peek();
  // Without shared versions, the user is asked about every difference, which is safe.
  const [kept = []] = await sharedVersionsOf([keyOfCopy(copy)]).catch(() => []);
  const shared = [...ancestors, ...kept];
  if (data === undefined) return { shared };
  const current = { ...document.copy(), data: document.supplied.peek() as Copy["data"] };
  return { mine: withFiling(current, filing), shared };
}

export async function receive(
  job: Job & { do: "receive" },
  documents: OpenDocument[],
): Promise<Received> {
  const byKey = new Map(documents.map((document) => [document.key, document]));
  const change: Required<Pick<Change, "data" | "filings" | "received" | "notes" | "parts">> = {
    data: {},
    filings: {},
    received: [],
    notes: [],
    parts: [],
  };
  const [labels, outdated]: [string[], number[]] = [[], []];
  const merges: Copy[] = [];
  const dealtWith = new Set<string>();
  for (const [index, reception] of job.receptions.entries()) {
    const { key, copy, choice, isOlder } = reception;
    // A second copy of one document is compared with what the first made of it, in a later job.
    const isRepeat = dealtWith.has(key);
    const taken =
      choice === "mine" || isRepeat ? undefined : await take(reception, choice, byKey, job.id);
    if (choice !== "mine" && !taken) {
      outdated.push(index);
      continue;
    }
    // Values that are picked from an older copy are a new change, not a step back in the lineage.
    if (!isOlder || choice === "theirs") change.received.push(copy);
    if (!taken) continue;
    dealtWith.add(key);
    labels.push(taken.label);
    if (choice === "merge") {
      const mine = (byKey.get(key) as OpenDocument).version.peek();
      const lineage = mergedLineage(mine.lineage, copy.lineage ?? {});
      merges.push({ ...copy, data: taken.documents[key] as Copy["data"], lineage });
    }
    Object.assign(change.data, taken.documents);
    if (taken.filing) change.filings[key] = filingOfCopy(taken.filing);
    change.notes.push(...(taken.notes ?? []));
    change.parts.push(...(taken.parts ?? []));
  }
  const label = labels.length > 1 ? `Took in ${labels.length} copies` : (labels[0] ?? "");
  commit(job, documents, {
    ...change,
    label,
    parts: change.parts.length ? change.parts : undefined,
  });
  const listing = documents.find(({ history }) => history.peek().done.at(-1)?.id === job.id);
  return {
    label,
    notes: change.notes.map(({ text }) => text),
    outdated,
    merges,
    undo: listing && { key: listing.key, entry: job.id },
  };
}

/** Takes one copy, unless that would overwrite a change that the user has not seen. */
async function take(
  { key, copy, source, member, answers, joining, followers = [], seen, ancestors }: Reception,
  choice: TakeRequest["choice"],
  byKey: Map<string, OpenDocument>,
  seed: string,
) {
  const own = await ownSide(byKey.get(key) as OpenDocument, { copy, ancestors });
  if (choice === "theirs" && seen !== stampOf(own.mine)) return undefined;
  const documents = Object.fromEntries(followers.map((it) => [it, byKey.get(it)?.supplied.peek()]));
  const request = { copy, source, member, answers, joining, choice, documents, seed, ...own };
  const taken = await engine.call("arrivals.take", request);
  return taken.unanswered ? undefined : taken;
}
