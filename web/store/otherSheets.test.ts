import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openTab, type Tab } from "./testing/tabs";

interface Sheet {
  name: string;
  values: { count: number };
  sheets?: { crew: Sheet };
  $latest?: { sheets: { crew: Sheet } };
}

interface Request {
  character: Sheet;
  action: { do: "adjust"; on?: "crew" };
  documents: Record<string, Sheet>;
  pairs: unknown[];
  text: string;
}

const CREW = "character/gulls";
const MEMBERS = ["character/ann", "character/bo"] as const;
const RULES = { format: 3, game: "tally" };

function followed({ $latest, ...sheet }: Sheet): Sheet {
  return $latest ? { ...sheet, sheets: $latest.sheets } : sheet;
}

const raised = (sheet: Sheet) => ({ ...sheet, values: { count: sheet.values.count + 1 } });

/** Its one action raises the sheet's own count, or that of its crew. */
function python(op: string, { character, action, documents, pairs, text }: Request): unknown {
  if (op === "files.meet") return pairs.map(() => ({ problems: [] }));
  if (op === "files.read") return { copies: JSON.parse(text).documents, games: {}, problems: [] };
  if (op === "references.catch_up") {
    const all = Object.entries(documents).map(([key, each]) => [key, followed(each)]);
    return { label: "Followed", documents: Object.fromEntries(all) };
  }
  let sheet = followed(character);
  if (action?.on) sheet = { ...sheet, sheets: { crew: raised(sheet.sheets?.crew as Sheet) } };
  else if (action) sheet = raised(sheet);
  const game = { key: "tally", layouts: {}, fields: {} };
  return { character: sheet, game, view: { cells: {} }, step: { label: "Raised", notes: [] } };
}

async function tabWithCrew(): Promise<Tab> {
  const tab = await openTab({ python });
  const crew = { id: "gulls", sheet_kind: "crew", name: "Gulls", values: { count: 0 } };
  const member = { ...RULES, values: { count: 0 }, sheets: { crew } };
  await tab.addCopies([
    { kind: "character", id: "gulls", data: { ...RULES, ...crew } },
    { kind: "character", id: "ann", data: { ...member, name: "Ann" } },
    { kind: "character", id: "bo", data: { ...member, name: "Bo" } },
  ]);
  return tab;
}

/** The crew's count as each member would show it. */
async function countsSeen(tab: Tab): Promise<unknown[]> {
  await tab.store.sync();
  const members = await Promise.all(MEMBERS.map((key) => tab.store.open<Sheet>(key)));
  return members.map(({ supplied }) => followed(supplied.value as Sheet).sheets?.crew.values.count);
}

const drawHeat = (tab: Tab, member: string) => tab.act({ do: "adjust", on: "crew" }, member);

test.each([1, 2, 3])("every change to a crew counts once, for all members (%i)", async (seed) => {
  const tabs: [Tab, Tab] = [await tabWithCrew(), await openTab({ python })];
  const move = fc.tuple(
    fc.constantFrom("member", "twice", "both tabs", "crew", "undo", "own", "bin", "reload"),
    fc.constantFrom(0 as const, 1 as const),
    fc.constantFrom(...MEMBERS),
  );
  let count = 0;
  for (const [what, index, member] of fc.sample(move, { seed, numRuns: 30 })) {
    const tab = tabs[index];
    if (what === "member") await drawHeat(tab, member);
    if (what === "twice") await Promise.all([drawHeat(tab, member), drawHeat(tab, member)]);
    if (what === "both tabs") {
      await Promise.all([drawHeat(tabs[0], MEMBERS[0]), drawHeat(tabs[1], MEMBERS[1])]);
    }
    if (what === "crew") await tab.act({ do: "adjust" }, CREW);
    if (what === "undo" || what === "own") {
      await (what === "own" ? tab.act({ do: "adjust" }, member) : drawHeat(tab, member));
      await tab.store.undo(member);
    }
    if (what === "bin") await tab.setBinned([CREW], index === 0);
    if (what === "reload") tabs[index] = await openTab({ python });
    count += { member: 1, crew: 1, twice: 2, "both tabs": 2 }[what as string] ?? 0;

    for (const each of tabs) await each.store.settled();
    for (const each of tabs) {
      expect(await countsSeen(each), what).toEqual([count, count]);
      expect((await each.data(CREW))?.values.count, what).toBe(count);
    }
  }
});

test("members keep a deleted crew as it last was, and share it again when one changes it", async () => {
  const tab = await tabWithCrew();
  await tab.act({ do: "adjust" }, CREW);
  await tab.erase([CREW]);
  expect(await countsSeen(tab)).toEqual([1, 1]);
  await drawHeat(tab, MEMBERS[0]);
  expect(await countsSeen(tab)).toEqual([2, 2]);
});

test("a member who is behind its crew still follows once a backup is restored elsewhere", async () => {
  const tab = await tabWithCrew();
  await drawHeat(tab, MEMBERS[0]);
  const { copies } = await tab.readCopies((await tab.makeBackup()).text.join(""));
  vi.stubGlobal("indexedDB", new IDBFactory());
  const other = await openTab({ python });
  await other.addCopies(copies);
  expect(await countsSeen(other)).toEqual([1, 1]);
});

test("an action on a companion's seat starts from its latest version, and changes that", async () => {
  const tab = await tabWithCrew();
  await tab.act({ do: "adjust" }, CREW);
  const seat = await tab.openSheet(MEMBERS[0], { at: ["sheets", "crew"] });
  await seat?.act({ do: "adjust", path: "count", by: 1 });
  expect(seat?.character.value).toMatchObject({ ...RULES, name: "Gulls", values: { count: 2 } });
  expect(await countsSeen(tab)).toEqual([2, 2]);
  expect((await tab.data(MEMBERS[0]))?.sheets?.crew).not.toHaveProperty("game");
  await tab.store.undo(MEMBERS[0]);
  expect(await countsSeen(tab)).toEqual([1, 1]);
});
