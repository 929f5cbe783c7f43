/** The library that release 0.2.0 left in a browser opens with all that it held. */

import { openDB } from "idb";
import { beforeEach, expect, test } from "vitest";
import dump from "../../../../tests/files/fixtures/format-2/database.json";
import type { Character } from "../../../generated/protocol";
import { eventually } from "../../testing/mortalPage";
import { openTab, stored } from "../../testing/tabs";

interface Dumped {
  keyPath: string | null;
  autoIncrement: boolean;
  indexes: { name: string; keyPath: string; unique: boolean; multiEntry: boolean }[];
  records: [IDBValidKey, unknown][];
}

interface Kept {
  value: object;
  games: string[];
  lineage: object;
  changed: number;
  done: string[];
  undone: string[];
}

const stores = dump.stores as unknown as Record<keyof typeof dump.stores, Dumped>;
const documents = stores.documents.records as [string, Kept][];
const [MARA, TAMSIN, IVO] = ["character/mara", "character/tamsin", "character/ivo"];

beforeEach(async () => {
  const database = await openDB(dump.name, dump.version, {
    upgrade(database) {
      for (const [name, { indexes, records, ...options }] of Object.entries(stores)) {
        const store = database.createObjectStore(name, options);
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, value] of records) store.put(value, key);
      }
    },
  });
  database.close();
});

/** A document's data with each game in place of its hash. */
function whole({ value }: Kept): object {
  const games = new Map(stores.gameFiles.records);
  return JSON.parse(JSON.stringify(value), (key, each) =>
    key === "game_file" ? games.get(each.sha256) : each,
  );
}

test("every document keeps its data, its lineage, its date and its history", async () => {
  const tab = await openTab({ up: false });
  const ids = (entries: { id: string }[]) => entries.map(({ id }) => id);
  for (const [key, kept] of documents) {
    const { data, history, version } = await tab.store.open(key);
    expect(data.value).toEqual(whole(kept));
    expect(version.value).toMatchObject({ lineage: kept.lineage, changed: kept.changed });
    expect([ids(history.value.done), ids(history.value.undone)]).toEqual([kept.done, kept.undone]);
  }
});

test("no member is moved to another version of its campaign", async () => {
  const tab = await openTab({ up: false });
  for (const [key] of documents) {
    const { data, supplied } = await tab.store.open(key);
    expect(supplied.value).toBe(data.value);
  }
});

test("the list keeps its tags and its bin, and the waiting job still waits", async () => {
  const tab = await openTab({ up: false });
  const cards = await tab.listCards();
  expect(cards.map(({ key }) => key).sort()).toEqual(documents.map(([key]) => key));
  expect(cards.filter(({ binned }) => binned)).toMatchObject([{ id: "brannoch" }]);
  expect(cards.find(({ key }) => key === MARA)?.tags).toEqual(["Friday", "Sält"]);
  expect((await stored()).queue).toMatchObject([
    { value: { keys: [MARA], action: { do: "set", path: "might", value: "7" } } },
  ]);
});

test("two members keep their different versions of one campaign", async () => {
  const tab = await openTab({ up: false });
  for (const [key, pounds] of [
    [TAMSIN, 40],
    [IVO, 30],
  ] as const) {
    const { campaign } = (await tab.store.open<Character>(key)).data.value ?? {};
    expect(campaign?.id).toBe("salt-road");
    expect(JSON.stringify(campaign)).toContain(`(might + vitality) * ${pounds}`);
  }
});

test("a move over several sheets is undone in all of them, and redone", async () => {
  // The waiting job comes first, and needs the real Python.
  const database = await openDB(dump.name);
  await database.clear("queue");
  database.close();

  const tab = await openTab();
  const keys = [MARA, TAMSIN, "party/friday"];
  const all = () => Promise.all(keys.map((key) => tab.data(key)));
  const hit = await all();
  await tab.store.undo("party/friday");
  const unhurt = await all();
  for (const [at, each] of unhurt.entries()) expect(each).not.toEqual(hit[at]);
  await tab.store.redo(TAMSIN);
  expect(await all()).toEqual(hit);
});

test("an Undo that was left waiting is given the entry that it meant", async () => {
  const database = await openDB(dump.name);
  await database.clear("queue");
  const value = { do: "undo", at: [], id: "left", time: 0, keys: ["party/friday"] };
  await database.add("queue", { value, games: [] });
  database.close();

  const tab = await openTab();
  await tab.store.settled();
  const { history } = await tab.store.open("party/friday");
  const last = new Map(documents).get("party/friday")?.done.at(-1);
  expect(history.value.undone.at(-1)?.id).toBe(last);
});

test("an upgrade that an older tab holds up says to close it, and then goes on", async () => {
  const olderTab = await openDB(dump.name);
  const tab = await openTab({ up: false });
  const { trouble } = await import("../connection");
  await expect(tab.store.open(MARA)).rejects.toThrow("Close that tab");
  await expect(tab.store.open(MARA)).rejects.toThrow("Close that tab");
  olderTab.close();
  await eventually(() => expect(trouble.value).toBeUndefined());
  expect(await tab.listCards()).toHaveLength(documents.length);
});
