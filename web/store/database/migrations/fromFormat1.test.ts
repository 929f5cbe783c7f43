import { openDB } from "idb";
import { expect, test, vi } from "vitest";
import first from "../../../../tests/files/fixtures/format-1/database.json";
import evening from "../../../../tests/files/fixtures/format-1/evening/database.json";
import { abortFromWrite, openTab, stored } from "../../testing/tabs";

async function layout1(stores: object): Promise<void> {
  const database = await openDB("pyrules-library", 1, {
    upgrade(database) {
      for (const [name, rows] of Object.entries(stores)) {
        const store = database.createObjectStore(name);
        for (const [key, value] of rows) store.put(value, key);
      }
    },
  });
  database.close();
}

type Old = [string, { character: object; done: string[]; undone: string[]; changed: number }][];

test.each([first, evening])(
  "every character keeps its data, its date and its history",
  async (old) => {
    await layout1(old);
    const tab = await openTab({ up: false });
    for (const [id, { character, done, undone }] of old.characters as unknown as Old) {
      const { data, history, version } = await tab.store.open(`character/${id}`);
      expect(data.value).toEqual(character);
      expect(history.value).toMatchObject({
        done: { length: done.length },
        undone: { length: undone.length },
      });
      expect(version.value.changed).toBe(new Map(old.cards as unknown as Old).get(id)?.changed);
    }
  },
);

test("records become documents, a game is stored once, and waiting actions keep their order", async () => {
  await layout1(evening);
  const tab = await openTab({ up: false });
  const cards = await tab.listCards();
  expect(
    cards.map(({ kind, name, binned }) => `${kind} ${name}${binned ? " (bin)" : ""}`).sort(),
  ).toEqual([
    "campaign The Sält Road",
    "character Ivo",
    "character Juno Marsh",
    "character Mara Thorne",
    "character Tam (bin)",
    "game Fate Accelerated",
    "party The party",
  ]);
  expect(await stored()).toMatchObject({
    gameFiles: { length: 2 }, // The imported game, and the campaign that members hold.
    queue: [{ path: "vitality" }, { path: "might" }, { do: "move" }].map((action) => ({
      value: { action },
    })),
  });
});

test("undoing an old change to a campaign reaches its members too", async () => {
  await layout1(evening);
  const tab = await openTab({ up: false });
  const cards = await tab.listCards();
  const keyOf = (name: string) => cards.find((card) => card.name === name)?.key ?? "";
  const [campaign, ivo] = [
    await tab.store.open(keyOf("The Sält Road")),
    await tab.store.open(keyOf("Ivo")),
  ];
  expect(ivo.supplied.value).toBe(ivo.data.value);
  tab.start();
  await tab.store.undo(campaign.key);
  expect(ivo.supplied.value).toMatchObject({ $latest: { campaign: campaign.data.value } });
});

test.each([1, 5, 12, 20])(
  "a migration cut off at write %i leaves the old library whole",
  async (nth) => {
    await layout1(evening);
    const before = await stored();
    abortFromWrite(nth);
    await expect((await openTab()).store.open("character/ivo")).rejects.toThrow();
    vi.restoreAllMocks();
    expect(await stored()).toEqual(before);
    expect(await (await openTab({ up: false })).listCards()).toHaveLength(7);
  },
);

test("a damaged record stops no other, and can still be exported", async () => {
  await layout1({ ...evening, characters: [["bad", "\0scrambled"], ...evening.characters] });
  const tab = await openTab({ up: false });
  expect(await tab.listCards("character")).toHaveLength(5);
  expect(await tab.rawData("character/bad")).toMatchObject({ record: "\0scrambled" });
});
