import { afterAll, afterEach, expect, test, vi } from "vitest";
import type { CampaignFile, Character, Party } from "../../../generated/protocol";
import { follows } from "../../../store/otherSheets";
import { eventually } from "../../../store/testing/mortalPage";
import { startPython } from "../../../store/testing/python";
import type { GmRecord } from "../records";
import { type GmSlots, memberOf } from "./messages";
import {
  CAMPAIGN,
  CREW,
  type Device,
  heat,
  hit,
  RAIDER,
  SCREEN,
  SHEET,
  Table,
} from "./testing/devices";

vi.mock("../../../engine/site", () => ({}));

const python = startPython();
let table: Table;
afterAll(python.stop);
afterEach(() => table.stop());

async function seated(...names: string[]) {
  table = new Table(python);
  await table.start(names);
  const [ann, bob] = table.players as [Device, Device];
  const [annId, bobId] = table.members as [string, string];
  return { gm: table.gm, ann, bob, annId, bobId };
}

const TROLLS_NUMBERS = /\b7,?341,?\d{3}\b/;

async function addTroll() {
  const { gm } = table;
  const troll = {
    source: "creature",
    character: { ...RAIDER, name: "Troll", values: { might: 7_341_000, health: 7_341_500 } },
  };
  const party = (await gm.version<Party>(SCREEN)).data as Party;
  await gm.page.store.write("Add", {
    [SCREEN]: { ...party, members: { ...party.members, troll }, order: [...party.order, "troll"] },
  });
}

const roll = (seed: string) => ({ do: "roll", path: "strike", seed });
const health = async (player: Device) => (await player.sheet()).values?.health;

test("a phone that slept for ten rounds takes each hit once, and a modifier's rounds run out", async () => {
  const { ann, annId } = await seated("Ann");
  ann.network.sleep();
  await ann.page.act(hit(100), SHEET);
  await table.act({ do: "start_fight" });
  for (const rounds of [3, 12]) {
    const modifier = { label: `For ${rounds}`, to: "armor", add: 1, rounds };
    await table.act({ do: "together", ids: [annId], action: { do: "modifier", modifier } });
  }
  for (let round = 0; round < 10; round++) {
    await table.act({ do: "together", ids: [annId], action: hit(1) });
    await table.act({ do: "next_turn" });
  }
  expect(await health(ann)).toBe(900);
  expect(ann.page.view()?.waiting).toBe(true);
  ann.network.wake();
  await table.agreed();
  expect(await health(ann)).toBe(890);
  const running = Object.values((await ann.sheet()).modifiers ?? {}).filter(
    ({ on }) => on !== false,
  );
  expect(running).toMatchObject([{ label: "For 12", rounds: 2 }]);
  await eventually(() =>
    expect(ann.page.view()).toMatchObject({
      waiting: false,
      member: annId,
      scene: { round: 11, turn: annId },
    }),
  );
});

test("either side can undo a hit, and the GM is told of an undo that came too late", async () => {
  const { gm, ann, annId } = await seated("Ann");
  const strike = async () => {
    await table.act({ do: "together", ids: [annId], action: hit(5) });
    await table.agreed();
  };
  await strike();
  await gm.page.store.undo(SCREEN);
  await table.agreed();
  expect((await health(ann)) ?? 1_000).toBe(1_000);
  await strike();
  await ann.page.store.undo(SHEET);
  await table.agreed();
  expect((await health(ann)) ?? 1_000).toBe(1_000);
  await strike();
  await ann.page.act(hit(1), SHEET);
  await table.agreed();
  await gm.page.store.undo(SCREEN);
  await table.agreed();
  expect(await health(ann)).toBe(994);
  expect((await gm.version(SCREEN)).exchange?.refusals.join()).toContain("changed since");
});

test("notes, secret rolls and a creature's numbers reach nobody, even with the link", async () => {
  const { gm, ann, bob } = await seated("Ann", "Bob");
  const { heard } = table.listener();
  await addTroll();
  await table.act({ do: "together", ids: ["troll"], action: { do: "roll", path: "strike" } });
  await ann.page.exchangeJob(SHEET, { kind: "set", settings: { secret: true } });
  await ann.page.act({ do: "roll", dice: "1d9973", seed: "hush-hush" }, SHEET);
  await ann.page.exchangeJob(SHEET, { kind: "set", settings: { secret: false } });
  await ann.page.act(roll("open"), SHEET);
  for (const device of [gm, bob]) {
    await eventually(() =>
      expect(device.page.view()?.rolls).toMatchObject([{ name: "Ann", step: { label: "Strike" } }]),
    );
  }
  await eventually(() => expect(JSON.stringify(heard)).toMatch(/Troll/));
  expect(JSON.stringify(heard)).not.toMatch(/traitor|butler|\b1?d9973\b|hush-hush/);
  expect(JSON.stringify(heard)).not.toMatch(TROLLS_NUMBERS);
  await table.act({ do: "reveal", id: "troll" });
  await eventually(() => expect(JSON.stringify(bob.page.view()?.scene)).toContain("7341000"));
});

test("a player's attack waits for the GM, counts once, and tells nothing of the creature", async () => {
  const { gm, ann, bob } = await seated("Ann", "Bob");
  const { heard } = table.listener();
  await addTroll();
  gm.network.sleep();
  await ann.smite("troll");
  await ann.smite("nobody");
  await ann.reload();
  gm.network.wake();
  await table.agreed();
  await gm.reload();
  await eventually(() => expect(gm.page.view()?.rolls).toMatchObject([{ name: "Ann" }]));
  const { members } = (await gm.version<Party>(SCREEN)).data as Party;
  expect(members.troll?.character?.values).toMatchObject({ health: 7_341_497 });
  // Discord gets the roll from the device that asked for it, and not from both.
  expect((await gm.version(SCREEN)).history.done.at(-1)?.from).toBeDefined();
  const { data, history, exchange } = await ann.version<Character>(SHEET);
  expect(history.done.at(-1)?.from).toBeUndefined();
  expect(data?.values).toEqual({ gold: -1 });
  expect(history.done.at(-1)).toMatchObject({
    label: "Smite",
    roll: {},
    notes: [{ text: "At Troll" }],
  });
  expect(exchange?.refusals.join()).toContain("no longer on this screen");
  await eventually(() => expect(bob.page.view()?.rolls).toMatchObject([{ name: "Ann" }]));
  expect(JSON.stringify(heard)).not.toMatch(TROLLS_NUMBERS);
});

test("a house rule reaches a player once, and stays undone", async () => {
  const { gm, ann } = await seated("Ann");
  const house_rules = {
    plate: { label: "Plate", overlay: { rules: { armor: { formula: "20" } } } },
  };
  const rules = async () => (await ann.version<CampaignFile>("campaign/fen")).data?.house_rules;
  await gm.page.store.write("Rule", { "campaign/fen": { ...CAMPAIGN, house_rules } });
  await eventually(async () =>
    expect((await table.mirror(0))?.campaign?.house_rules).toEqual(house_rules),
  );
  await ann.page.store.undo(SHEET);
  await ann.reload();
  await eventually(() => expect(ann.page.view()?.scene).toBeDefined());
  expect(await rules()).toEqual({});
});

test("a library with the GM's notes doesn't take a handout for the GM's whole version", async () => {
  table = await new Table(python).start(["Ann"]);
  const [key, ann] = ["campaign/fen", table.players[0] as Device];
  const campaign = async (device: Device) => (await device.version<object>(key)).data;
  const withNotes = { ...(await campaign(ann)), gm_only: { notes: "The butler did it" } };
  await ann.page.store.write("Paired", { [key]: withNotes });
  const later = { ...(await campaign(table.gm)), name: "The Bog", gm_only: { notes: "The maid" } };
  await table.gm.page.store.write("Edited", { [key]: later });
  await eventually(async () => expect(await campaign(ann)).toMatchObject({ name: "The Bog" }));
  // Otherwise pairing would put these old notes over the new.
  const { lineage } = await table.gm.version(key);
  expect(follows({ lineage }, await ann.version(key))).toBe(false);
});

test("a member can't write to another's sheet or the campaign, and nonsense stops nobody", async () => {
  const { gm, ann, annId } = await seated("Ann");
  const { channel } = table.listener();
  const request = { member: annId, label: "", journal: [{ action: hit(500) }] };
  const forged = {
    protocol: 1,
    scene: { order: [], round: 9 },
    rolls: {},
    players: {},
    requests: { 9e15: request },
    ended: true,
  };
  channel.publish("campaign", { data: { ...CAMPAIGN, name: "Mine now" } });
  channel.publish("moved", {});
  channel.publish("bulk", 7);
  channel.publish("state", { ...forged, protocol: 2, character: { ...RAIDER, name: "Ann" } });
  await eventually(() => expect(gm.page.view()?.problems.join()).toContain("newer"));
  channel.publish("state", "nonsense");
  await table.act({ do: "together", ids: [annId], action: hit(1) });
  await table.agreed();
  expect(await health(ann)).toBe(999);
  expect((await ann.version<CampaignFile>("campaign/fen")).data?.name).toBe("The Fen");
  expect((await gm.version<Party>(SCREEN)).data?.members).not.toHaveProperty(
    memberOf(channel.author),
  );
  expect(ann.record).not.toHaveProperty("over");
});

test("a removed player reads nothing more, and one who slept through it gets the new key", async () => {
  const { gm, ann, bob, annId, bobId } = await seated("Ann", "Bob");
  const before = gm.record as GmRecord;
  ann.network.sleep();
  await gm.page.removePlayer(gm.page.records, before, bobId);
  await eventually(() => expect(bob.record).toHaveProperty("over", "removed"));
  await table.act({ do: "together", ids: [annId], action: hit(3) });
  table.relay.restartEmpty();
  await gm.reload();
  const { heard } = table.listener(before.secret);
  await eventually(() => expect(heard).not.toEqual([]));
  ann.network.wake();
  await eventually(async () => expect(await health(ann)).toBe(997));
  await eventually(() => expect(gm.record).toHaveProperty("former", []));
  const fromGm = heard.filter(({ author }) => author === before.id);
  expect(fromGm.map(({ slot }) => slot)).toEqual(["moved"]);
  expect(Object.keys(fromGm[0]?.value as GmSlots["moved"]).map(memberOf)).toEqual([annId]);
  expect((await bob.sheet()).name).toBe("Bob");
});

test("whoever leaves keeps their character, and an ended table still delivers its last hit", async () => {
  const { gm, ann, bob, annId, bobId } = await seated("Ann", "Bob");
  await bob.page.close(bob.page.records, bob.record as GmRecord);
  await eventually(async () =>
    expect((await gm.version(SCREEN)).exchange?.players).not.toHaveProperty(bobId),
  );
  await eventually(() => expect(bob.record).toBeUndefined());
  expect((await bob.version<Character>(SHEET)).data?.name).toBe("Bob");
  ann.network.sleep();
  await table.act({ do: "together", ids: [annId], action: hit(2) });
  await gm.page.close(gm.page.records, gm.record as GmRecord);
  await eventually(() => expect(gm.record).toBeUndefined());
  ann.network.wake();
  await eventually(() => expect(ann.record).toHaveProperty("over", "ended"));
  expect(await health(ann)).toBe(998);
});

test("a player whom the GM took off the screen stays off until put back, as they now are", async () => {
  const { gm, ann, annId } = await seated("Ann");
  await table.act({ do: "remove", ids: [annId] });
  await ann.page.act({ do: "set", path: "name", value: "Anna" }, SHEET);
  await eventually(async () =>
    expect((await gm.version(SCREEN)).exchange?.players[annId]?.name).toBe("Anna"),
  );
  expect(await table.mirror(0)).toBeUndefined();
  await gm.page.store.undo(SCREEN);
  await table.agreed();
  await table.act({ do: "remove", ids: [annId] });
  await gm.page.reseat(SCREEN, annId);
  await table.agreed();
});

test("a player who comes back takes their copy's place, and another with that id does not", async () => {
  const { gm, ann, annId, bobId } = await seated("Ann", "Bob");
  await table.act({ do: "start_fight" });
  await ann.page.close(ann.page.records, ann.record as GmRecord);
  await eventually(async () =>
    expect((await gm.version(SCREEN)).exchange?.players).not.toHaveProperty(annId),
  );
  await eventually(() => expect(ann.record).toBeUndefined());
  await table.join(ann);
  const [back] = table.members;
  expect((await gm.version(SCREEN)).data).toMatchObject({ order: [back, bobId], turn: back });
});

test("a player follows up on their attack, whose first dice were real ones", async () => {
  const { gm, ann, bob, bobId } = await seated("Ann", "Bob");
  const last = async () => (await ann.version(SHEET)).history.done.at(-1);
  await ann.ask({ do: "move", path: "smite", at: [bobId], seed: "dice", entered: "7" });
  await table.agreed();
  expect(await last()).toMatchObject({ roll: { total: 9 }, follow_ups: [{ id: "bribe" }] });
  await gm.reload();
  for (let taps = 0; taps < 2; taps++) await ann.ask({ do: "follow", id: "bribe" });
  await table.agreed();
  expect(await last()).toMatchObject({ label: "Smite: Bribe", roll: { total: 30 } });
  expect((await ann.sheet()).values).toEqual({ gold: -11 });
  expect(await health(bob)).toBe(997);
});

test("each side's secrecy covers its own rolls, wherever they are made", async () => {
  const { gm, ann, bob, annId, bobId } = await seated("Ann", "Bob");
  const rollers = () => bob.page.view()?.rolls.map(({ name }) => name);
  await ann.page.rollInSecret(ann.record as GmRecord, true);
  await ann.smite(bobId);
  await table.agreed();
  await ann.page.rollInSecret(ann.record as GmRecord, false);
  await gm.page.rollInSecret(gm.record as GmRecord, true);
  await table.act({ do: "together", ids: [annId], action: { do: "roll", path: "strike" } });
  await bob.smite(annId);
  await table.agreed();
  await eventually(() => expect(rollers()).toEqual(["Bob"]));
  const rolled = (await ann.version(SHEET)).history.done.filter(({ roll }) => roll);
  expect(rolled.map(({ label }) => label)).toEqual(["Smite"]);
});

test("a secret attack, and the GM's answer to it, can't be read with the table's link", async () => {
  const { gm, ann } = await seated("Ann");
  await addTroll();
  const { heard } = table.listener();
  await ann.page.rollInSecret(ann.record as GmRecord, true);
  gm.network.sleep();
  await ann.smite("troll");
  await eventually(() => expect(JSON.stringify(heard)).toContain("sealed"));
  await ann.reload();
  gm.network.wake();
  await table.agreed();
  const { data, history } = await ann.version<Character>(SHEET);
  expect(data?.values).toEqual({ gold: -1 });
  expect(history.done.at(-1)).toMatchObject({ label: "Smite", notes: [{ text: "At Troll" }] });
  const asked = heard.map(({ value }) => (value as { requests?: object } | null)?.requests);
  expect(JSON.stringify(asked)).not.toMatch(/"(label|journal)"/);
  expect(JSON.stringify(heard)).not.toMatch(/"(Smite|At Troll)"/);
});

test("a secret attack and its follow-up stay secret, though secrecy ends before the answer", async () => {
  const { gm, ann } = await seated("Ann");
  await addTroll();
  await ann.page.rollInSecret(ann.record as GmRecord, true);
  gm.network.sleep();
  await ann.smite("troll");
  await ann.page.rollInSecret(ann.record as GmRecord, false);
  gm.network.wake();
  await table.agreed();
  await ann.ask({ do: "follow", id: "bribe" });
  await table.agreed();
  const { data, history, exchange } = await ann.version<Character>(SHEET);
  expect(data?.values).toEqual({ gold: -11 });
  expect(history.done.slice(-2)).toMatchObject([{ secret: true }, { secret: true }]);
  expect(exchange?.rolls).toEqual({});
});

test("while the screen is in secret, so is its member from the library on its own page", async () => {
  const { gm } = await seated();
  const key = "character/villain";
  await gm.page.addCopies([
    { kind: "character", id: "villain", data: { ...RAIDER, id: "villain" } },
  ]);
  const action = { do: "add" as const, ids: ["villain"] };
  await gm.page.store.change("party.act", { id: "friday", action }, [SCREEN, key]);
  const rollsInSecret = async () => {
    await gm.page.act(roll("dice"), key);
    return Boolean((await gm.version(key)).history.done.at(-1)?.secret);
  };
  expect(await rollsInSecret()).toBe(false);
  await gm.page.rollInSecret(gm.record as GmRecord, true);
  await eventually(async () => expect(await rollsInSecret()).toBe(true));
  await gm.page.close(gm.page.records, gm.record as GmRecord);
  await eventually(async () => expect(await rollsInSecret()).toBe(false));
});

test("a crew takes every change once, from its own page, a member's move or Undo", async () => {
  const { gm, ann, bob, annId } = await seated("Ann", "Bob");
  const { heard } = table.listener();
  await table.shareCrew();
  await bob.page.act({ do: "set", path: "notes", value: "I am the mole" }, CREW);
  gm.network.sleep();
  await gm.page.act(heat(100), CREW);
  await bob.page.act(heat(10), CREW);
  await ann.page.act({ do: "move", path: "brawl", seed: "a" }, SHEET);
  await eventually(() => expect(ann.page.view()?.asked).toBe("Brawl"));
  await ann.reload();
  gm.network.wake();
  await table.agreedOnHeat(112);
  await eventually(() => expect(bob.page.view()?.rolls).toMatchObject([{ name: "Ann" }]));
  await bob.page.store.undo(CREW);
  await table.agreedOnHeat(102);
  await table.act({ do: "together", ids: [annId], action: { do: "move", path: "brawl" } });
  await table.agreedOnHeat(104);
  await eventually(async () =>
    expect((await table.mirror(1))?.sheets?.crew).toMatchObject({ values: { heat: 104 } }),
  );
  expect(JSON.stringify(heard)).not.toContain(" mole");
  expect([(await gm.crew())?.notes, (await bob.crew())?.notes]).toEqual([
    "They have a mole",
    "I am the mole",
  ]);
});

test("a crew that is shared anew repeats nothing, and outlasts the table", async () => {
  const { gm, ann } = await seated("Ann");
  const record = () => gm.record as GmRecord;
  await table.shareCrew();
  await ann.page.act(heat(1), CREW);
  await table.agreedOnHeat(1);
  await gm.page.stopSharing(gm.page.records, record(), CREW);
  await eventually(async () => expect((await ann.version(CREW)).exchange).toBeUndefined());
  await ann.page.act(heat(50), CREW);
  await gm.page.shareSheet(gm.page.records, record(), CREW);
  await table.agreedOnHeat(1);
  // What Ann did meanwhile is not lost.
  await ann.page.store.undo(CREW);
  await table.agreedOnHeat(51);
  await gm.page.close(gm.page.records, record());
  await eventually(() => expect(ann.record).toHaveProperty("over", "ended"));
  expect(await ann.version(CREW)).toMatchObject({
    data: { name: "The Eels" },
    exchange: undefined,
  });
});

test("the GM can't overwrite a player's characters by sharing sheets with their ids", async () => {
  const { gm, ann } = await seated("Ann");
  const keys = [SHEET, "character/spare"];
  await ann.page.addCopies([{ kind: "character", id: "spare", data: { ...RAIDER, name: "Ann" } }]);
  for (const key of keys) {
    await gm.page.store.write("Add", { [key]: { ...RAIDER, sheet_kind: "crew", name: "Usurper" } });
    await gm.page.shareSheet(gm.page.records, gm.record as GmRecord, key);
  }
  await eventually(() => expect(ann.page.view()?.problems.join()).toContain("not a sheet that"));
  for (const key of keys) await gm.page.stopSharing(gm.page.records, gm.record as GmRecord, key);
  await eventually(() => expect(ann.page.view()?.problems).toEqual([]));
  await ann.page.act(hit(1), SHEET);
  await table.agreed();
  for (const key of keys) expect((await ann.version<Character>(key)).data?.name).toBe("Ann");
});
