/** What each kind of job does to its documents. A job may be done again, on newer versions. */

import { batch } from "@preact/signals";
import { engine } from "../../engine";
import { applyPatches, valueAt, withValueAt } from "../../engine/patches";
import type { Changed, Part } from "../../generated/protocol";
import { characterIn, isCompanionAt, withCharacterIn } from "../characterAt";
import { exchange } from "../exchange/jobs";
import { followsSecret } from "../secrecy";
import { type Drawn, textAt } from "../sheets/views";
import { commit } from "./commit";
import type { OpenDocument } from "./openDocument";
import { receive } from "./receive";
import { replay } from "./replay";
import { type Job, refusal } from "./task";
import { continuedEntry, mergedText } from "./typing";
import { writeBack } from "./writeBack";

type Open = (key: string) => Promise<OpenDocument>;

/** Does a job in memory, wholly or not at all, and resolves to the reply for whoever queued it. */
export async function perform(job: Job, open: Open): Promise<unknown> {
  const documents = await Promise.all(job.keys.map(open));
  const first = documents[0] as OpenDocument;
  switch (job.do) {
    case "act":
      return act(job, first, documents, open);
    case "change":
      return change(job, documents, open);
    case "write": {
      const { label, documents: data, filings, received, permanent } = job;
      commit(job, documents, { label, data, filings, received, permanent });
      return job.id;
    }
    case "receive":
      return receive(job, documents);
    case "exchange":
      return exchange(job, documents, open);
    case "type":
      return type(job, first);
    default:
      return replay(job.do, job.entry, first, open);
  }
}

async function act(
  job: Job & { do: "act" },
  document: OpenDocument,
  documents: OpenDocument[],
  open: Open,
) {
  const { at, typing } = job;
  const { key } = document;
  const views = document.viewsAt(at);
  await views.refresh();
  // Typed text is merged with what its field shows, and a summary lacks most fields.
  if (job.over !== undefined) await views.complete();
  const fault = views.fault.peek();
  if (!at.length) document.fault.value = fault;
  if (fault) throw fault;

  // Each keystroke is applied to the text from before the first, so that all get one label.
  const continues = continuedEntry(job, document.history.peek());
  const base = applyPatches(document.data.peek(), continues?.patches[key] ?? [], "undo");
  const character = characterIn(document.supply(base), at);
  if (!character) throw refusal("This character has been deleted.");

  let { action } = job;
  if (action.do === "set" && typeof action.value === "string") {
    const now = textAt(views.drawn.peek() as Drawn, action.path);
    action = { ...action, value: await mergedText(action.value, job.over, now) };
  }
  const [drawn, step] = await views.tryAction(character, action);
  const part: Part = { key, at, name: drawn.character.name ?? "", step };
  const changed = { [key]: withCharacterIn(base, at, drawn.character) };
  const written = await writeBack(documents, changed, open);
  batch(() => {
    commit(job, written.documents, {
      ...step,
      parts: at.length || documents.length > 1 ? [part] : undefined,
      data: written.data,
      received: written.received,
      listedBy: job.keys,
      typing,
      continues,
      always: "seed" in action,
      secret: followsSecret(action, document) || undefined,
      // A companion's action is no action of its holder, whose owner is sent the changes instead.
      journals: at[1] && !isCompanionAt(at) ? { [at[1]]: [{ action }] } : undefined,
    });
    views.drawn.value = { ...drawn, source: views.source.peek() };
  });
  return step;
}

async function change(job: Job & { do: "change" }, documents: OpenDocument[], open: Open) {
  const given = Object.fromEntries(documents.map(({ key, supplied }) => [key, supplied.peek()]));
  let request: unknown = { ...job.request, documents: given, seed: job.id };
  if (job.over !== undefined) {
    const [at, now] = [["action", "name"], valueAt(documents[0]?.data.peek(), ["name"])];
    const name = await mergedText(valueAt(request, at) as string, job.over, now);
    request = withValueAt(request, at, name);
  }
  const reply = (await engine.call(job.op, request as never)) as Changed;
  const { label, notes, parts, permanent, documents: data } = reply;
  // The document whose screen it was made on lists it, even if only others changed.
  const listedBy = job.keys.slice(0, 1);
  const written = await writeBack(documents, data, open);
  const aimed = valueAt(job.request, ["action", "action"]);
  commit(job, written.documents, {
    label,
    notes,
    parts,
    permanent,
    data: written.data,
    received: [...(job.received ?? []), ...written.received],
    listedBy,
    journals: reply.journals,
    from: job.from,
    secret: followsSecret(aimed, documents[0] as OpenDocument) || undefined,
  });
  return reply;
}

async function type(job: Job & { do: "type" }, document: OpenDocument) {
  let data = document.data.peek();
  if (data === undefined) throw refusal("This has been deleted.");
  for (const { at, text, over } of job.texts) {
    data = withValueAt(data, at, await mergedText(text, over, valueAt(data, at)));
  }
  const { label, typing } = job;
  const continues = continuedEntry(job, document.history.peek());
  commit(job, [document], { label, typing, continues, data: { [document.key]: data } });
}
