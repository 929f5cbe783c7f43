import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../generated/limits";
import { fillDisk, KEY, MARA, openTab, stored, tabWithMara } from "./testing/tabs";

const game = (version: string) => ({ title: "Large", version, text: "x".repeat(300_000) });

test("1,000 characters of a 300 KB game store it once, and so does their backup", async () => {
  const tab = await openTab();
  const data = { ...MARA, game_file: game("1") };
  await tab.addCopies(
    Array.from({ length: 1000 }, (_, id) => ({ kind: "character", id: `${id}`, data })),
  );
  // Python gives back an equal game, not the same object.
  await tab.act({ do: "adjust", by: 1 }, "character/7");
  expect(JSON.stringify(await stored()).length).toBeLessThan(1_000_000);
  expect((await tab.makeBackup()).text.join("").length).toBeLessThan(1_000_000);
  expect((await (await openTab()).data("character/999"))?.game_file).toEqual(game("1"));
});

test("a game stays for as long as a document or its history needs it", async () => {
  const tab = await openTab();
  await tab.addCopies([{ kind: "character", id: "mara", data: { ...MARA, game_file: game("1") } }]);
  await tab.store.write("Updated", { [KEY]: { ...MARA, game_file: game("2") } });
  await tab.sweep();
  const reloaded = await openTab();
  await reloaded.store.undo(KEY);
  expect((await reloaded.data())?.game_file).toEqual(game("1"));
  await reloaded.setBinned([KEY], true);
  await reloaded.erase([KEY]);
  expect(await stored()).toMatchObject({ gameFiles: [], entries: [], cards: [], sheetViews: [] });
});

test("a change made while a backup is being saved is not counted as backed up", async () => {
  const tab = await tabWithMara();
  await tab.addCopies([{ kind: "character", id: "ivo", data: { ...MARA } }]);
  const backup = await tab.makeBackup();
  await tab.act({ do: "adjust", by: 1 });
  await backup.confirm();
  const cards = await tab.listCards();
  expect(Object.fromEntries(cards.map((card) => [card.id, card.backedUp]))).toEqual({
    mara: false,
    ivo: true,
  });
});

test("each change and each undo advances the lineage, and a copy that is taken brings its own", async () => {
  const tab = await tabWithMara();
  const document = await tab.store.open(KEY);
  await tab.act({ do: "adjust", by: 1 });
  await tab.store.undo(KEY);
  const [[author, changes]] = Object.entries(document.copy().lineage ?? {}) as [[string, number]];
  expect(changes).toBe(3);

  const theirs = { ...document.copy(), data: { ...MARA, name: "Theirs" }, lineage: { phone: 4 } };
  await tab.store.write("", {}, [theirs]);
  expect(document.copy().lineage).toEqual({ [author]: 4, phone: 4 });
  await tab.store.write("Took", { [KEY]: theirs.data }, [theirs]);
  expect(document.copy()).toEqual(theirs);
});

test("a batch for Python has one set of house rules at most", async () => {
  const { batches } = await openTab();
  const under = (id: string, rule?: number) => ({
    kind: "character",
    id,
    data: { ...MARA, campaign: rule && { house_rules: { rule } } },
  });
  const found = batches([under("a", 1), under("plain"), under("b", 1), under("c", 2)]);
  expect(found.map((batch) => batch.map(({ id }) => id))).toEqual([["a", "plain", "b"], ["c"]]);
});

test("a backup past the limit on files is read in parts, which share their game", async () => {
  const tab = await openTab();
  const data = { ...MARA, notes: "x".repeat(100_000), game_file: game("1") };
  const copies = Array.from({ length: 330 }, (_, id) => ({ kind: "character", id: `${id}`, data }));
  await tab.addCopies(copies);
  const file = new File((await tab.makeBackup()).text, "backup.json");
  expect(file.size).toBeGreaterThan(MAX_FILE_BYTES);
  const found = await tab.readCopies(file);
  expect(found.copies).toHaveLength(330);
  expect([...new Set(found.copies.map(({ data }) => data.game_file))]).toEqual([game("1")]);
});

test("tags and the bin work on a full disk, outlive their tab, and come before later ones", async () => {
  const tab = await tabWithMara();
  const freeDisk = fillDisk();
  await tab.setTag([KEY], "Friday", true);
  await tab.setTag([KEY], "Bold", true);
  await tab.setBinned([KEY], true);
  const filed = { tags: ["Friday", "Bold"], binned: expect.any(Number) };
  expect(await tab.listCards()).toMatchObject([filed]);

  freeDisk();
  const later = await openTab();
  await later.setTag([KEY], "Friday", false);
  expect((await stored()).cards).toMatchObject([{ ...filed, tags: ["Bold"] }]);
});
