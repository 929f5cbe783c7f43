/** From the first layout of the database, which had characters apart from all else. */

import type { IDBPDatabase, IDBPTransaction } from "idb";
import { type Patch, patchesBetween } from "../../../engine/patches";
import type { ActionReport, Character } from "../../../generated/protocol";
import { type History, type HistoryEntry, NO_HISTORY } from "../../history/history";
import { filingOf, firstVersion } from "../../history/version";
import { newId } from "../../ids";
import { documentKey } from "../../kinds";
import type { Action, Job } from "../../queue/task";
import type { ChangedValue } from "../../sheets/views";
import { type Card, send, type Transaction } from "../layout";
import { packGames, writeHistories, writeVersion } from "../records";
import { sourceHash } from "../storedViews";
import type { Format2Job } from "./fromFormat2";
import { upgradedParty } from "./partyFormat1";

export type Upgrade = IDBPTransaction<unknown, string[], "versionchange">;

interface OldCharacter {
  revision: string;
  character: Character;
  done?: string[];
  undone?: string[];
}

interface OldJob {
  id: string;
  time: number;
  action: Action | { do: "undo" | "redo" } | { do: "replace"; label: string; character: Character };
}

interface OldRecord {
  kind: string;
  id: string;
  name: string;
  backedUp?: boolean;
  data: { campaign?: object; earlier?: object[]; members?: { id: string; jobs?: OldJob[] }[] };
}

type OldStep = ActionReport & { id: string; time: number; changes: Patch[] };
type OldView = { revision: string; view: string; shifts?: ChangedValue[] };

const GONE = ["characters", "steps", "jobs", "views", "games", "records"];

export async function fromLayout1(database: IDBPDatabase, old: Upgrade): Promise<void> {
  const tx = old as unknown as Transaction;
  const cards = new Map((await old.objectStore("cards").getAll()).map((card) => [card?.id, card]));
  await old.objectStore("cards").clear();
  const jobs: Format2Job[] = [];
  // One at a time: each character of an imported game held the whole game.
  for (const id of (await old.objectStore("characters").getAllKeys()) as string[]) {
    const owned = IDBKeyRange.bound([id], [id, []]);
    const [record, steps, waiting, view] = await Promise.all([
      old.objectStore("characters").get(id),
      old.objectStore("steps").getAll(owned),
      old.objectStore("jobs").getAll(owned),
      old.objectStore("views").get(id),
    ]);
    const key = documentKey("character", id);
    await moveCharacter(tx, key, record, cards.get(id), steps, view);
    jobs.push(...jobsOf(waiting, key, []));
  }
  for (const record of (await old.objectStore("records").getAll()) as OldRecord[]) {
    if (!record?.data) continue;
    const key = documentKey(record.kind, record.id);
    const [data, history] = upgradedRecord(key, record);
    await move(tx, key, data, history, { backedUp: record.backedUp ?? false });
    for (const member of listOf(record.data.members)) {
      jobs.push(...jobsOf(member?.jobs, key, ["members", member?.id, "character"]));
    }
  }
  for (const job of jobs.sort((one, other) => one.time - other.time)) {
    send(tx.objectStore("queue").add(packGames(tx, job as Job)));
  }
  for (const name of GONE) database.deleteObjectStore(name);
}

async function moveCharacter(
  tx: Transaction,
  key: string,
  record: OldCharacter,
  card: Partial<Card> | undefined,
  steps: OldStep[],
  view?: OldView,
): Promise<void> {
  if (typeof record?.character?.game !== "string") {
    // A damaged record moves as it is, so that its raw data can still be exported.
    send(tx.objectStore("documents").put(record as never, key));
    send(tx.objectStore("cards").put({} as never, key));
    return;
  }
  const byId = new Map(steps.map((step) => [step?.id, step]));
  const entries = (ids?: string[]) =>
    listOf(ids).flatMap((id): HistoryEntry[] => {
      const { changes, ...step } = byId.get(id) ?? {};
      // Steps had ids of their own character's only.
      const own = { id: newId(), keys: [key], patches: { [key]: changes } };
      return Array.isArray(changes) ? [{ ...step, ...own } as HistoryEntry] : [];
    });
  const history = { done: entries(record.done), undone: entries(record.undone) };
  const { gameTitle, accent, binned, changed, backedUp = false } = card ?? {};
  await move(tx, key, record.character, history, { gameTitle, accent, binned, changed, backedUp });

  // The old view can't be drawn, but it tells which values this release shows differently.
  if (view?.revision !== record.revision || typeof view?.view !== "string") return;
  const kept = { document: key, source: sourceHash(record.character), game: "", view: view.view };
  const use: [number, number] = [changed ?? 0, view.view.length];
  const slot = JSON.stringify([key]);
  send(
    tx.objectStore("sheetViews").put({ ...kept, use, changedValues: listOf(view.shifts) }, slot),
  );
}

async function move(
  tx: Transaction,
  key: string,
  data: object,
  after: History,
  card: Partial<Card>,
) {
  const version = firstVersion(data);
  const saved = Date.parse((data as { saved?: string }).saved ?? "");
  const { saved: _, ...undated } = data as { saved?: string };
  const changed = card.changed || saved || version.changed;
  writeVersion(
    tx,
    key,
    { ...version, data: undated, filing: filingOf(card), history: after, changed },
    card,
  );
  await writeHistories(tx, [{ key, before: NO_HISTORY, after }]);
}

/** A record's own id and name win, since restoring a backup may have given it new ones. */
function upgradedRecord(key: string, { kind, id, name, data }: OldRecord): [object, History] {
  if (kind === "party") return [upgradedParty(name, data as object), NO_HISTORY];
  if (kind === "game") return [{ game: (data as { id?: string }).id, game_file: data }, NO_HISTORY];
  if (kind !== "campaign") return [{ ...data, name }, NO_HISTORY];
  const campaign = { ...data.campaign, id, name };
  const rules = [...listOf(data.earlier), campaign].map((version) => {
    const { rulings, house_rules } = (version ?? {}) as Record<string, unknown>;
    return { rulings, house_rules };
  });
  const done = rules.slice(1).map((after, index) => ({
    ...{ id: newId(), time: Date.now(), label: "Changed the rules", notes: [], keys: [key] },
    patches: { [key]: patchesBetween(rules[index], after) },
  }));
  return [campaign, { done, undone: [] }];
}

function jobsOf(waiting: OldJob[] | undefined, key: string, at: string[]): Format2Job[] {
  return listOf(waiting).flatMap((old): Format2Job[] => {
    if (!old?.action) return [];
    const { action, time } = old;
    const job = { id: newId(), time, keys: [key] };
    if (action.do === "undo" || action.do === "redo") return [{ ...job, do: action.do, at }];
    if (action.do === "replace" && !at.length) {
      return [{ ...job, do: "write", label: action.label, documents: { [key]: action.character } }];
    }
    return [{ ...job, do: "act", at, action: action as Action }];
  });
}

function listOf<Item>(list?: Item[]): Item[] {
  return Array.isArray(list) ? list : [];
}
