import { expect, test } from "vitest";
import { KEY, MARA, openTab, stored, tabWithMara } from "../testing/tabs";
import { fits, patched, patchesBetween } from "./patches";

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
    expect(JSON.stringify(patched(before, patches, "redo"))).toBe(JSON.stringify(after));
    expect(JSON.stringify(patched(after, patches, "undo"))).toBe(JSON.stringify(before));
  }
});
