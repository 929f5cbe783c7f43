/** Tabs that share one database, with a small engine in place of Python. */

import "fake-indexeddb/auto";
import { signal } from "@preact/signals";
import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, vi } from "vitest";
import type { Character } from "../../generated/protocol";

type Counted = Character & { values: { count: number } };

export const MARA = { format: 2, game: "tally", name: "Mara", values: { count: 0 } } as Counted;
export const KEY = "character/mara";

export class Refusal extends Error {
  constructor(readonly problems: { message: string }[]) {
    super(problems[0]?.message);
  }
}
class Unavailable extends Refusal {}

beforeEach(() => {
  vi.stubGlobal("indexedDB", new IDBFactory());
  // Tabs hear of each other only when a test syncs them.
  vi.stubGlobal("BroadcastChannel", undefined);
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("localStorage", newLocalStorage());
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

export function newLocalStorage() {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  };
}

type Answer = (op: string, request: never) => unknown;

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** A tab has its own modules, and so its own store. Its Python waits for `start` unless it is `up`. */
export async function openTab({ up = true, python = answer as Answer } = {}) {
  let start = () => {};
  const started = new Promise<void>((resolve) => {
    start = resolve;
  });
  if (up) start();
  const call = async (op: string, request: never) => started.then(() => python(op, request));
  const engine = { status: signal({ state: "loading" }), call };
  vi.resetModules();
  vi.doMock("../../engine", () => ({ engine, engineKey: "engine", Refusal, Unavailable }));
  const [store, library, backup, copies] = [
    await import("../index"),
    await import("../library"),
    await import("../backup"),
    await import("../copies"),
  ];
  const act = (action: object, key = KEY) =>
    store.store.enqueue({ do: "act", at: [], action: action as never }, [key]);
  const data = async (key = KEY) => (await store.store.open<Counted>(key)).data.value;
  return { ...store, ...library, ...backup, ...copies, engine, start, act, data };
}

export async function tabWithMara() {
  const tab = await openTab();
  await tab.addCopies([{ kind: "character", id: "mara", data: { ...MARA } }]);
  return tab;
}

/** Makes the database refuse every write, or `only` one store's, until the result is called. */
export function fillDisk(only?: string): () => void {
  const spies = (["put", "add"] as const).map((method) => {
    const write = IDBObjectStore.prototype[method];
    return vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (
      this: IDBObjectStore,
      ...given
    ) {
      if (only && this.name !== only) return write.apply(this, given);
      throw new DOMException("", "QuotaExceededError");
    });
  });
  return () => {
    for (const spy of spies) spy.mockRestore();
  };
}

/** Cuts off every transaction from the `nth` write on, until the mocks are restored. */
export function abortFromWrite(nth: number): void {
  const { put } = IDBObjectStore.prototype;
  let writes = 0;
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (
    this: IDBObjectStore,
    ...given
  ) {
    if (++writes >= nth) this.transaction.abort();
    return put.apply(this, given);
  });
}

/** Every record of the database, by store. */
export async function stored(): Promise<Record<string, unknown[]>> {
  const database = await (await import("idb")).openDB("pyrules-library");
  const names = [...database.objectStoreNames];
  const all = await Promise.all(names.map(async (name) => [name, await database.getAll(name)]));
  database.close();
  return Object.fromEntries(all);
}

interface Request {
  character: Counted;
  action: { do: string; path: string; value: string; by: number };
  documents: Record<string, Counted>;
  text: string;
  base: string;
  mine: string;
  theirs: string;
  pairs: { copy: { data: Counted } }[];
}

/** It adds to a count, multiplies it, and sets or joins texts. The order of the first two shows. */
function answer(op: string, request: Request): unknown {
  const { character, action, documents, pairs, text, base, mine, theirs } = request;
  const opened = (character: Counted) => ({
    character: structuredClone(character),
    game: { key: "tally", layouts: {}, fields: {} },
    view: { cells: { count: { text: String(character.values?.count) } } },
    step: { label: action?.do, notes: [] },
  });
  const counted = (each: Counted, count: number) => ({ ...each, values: { count } });
  if (op === "sheet.load" || op === "sheet.summarize") return opened(character);
  if (op === "files.read") {
    const { documents: copies, games } = JSON.parse(text);
    return { copies, games, problems: [], source: "backup" };
  }
  if (op === "files.meet") return pairs.map(({ copy }) => ({ ...copy, problems: [] }));
  if (op === "merging.text") return `${theirs}+${mine.slice(base.length)}`;
  if (op === "party.act") {
    const all = Object.entries(documents).map(([key, each]) => [key, counted(each, 100)]);
    const step = { label: "Set to 100", notes: [] };
    const parts = Object.entries(documents).map(([key, { name }]) => ({ key, name, step }));
    return { label: "All", documents: Object.fromEntries(all), parts };
  }
  if (action.do === "set") return opened({ ...character, [action.path]: action.value });
  const count = character.values?.count;
  if (action.do === "adjust") return opened(counted(character, count + action.by));
  if (action.do === "times") return opened(counted(character, count * action.by));
  throw new Refusal([{ message: "There is no such action." }]);
}
