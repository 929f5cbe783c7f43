import { expect, test } from "vitest";
import { applyPatches, fits, patchesBetween } from "../../engine/patches";
import { fillDisk, KEY, MARA, openTab, stored, tabWithMara } from "../testing/tabs";

const IVO = "character/ivo";
const set = (path: string, value: string) => ({ do: "set", path, value });

async function changedTogether() {
  const tab = await tabWithMara();
  await tab.addCopies([{ kind: "character", id: "ivo", data: { ...MARA, name: "Ivo" } }]);
  await tab.store.change("party.act", {} as never, [KEY, IVO]);
  const reloaded = await openTab();
  const counts = async () => [
    (await reloaded.data(KEY))?.values.count,
    (await reloaded.data(IVO))?.values.count,
  ];
  return { ...reloaded, counts };
}

test("after a reload, a change to several is undone from any and redone from any", async () => {
  const { store, counts } = await changedTogether();
  await store.undo(IVO);
  expect(await counts()).toEqual([0, 0]);
  await store.redo(KEY);
  expect(await counts()).toEqual([100, 100]);
});

test("undo keeps a later change to something else, and is refused over a conflicting one", async () => {
  const { store, counts, act, data } = await changedTogether();
  await act(set("notes", "Later"), IVO);
  await act({ do: "adjust", by: 1 }, IVO);
  await expect(store.undo(KEY)).rejects.toThrow("Ivo has been changed since");
  expect(await counts()).toEqual([100, 101]);
  await store.undo(IVO);
  await store.undo(KEY);
  expect([await counts(), (await data(IVO))?.notes]).toEqual([[0, 0], "Later"]);
});

test("undo is refused over a value that was changed and changed back", async () => {
  const { store, counts, act } = await changedTogether();
  await act({ do: "adjust", by: 1 }, IVO);
  await act({ do: "adjust", by: -1 }, IVO);
  await expect(store.undo(KEY)).rejects.toThrow("Ivo has been changed since");
  for (let step = 0; step < 3; step++) await store.undo(IVO);
  expect(await counts()).toEqual([0, 0]);
});

test("a sheet's part in a change to several names them all", async () => {
  const sheet = await (await changedTogether()).openSheet(IVO);
  expect(sheet?.history.value.done.at(-1)?.label).toBe("Set to 100 (Mara and Ivo)");
});

test("an undo that waits for room undoes what it meant, not another tab's later edit", async () => {
  const [one, other] = [await tabWithMara(), await openTab()];
  await one.act({ do: "adjust", by: 5 });
  const makeRoom = fillDisk();
  await one.store.undo(KEY);
  makeRoom();
  await other.act(set("notes", "Later"));
  await one.store.sync();
  expect(await (await openTab()).data()).toMatchObject({ values: { count: 0 }, notes: "Later" });
});

test("two tabs that undo the entry that both show undo one entry", async () => {
  const one = await tabWithMara();
  await one.act({ do: "adjust", by: 1 });
  await one.act({ do: "adjust", by: 10 });
  const other = await openTab();
  await other.data();
  await one.store.undo(KEY);
  await other.store.undo(KEY);
  expect((await other.data())?.values.count).toBe(1);
});

test("undo and redo count the jobs that still wait for Python, and a run of typing as one", async () => {
  await (await tabWithMara()).act({ do: "adjust", by: 1 });
  const tab = await openTab({ up: false });
  const sheet = await tab.openSheet(KEY);
  tab.act({ do: "adjust", by: 10 });
  for (const name of ["Maral", "Marali"]) sheet?.act(set("name", name) as never);
  for (const way of ["undo", "undo", "undo", "redo"] as const) sheet?.[way]();
  tab.start();
  await tab.store.settled();
  expect(await tab.data()).toMatchObject({ name: "Mara", values: { count: 1 } });
});

test("tags and the bin are undone and redone, after a reload too, and leave the lineage", async () => {
  const tab = await tabWithMara();
  const { lineage } = (await tab.store.open(KEY)).copy();
  await tab.setTag([KEY], "Friday", true);
  await tab.setBinned([KEY], true);
  const { store, listCards } = await openTab();
  const filed = async () => (await listCards()).map(({ tags, binned }) => [tags, Boolean(binned)]);
  await store.undo(KEY);
  expect(await filed()).toEqual([[["Friday"], false]]);
  await store.undo(KEY);
  expect(await filed()).toEqual([[undefined, false]]);
  await store.redo(KEY);
  expect(await filed()).toEqual([[["Friday"], false]]);
  expect((await store.open(KEY)).copy().lineage).toEqual(lineage);
});

test("one undo takes back the data, tags and bin that one change brought", async () => {
  const tab = await tabWithMara();
  await tab.setTag([KEY], "Later", true);
  await tab.store.write("Restored", { [KEY]: { ...MARA, name: "Old" } }, [], {
    [KEY]: { binned: 1 },
  });
  expect(await tab.listCards()).toMatchObject([{ name: "Old", binned: 1 }]);
  await tab.store.undo(KEY);
  const [card] = await tab.listCards();
  expect([card?.name, card?.tags, card?.binned]).toEqual(["Mara", ["Later"], undefined]);
});

test("undo brings back no document that was deleted for good", async () => {
  const { store, counts, setBinned, erase } = await changedTogether();
  await setBinned([IVO], true);
  await erase([IVO]);
  await store.undo(KEY);
  expect(await counts()).toEqual([0, undefined]);
});

test("history grows by the change, and stops at 200 entries", async () => {
  const tab = await tabWithMara();
  const notes = "Once upon a time. ".repeat(5000);
  await tab.act(set("notes", notes));
  for (let edit = 0; edit < 201; edit++) await tab.act(set("notes", `${notes}${edit}`));
  const { entries } = await stored();
  expect(entries).toHaveLength(200);
  expect(JSON.stringify(entries).length).toBeLessThan(notes.length);
});

test("a run of typing is one entry", async () => {
  const tab = await tabWithMara();
  const sheet = await tab.openSheet(KEY);
  for (const name of ["Maral", "Marali", "Maralin"]) await sheet?.act(set("name", name) as never);
  expect((await stored()).entries).toHaveLength(1);
  await sheet?.undo();
  expect(sheet?.character.value.name).toBe("Mara");
});

test("patches lead from any data to any other and back, with its keys in order", () => {
  let seed = 1;
  const pick = (count: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const text = () =>
    Array.from({ length: 3 }, () => ["a", "🐺", "b"][pick(3)]?.repeat(40)).join("");
  const any = (depth: number): unknown => {
    if (!depth || !pick(4)) return [text(), pick(3), null, [pick(2)], ""][pick(5)];
    const keys = Array.from({ length: pick(4) }, () => ["x", "y", "z", "__proto__"][pick(4)]);
    return Object.fromEntries(keys.map((key) => [key, any(depth - 1)]));
  };
  for (let round = 0; round < 2000; round++) {
    const [before, after] = [{ values: any(3) }, { values: any(3) }];
    const patches = structuredClone(patchesBetween(before, after));
    expect(fits(before, patches, "redo") && fits(after, patches, "undo")).toBe(true);
    expect(JSON.stringify(applyPatches(before, patches, "redo"))).toBe(JSON.stringify(after));
    expect(JSON.stringify(applyPatches(after, patches, "undo"))).toBe(JSON.stringify(before));
  }
});
