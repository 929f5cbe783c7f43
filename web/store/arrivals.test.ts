import { expect, test } from "vitest";
import type { Copy, TakeRequest } from "../generated/protocol";
import { KEY, MARA, openTab } from "./testing/tabs";

/** It merges by adding their count to mine, and finds a clash where that would be 13. */
function python(op: string, request: never): unknown {
  if (op === "files.meet") {
    const { pairs } = request as { pairs: { copy: Copy; mine?: Copy }[] };
    const relation = (mine?: Copy) => (mine ? "diverged" : "new");
    return pairs.map(({ copy, mine }) => ({ ...copy, relation: relation(mine), problems: [] }));
  }
  const { copy, mine, choice, shared } = request as TakeRequest;
  const countOf = (side?: Copy) => (side?.data as unknown as typeof MARA | undefined)?.values.count;
  const own = choice === "merge" ? (countOf(mine) ?? 0) - (countOf(shared[0]) ?? 0) : 0;
  const count = own + (countOf(copy) ?? 0);
  if (count === 13) return { documents: {}, label: "", unanswered: true };
  const data = { ...copy.data, values: { count } };
  return { documents: { [`${copy.kind}/${copy.id}`]: data }, label: "Merged" };
}

function counted(count: number, lineage: Copy["lineage"], kind = "character", id = "mara"): Copy {
  return { kind, id, data: { ...MARA, values: { count } }, lineage };
}

async function libraryWith(...copies: Copy[]) {
  const tab = await openTab({ python });
  const flow = await import("./arrivals");
  await tab.addCopies(copies);
  const arrive = (...copies: Copy[]) => flow.meet({ copies, source: "file" });
  const edit = (count: number) => tab.store.write("Edit", { [KEY]: counted(count, {}).data });
  const count = async (key = KEY) => (await tab.data(key))?.values.count;
  return { ...tab, ...flow, arrive, edit, count };
}

test("a merge is made at the tap, against the version that arrived earlier", async () => {
  const tab = await libraryWith(counted(1, { pc: 1 }));
  const arrivals = await tab.arrive(counted(11, { pc: 2 }));
  await tab.edit(101);
  await tab.decide(arrivals.map((arrival) => ({ arrival, choice: "merge" })));
  expect(await tab.count()).toBe(111);
});

test("a version that changed after it was shown is not replaced", async () => {
  const tab = await libraryWith(counted(1, { pc: 1 }));
  const arrivals = await tab.arrive(counted(2, { pc: 2 }));
  await tab.edit(5);
  const outcome = await tab.decide(arrivals.map((arrival) => ({ arrival, choice: "theirs" })));
  expect([outcome.undecided, outcome.undo, await tab.count()]).toEqual([arrivals, undefined, 5]);
});

test("several merge in one step of Undo, and one that clashes is given back", async () => {
  const ids = ["ann", "bob", "cy"];
  const tab = await libraryWith(...ids.map((id) => counted(0, { pc: 1 }, "character", id)));
  const theirs = ids.map((id, index) => counted(12 + index, { pc: 2 }, "character", id));
  const arrivals = await tab.arrive(...theirs);
  const { undecided, undo } = await tab.decide(
    arrivals.map((arrival) => ({ arrival, choice: "merge" })),
  );
  const counts = () => Promise.all(ids.map((id) => tab.count(`character/${id}`)));
  expect([undecided, await counts()]).toEqual([[arrivals[1]], [12, 0, 14]]);
  await tab.store.undoEntry(undo?.key ?? "", undo?.entry ?? "");
  expect(await counts()).toEqual([0, 0, 0]);
});

test.each(["character", "campaign", "party"])(
  "after Keep mine, my %s descends from theirs",
  async (kind) => {
    const tab = await libraryWith(counted(1, { pc: 2 }, kind));
    const arrivals = await tab.arrive(counted(2, { pc: 1, phone: 3 }, kind));
    await tab.decide(arrivals.map((arrival) => ({ arrival, choice: "mine" })));
    const { data, lineage } = (await tab.store.open(`${kind}/mara`)).copy();
    expect([data.values, lineage]).toMatchObject([{ count: 1 }, { pc: 2, phone: 3 }]);
  },
);

test("Keep both gives each copy a name of its own", async () => {
  const tab = await libraryWith(counted(1, { pc: 2 }));
  const arrivals = await tab.arrive(counted(2, { phone: 1 }), counted(3, { tablet: 1 }));
  await tab.decide(arrivals.map((arrival) => ({ arrival, choice: "both" })));
  const names = (await tab.listCards()).map(({ name }) => name);
  expect(names.sort()).toEqual(["Mara", "Mara (copy 2)", "Mara (copy)"]);
});

test("a link's character that was deleted for good is added again", async () => {
  const tab = await libraryWith(counted(1, { pc: 1 }));
  await tab.setBinned([KEY], true);
  await tab.erase([KEY]);
  const copy = counted(7, { pc: 2 });
  expect(await tab.arrive(copy)).toMatchObject([{ relation: "new" }]);
  await tab.store.keep(tab.store.openProvisional(KEY, copy.data, copy));
  expect([tab.anythingUnsaved.value, await tab.readAll(await tab.listCards())]).toEqual([
    false,
    [copy.data],
  ]);
});
