/** What can be queued, and what each job does to its documents. A job is data, so it can wait. */

import { batch } from "@preact/signals";
import { engine, Refusal } from "../../engine";
import type { Changed, Character, Copy, Operations, Part } from "../../generated/protocol";
import { type Entry, historyAt, nextTo, recorded, replayed } from "../history/history";
import { fits, patched, patchesBetween, valueAt, type Way, withValueAt } from "../history/patches";
import { withPatches, withReceived } from "../history/version";
import { keyOfCopy, nounOf, summaryOf } from "../kinds";
import type { Action } from "../sheets/views";
import type { OpenDocument } from "./openDocument";

/** The operations that answer with a change to documents. */
export type ChangeOp = {
  [Op in keyof Operations]: Operations[Op]["reply"] extends Changed ? Op : never;
}[keyof Operations];

export type Task =
  /** On the sheet at `at` in the first document. `typing` marks a keystroke in a text. */
  | { do: "act"; at: string[]; action: Action; typing?: string }
  | { do: "change"; op: ChangeOp; request: object; received?: Copy[] }
  | {
      do: "write";
      label: string;
      documents: Record<string, unknown>;
      received?: Copy[];
      typing?: string;
    }
  | { do: Way; at: string[] };

/** `time` is only shown. Jobs are done in the order of storage's counter. */
export type Job = Task & { id: string; time: number; keys: string[] };

type Open = (key: string) => Promise<OpenDocument>;
type Told = Omit<Entry, "id" | "time" | "keys" | "patches">;

const TYPING_PAUSE_MS = 4000;

/** Does a job in memory, wholly or not at all, and gives what its taker hears. */
export async function perform(job: Job, open: Open): Promise<unknown> {
  const documents = await Promise.all(job.keys.map(open));
  switch (job.do) {
    case "act":
      return act(job, documents);
    case "change": {
      const request = { ...job.request, documents: dataOf(documents), seed: job.id };
      const reply = (await engine.call(job.op, request as never)) as Changed;
      const { label, notes = [], parts } = reply;
      commit(job, documents, reply.documents, { label, notes, parts });
      return reply;
    }
    case "write": {
      const told = { label: job.label, notes: [], typing: job.typing };
      return commit(job, documents, job.documents, told, { replaced: joined(job, documents) });
    }
    default:
      return replay(job.do, documents[0] as OpenDocument, job.at, open);
  }
}

export function refusal(message: string): Refusal {
  return new Refusal([{ message, path: "" }]);
}

async function act(job: Job & { do: "act" }, documents: OpenDocument[]) {
  const { at, action, typing } = job;
  const document = documents[0] as OpenDocument;
  const { key } = document;
  const views = document.viewsAt(at);
  await views.refresh();
  const fault = views.fault.peek();
  if (!at.length) document.fault.value = fault;
  if (fault) throw fault;

  // Each keystroke starts again from before the first, so the engine words the whole as one step.
  const replaced = joined(job, documents);
  const base = patched(document.data.peek(), replaced?.patches[key] ?? [], "undo");
  const character = valueAt(base, at) as Character | undefined;
  if (!character) throw refusal("This character has been deleted.");

  const [drawn, step] = await views.tried(character, action);
  const part: Part = { key, at, name: drawn.character.name ?? "", step };
  const told = { ...step, typing, parts: at.length || documents.length > 1 ? [part] : undefined };
  const data = { [key]: withValueAt(base, at, drawn.character) };
  batch(() => {
    commit(job, documents, data, told, { replaced, always: "seed" in action });
    views.drawn.value = { ...drawn, source: views.source.peek() };
  });
  return step;
}

/** The entry that this keystroke goes on with. */
function joined(job: Job & { typing?: string }, [document]: OpenDocument[]): Entry | undefined {
  const last = document && nextTo("undo", document.history.peek());
  const goesOn =
    job.typing && last?.typing === job.typing && job.time - last.time < TYPING_PAUSE_MS;
  return goesOn ? last : undefined;
}

/** Gives documents their new data, as one entry of the history. */
function commit(
  job: Job,
  documents: OpenDocument[],
  data: Record<string, unknown>,
  told: Told,
  { replaced, always = Boolean(told.parts?.length) }: { replaced?: Entry; always?: boolean } = {},
): void {
  const changes = documents.map(({ key, data: now }) => {
    const after = key in data ? data[key] : now.peek();
    const step = patchesBetween(now.peek(), after);
    const earlier = replaced?.patches[key];
    const whole = earlier ? patchesBetween(patched(now.peek(), earlier, "undo"), after) : step;
    return { key, step, whole };
  });
  const changed = changes.filter(({ whole }) => whole.length);
  const patches = Object.fromEntries(changed.map(({ key, whole }) => [key, whole]));
  // The document whose screen it was made on lists it too, even if that did not change.
  const screens = { act: job.keys, change: job.keys.slice(0, 1) }[job.do as string] ?? [];
  const sheets = (told.parts ?? []).map(({ key }) => key);
  const concerned = new Set([...screens, ...sheets, ...Object.keys(patches)]);
  const made = { ...told, id: job.id, time: job.time, keys: [...concerned], patches };
  const entry = changed.length || always ? made : undefined;
  const received = "received" in job ? job.received : undefined;
  const copies = new Map(received?.map((copy) => [keyOfCopy(copy), copy]));

  batch(() => {
    for (const [index, document] of documents.entries()) {
      const step = changes[index]?.step ?? [];
      const copy = copies.get(document.key);
      let version = document.version.peek();
      if (step.length) version = withPatches(version, step, "redo");
      if (copy) version = withReceived(version, copy);
      if (concerned.has(document.key) && (entry || replaced)) {
        version = { ...version, history: recorded(version.history, entry, replaced) };
      }
      document.version.value = version;
    }
  });
}

/** Which entry is meant is known only now, behind the jobs that were queued before. */
async function replay(way: Way, from: OpenDocument, at: string[], open: Open): Promise<void> {
  const { done, undone } = from.history.peek();
  const meant = nextTo(way, historyAt({ done, undone }, from.key, at));
  const entry = [...done, ...undone].find(({ id }) => id === meant?.id);
  if (!entry) return;
  const all = await Promise.all(entry.keys.map(open));
  const patchesOf = ({ key }: OpenDocument) => entry.patches[key] ?? [];
  // One that was deleted for good has lost its history too, and stays deleted.
  const documents = all.filter(({ data, history }) => data.peek() ?? history.peek().undone.length);

  for (const document of documents) {
    const patches = patchesOf(document);
    if (!patches.length || nextTo(way, document.history.peek())?.id === entry.id) continue;
    const data = document.data.peek();
    if (!fits(data, patches, way) || !(await isSound(document, patched(data, patches, way)))) {
      const name = summaryOf(document.kind, data ?? {}).name || `A ${nounOf(document.kind)}`;
      throw refusal(`${name} has been changed since. Undo that change first.`);
    }
  }
  batch(() => {
    for (const document of documents) {
      const version = withPatches(document.version.peek(), patchesOf(document), way);
      document.version.value = { ...version, history: replayed(version.history, entry, way) };
    }
  });
}

/** Later changes may rest on one that is taken back out of turn. */
async function isSound({ kind }: OpenDocument, data: unknown): Promise<boolean> {
  if (data === undefined) return true;
  const [met] = await engine.call("files.meet", { pairs: [{ copy: { kind, data } as Copy }] });
  return met?.problems.length === 0;
}

function dataOf(documents: OpenDocument[]): Record<string, unknown> {
  return Object.fromEntries(documents.map(({ key, data }) => [key, data.peek()]));
}
