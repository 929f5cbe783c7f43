import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { KEY, MARA, openTab, stored } from "./testing/tabs";

type Tab = Awaited<ReturnType<typeof openTab>>;
type Held = ReturnType<typeof held>;
type Member = { campaign: Held; $latest?: { campaign: Held } };

const CAMPAIGN = "campaign/road";
const STRANGER = "character/stranger";

function held(formula: string) {
  const house_rules = { haul: { label: "Mules", overlay: { rules: { haul: { formula } } } } };
  return { id: "road", name: "The Road", house_rules };
}

const campaign = (formula: string) => ({ kind: "campaign", game: "tally", ...held(formula) });
const formulaOf = ({ house_rules }: Held) => house_rules.haul.overlay.rules.haul.formula;

/** Mara and Ivo play by the library's version, and the stranger by one that it never had. */
async function tabWithCampaign() {
  const tab = await openTab();
  const members = Object.entries({ mara: "first", ivo: "first", stranger: "elsewhere" });
  await tab.addCopies([
    { kind: "campaign", id: "road", data: campaign("first") },
    ...members.map(([id, formula]) => ({
      kind: "character",
      id,
      data: { ...MARA, campaign: held(formula) },
    })),
  ]);
  return tab;
}

/** The formula that Python would play this character by. */
async function playedBy(tab: Tab, key = KEY): Promise<string> {
  const member = (await tab.store.open<Member>(key)).supplied.value as Member;
  return formulaOf(member.$latest?.campaign ?? member.campaign);
}

const edit = (tab: Tab, formula: string) =>
  tab.store.write("Edit", { [CAMPAIGN]: campaign(formula) });

test("the version that members hold is stored once", async () => {
  await tabWithCampaign();
  const copies = JSON.stringify(await stored()).match(/"first"/g);
  expect(copies).toHaveLength(2); // The campaign's own document, and what both members refer to.
});

test("a change to the campaign redraws a member in another tab, and doesn't write it", async () => {
  const [gm, player] = [await tabWithCampaign(), await openTab()];
  const sheet = await player.openSheet(KEY);
  const before = sheet?.document.version.value;
  await edit(gm, "second");
  await player.store.sync([CAMPAIGN]);
  expect(sheet?.views.drawn.value?.source).toMatchObject({ $latest: { campaign: held("second") } });
  expect(sheet?.stale.value).toBe(false);
  expect(sheet?.document.version.value).toEqual(before);
});

test("only a version that the library never had is unknown, until it is pinned", async () => {
  const tab = await tabWithCampaign();
  await edit(tab, "second");
  const { isUnknownVersion } = await import("./references");
  const kept = (await tab.store.open(CAMPAIGN)).version.value;
  const versions = [
    held("first"),
    held("second"),
    held("other"),
    { ...held("other"), pinned: true },
  ];
  const unknown = versions.map((campaign) => isUnknownVersion({ ...MARA, campaign }, kept));
  expect(unknown).toEqual([false, false, true, false]);
});

test("a pinned member and a player's copy on a screen stay, and a creature follows", async () => {
  const tab = await tabWithCampaign();
  const character = { ...MARA, campaign: held("first") };
  const members = { wolf: { source: "creature", character }, ann: { source: "link", character } };
  await tab.store.write("Set up", {
    "party/friday": { members },
    [KEY]: { ...MARA, campaign: { ...held("first"), pinned: true } },
  });
  await edit(tab, "second");
  const party = (await tab.store.open<{ members: typeof members }>("party/friday")).supplied.value;
  expect(party?.members.wolf.character).toHaveProperty("$latest");
  expect(party?.members.ann.character).not.toHaveProperty("$latest");
  expect(await playedBy(tab)).toBe("first");
});

test("a member who is behind still follows once a backup is restored elsewhere", async () => {
  const tab = await tabWithCampaign();
  await edit(tab, "second");
  const { copies } = await tab.readCopies((await tab.makeBackup()).text.join(""));
  vi.stubGlobal("indexedDB", new IDBFactory());
  const other = await openTab();
  await other.addCopies(copies);
  expect([await playedBy(other), await playedBy(other, STRANGER)]).toEqual(["second", "elsewhere"]);
});

test("members play by the library's version after any edits, undos and reloads", async () => {
  const tabs: [Tab, Tab] = [await tabWithCampaign(), await openTab()];
  const move = fc.tuple(
    fc.constantFrom("edit", "undo", "redo", "act", "undo the act", "reload"),
    fc.constantFrom(0 as const, 1 as const),
    fc.constantFrom("first", "second", "third", "fourth"),
  );
  for (const [what, index, formula] of fc.sample(move, { seed: 21, numRuns: 80 })) {
    const tab = tabs[index];
    if (what === "edit") await edit(tab, formula);
    else if (what === "undo" || what === "redo") await tab.store[what](CAMPAIGN);
    else if (what === "undo the act") await tab.store.undo(KEY);
    else if (what === "reload") tabs[index] = await openTab();
    else await tab.store.write("Act", { [KEY]: { ...MARA, campaign: held(await playedBy(tab)) } });

    for (const each of tabs) {
      await each.store.sync();
      const latest = formulaOf((await each.store.open<Held>(CAMPAIGN)).data.value as Held);
      const played = [KEY, "character/ivo", STRANGER].map((key) => playedBy(each, key));
      expect(await Promise.all(played)).toEqual([latest, latest, "elsewhere"]);
    }
  }
});

test("a campaign's file leaves out what is for the GM only", async () => {
  const data = { ...campaign("first"), gm_only: { notes: "The mule did it" } };
  expect((await openTab()).fileOf({ kind: "campaign", data })).not.toHaveProperty("gm_only");
});
