/** A tab with a database of its own and the real Python, which can run beside other devices' tabs. */

import * as idb from "idb";
import { vi } from "vitest";
import type { Python } from "./python";
import { openTab, Refusal } from "./tabs";

const FOREVER = new Promise<never>(() => {});

/** Once it is killed, it never hears from Python or its database again. */
export async function openMortalPage(database: IDBFactory, engine: Python, up = true) {
  let isAlive = true;
  const connections: idb.IDBPDatabase[] = [];
  const openDB = async (...given: Parameters<typeof idb.openDB>) => {
    if (!isAlive) return FOREVER;
    vi.stubGlobal("indexedDB", database);
    connections.push(await idb.openDB(...given));
    return connections.at(-1);
  };
  const python = async (op: string, request: unknown) => {
    const { ok, problems } = await engine.ask(op, request);
    if (!isAlive) return FOREVER;
    if (problems) throw new Refusal(problems);
    return ok;
  };
  const kill = () => {
    isAlive = false;
    for (const connection of connections) connection.close();
  };
  vi.doMock("idb", () => ({ ...idb, openDB }));
  return { ...(await openTab({ up, python })), kill };
}

export function eventually(check: () => unknown): Promise<unknown> {
  return vi.waitFor(check, { timeout: 40_000, interval: 20 });
}
