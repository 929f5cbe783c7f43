import { expect, test, vi } from "vitest";
import { eventually } from "../testing/mortalPage";
import { abortFromWrite, fillDisk, KEY, MARA, openTab, stored, tabWithMara } from "../testing/tabs";

const add = (by: number) => ({ do: "adjust", by });
const times = (by: number) => ({ do: "times", by });

async function count(key = KEY) {
  return (await (await openTab()).data(key))?.values.count;
}

/** Actions that a tab took, and stored, before it was closed with Python still loading. */
async function leaveWaiting(...actions: object[]) {
  const closed = await openTab({ up: false });
  for (const action of actions) closed.act(action);
  await eventually(() => expect(closed.store.writing.value).toBe(false));
}

test("waiting actions are done in the order made, even if the clock was set back", async () => {
  await tabWithMara();
  const now = vi.spyOn(Date, "now");
  const closed = await openTab({ up: false });
  for (const [index, action] of [add(2), times(10), add(3)].entries()) {
    now.mockReturnValue(9_000_000 - index * 1_000_000);
    closed.act(action);
  }
  now.mockRestore();
  await eventually(() => expect(closed.store.writing.value).toBe(false));
  await (await openTab()).store.settled();
  expect(await count()).toBe(23);
});

test("two tabs that find the same waiting actions do each once", async () => {
  await tabWithMara();
  await leaveWaiting(add(2), times(10), add(3));
  const tabs = [await openTab(), await openTab()];
  await Promise.all(tabs.map(({ store }) => store.settled()));
  expect(await count()).toBe(23);
  expect(await stored()).toMatchObject({ queue: [], entries: { length: 3 } });
});

test("an action goes behind those that another tab left waiting", async () => {
  const tab = await tabWithMara();
  await leaveWaiting(add(2));
  await tab.act(times(10));
  expect(await count()).toBe(20);
});

test("a tab that fell behind does its action again on the newer document", async () => {
  const [one, other] = [await tabWithMara(), await openTab()];
  await one.act(add(1));
  await other.act(add(2));
  await one.act(times(10));
  expect(await count()).toBe(30);
});

test("a refusal changes nothing and holds up nothing, and one left over is told later", async () => {
  const tab = await tabWithMara();
  await expect(tab.act({ do: "fly" })).rejects.toThrow("no such action");
  await leaveWaiting({ do: "fly" }, add(1));
  await tab.store.settled();
  expect((await tab.store.open(KEY)).refusals.value).toEqual(["There is no such action."]);
  expect(await count()).toBe(1);
});

test("with a full disk the work goes on, is in a backup, and is stored once there is room", async () => {
  const tab = await tabWithMara();
  const full = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(full);
  await tab.act(add(2));
  vi.spyOn(IDBObjectStore.prototype, "add").mockImplementation(full);
  await tab.act(times(10));
  expect(tab.store.failure.value).toContain("storage is full");
  expect(tab.anythingUnsaved.value).toBe(true);
  const backup = JSON.parse((await tab.makeBackup()).text.join(""));
  expect(backup.documents[0].data.values).toEqual({ count: 20 });

  vi.restoreAllMocks();
  await tab.store.sync();
  expect([await count(), tab.anythingUnsaved.value]).toEqual([20, false]);
  expect((await stored()).queue).toEqual([]);
});

test.each([1, 2, 3, 4, 5])(
  "a kill at write %i of a change to two leaves both or neither",
  async (nth) => {
    const tab = await tabWithMara();
    await tab.addCopies([{ kind: "character", id: "ivo", data: { ...MARA } }]);
    abortFromWrite(nth);
    await tab.store.change("party.act", {} as never, [KEY, "character/ivo"]);
    vi.restoreAllMocks();
    expect([await count(), await count("character/ivo")]).toEqual([0, 0]);

    await (await openTab()).store.settled();
    expect([await count(), await count("character/ivo")]).toEqual([100, 100]);
    expect((await stored()).entries).toHaveLength(1);
  },
);

test("a tab learns that its document was deleted for good, and stores it no more", async () => {
  const [tab, other] = [await tabWithMara(), await openTab()];
  const document = await tab.store.open(KEY);
  await other.setBinned([KEY], true);
  await other.erase([KEY]);
  await expect(tab.act(add(1))).rejects.toThrow("deleted");
  expect(document.erased.value).toEqual(MARA);
  expect(await other.listCards()).toEqual([]);
});

test("a stored view is made known to Python before the first tap, and only once", async () => {
  await (await tabWithMara()).act(add(1));
  const tab = await openTab();
  const call = vi.spyOn(tab.engine, "call");
  const sheet = await tab.openSheet(KEY);
  await sheet?.views.prepare();
  await sheet?.views.prepare();
  await tab.act(add(1));
  const [load, act] = call.mock.calls.map(([, request]) => request as Record<string, string>);
  expect(call.mock.calls.map(([op]) => op)).toEqual(["sheet.load", "sheet.act"]);
  expect(act?.known_view).toBe(load?.new_view);
});

test("nothing is being written only once the view of the last tap is stored", async () => {
  const tab = await tabWithMara();
  await tab.act(add(7));
  expect(tab.store.writing.value).toBe(true);
  await eventually(() => expect(tab.store.writing.value).toBe(false));
  const sheet = await (await openTab({ up: false })).openSheet(KEY);
  expect([sheet?.view.value.cells.count?.text, sheet?.stale.value]).toEqual(["7", false]);
});

test("with room for a change but not its view, nothing is amiss and the old view is pending", async () => {
  const tab = await tabWithMara();
  const { trouble } = await import("../database/connection");
  await tab.act(add(1));
  await eventually(() => expect(tab.store.writing.value).toBe(false));
  fillDisk("sheetViews");
  await tab.act(add(1));
  await eventually(() => expect(tab.store.writing.value).toBe(false));
  expect([await count(), trouble.value, tab.anythingUnsaved.value]).toEqual([2, undefined, false]);
  const sheet = await (await openTab({ up: false })).openSheet(KEY);
  expect([sheet?.view.value.cells.count?.text, sheet?.stale.value]).toEqual(["1", true]);
});

test("no view is left of a document that was deleted for good just after its save", async () => {
  const tab = await tabWithMara();
  const { LibraryStorage } = await import("../database/storage");
  const other = await openTab();
  const { saveViews } = LibraryStorage.prototype;
  vi.spyOn(LibraryStorage.prototype, "saveViews").mockImplementationOnce(async (documents) => {
    await other.setBinned([KEY], true);
    await other.erase([KEY]);
    await saveViews(documents);
  });
  await tab.act(add(1));
  await eventually(() => expect(tab.store.writing.value).toBe(false));
  expect(await stored()).toMatchObject({ cards: [], sheetViews: [] });
});

test("a summary is not stored, and a page that shows the whole sheet completes it", async () => {
  const tab = await tabWithMara();
  const seat = await tab.openSheet(KEY, { summaryOnly: true });
  await tab.store.sync();
  expect([seat?.stale.value, (await stored()).sheetViews]).toEqual([false, []]);
  await tab.openSheet(KEY);
  expect(seat?.views.drawn.value?.summaryOnly).toBeUndefined();
  await vi.waitFor(async () => expect((await stored()).sheetViews).toHaveLength(1));
});

test("text that was typed over a value outside the summary is not merged with a blank", async () => {
  const tab = await tabWithMara();
  const { call } = tab.engine;
  vi.spyOn(tab.engine, "call").mockImplementation(async (op, request) => {
    const reply = await call(op, request);
    const view = { cells: { motto: { typed: "Onward" } } };
    return op === "sheet.load" ? { ...(reply as object), view } : reply;
  });
  const seat = await tab.openSheet(KEY, { summaryOnly: true });
  await seat?.act({ do: "set", path: "motto", value: "Onward!" }, "Onward");
  expect(await tab.data()).toMatchObject({ motto: "Onward!" });
});

test("the rest of a summary, if it comes late, doesn't replace that of a later tap", async () => {
  const tab = await tabWithMara();
  const seat = await tab.openSheet(KEY, { summaryOnly: true });
  const { call } = tab.engine;
  vi.spyOn(tab.engine, "call").mockImplementationOnce(async (op, request) => {
    await tab.act(add(1));
    return call(op, request);
  });
  await seat?.views.complete();
  expect([seat?.view.value.cells.count?.text, seat?.stale.value]).toEqual(["1", false]);
});

test.each([0, 1])("a job that a full disk refused comes before tab %i's later one", async (by) => {
  const tabs = [await tabWithMara(), await openTab()];
  const makeRoom = fillDisk();
  await tabs[0]?.act(add(2));
  makeRoom();
  await tabs[by]?.act(times(10));
  await tabs[0]?.store.sync();
  expect([await count(), tabs[0]?.anythingUnsaved.value]).toEqual([20, false]);
});

test("a job that a full disk refused outlives its tab", async () => {
  const tab = await tabWithMara();
  const makeRoom = fillDisk();
  await tab.act(add(2));
  makeRoom();
  await (await openTab()).store.settled();
  expect(await count()).toBe(2);
});

test("a tab's jobs keep their order where localStorage is full too", async () => {
  const tab = await tabWithMara();
  vi.spyOn(localStorage, "setItem").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });
  const makeRoom = fillDisk();
  await tab.act(add(2));
  makeRoom();
  await (await openTab()).act({ do: "set", path: "notes", value: "Meanwhile" });
  await tab.act(times(10));
  expect(await (await openTab()).data()).toMatchObject({
    notes: "Meanwhile",
    values: { count: 20 },
  });
});

test("a task with an id is done once, however often and in whichever tab it comes", async () => {
  const tabs = [await tabWithMara(), await openTab()];
  const task = { do: "act", at: [], action: add(1) } as never;
  const everywhere = () =>
    Promise.all([...tabs, ...tabs].map(({ store }) => store.enqueueOnce(task, [KEY], "hit")));
  await everywhere();
  await everywhere();
  expect([await count(), (await stored()).queue]).toEqual([1, []]);
});

test("a document that was deleted for good can be added again by its first change", async () => {
  const tab = await tabWithMara();
  await tab.setBinned([KEY], true);
  await tab.erase([KEY]);
  const later = await openTab();
  later.store.openProvisional(KEY, MARA);
  await later.act(add(1));
  expect([await count(), later.store.failure.value]).toEqual([1, undefined]);
});

test("what is typed over a text keeps what another tab has added to it", async () => {
  const [one, other] = [await tabWithMara(), await openTab()];
  const [mine, theirs] = [await one.openSheet(KEY), await other.openSheet(KEY)];
  await theirs?.act({ do: "set", path: "name", value: "Mara Vey" }, "Mara");
  await mine?.act({ do: "set", path: "name", value: "Mara!" }, "Mara");
  expect(mine?.character.value.name).toBe("Mara Vey+!");
  await mine?.undo();
  expect(mine?.character.value.name).toBe("Mara Vey");
});

test("two tabs that type in one draft at once both keep their text", async () => {
  const tabs = [await openTab(), await openTab()];
  await tabs[0]?.addCopies([{ kind: "draft", id: "game", data: { files: { main: "a" } } }]);
  const typed = (text: string) => [{ at: ["files", "main"], text, over: "a" }];
  await Promise.all(
    tabs.map(({ store }, at) => store.type("Edit", "draft/game", typed(`a${at}`), "main")),
  );
  expect(await (await openTab()).data("draft/game")).toEqual({ files: { main: "a0+1" } });
});
