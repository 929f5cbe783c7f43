/** Paired devices, with the real store, channel and Python, and a relay that misbehaves. */

import { afterAll, afterEach, expect, test, vi } from "vitest";
import type { Copy } from "../../../generated/protocol";
import { Channel } from "../../../relay/channel";
import { newIdentity } from "../../../relay/keys";
import { StandInNetwork } from "../../../relay/testing/standInRelay";
import { eventually } from "../../../store/testing/mortalPage";
import { startPython } from "../../../store/testing/python";
import { ANN, character, type Device, GAME, Household } from "./testing";

vi.mock("../../../engine/site", () => ({}));

const python = startPython();
let home: Household;
afterEach(() => home.stop());
afterAll(() => python.stop());

async function paired(copies = [character("ann")], relays?: string[]) {
  home = new Household(python, relays);
  const laptop = await home.add("Laptop", copies);
  const phone = await home.add("Phone");
  await home.inStep();
  return [laptop, phone] as [Device, Device];
}

/** Does `work` while no device can reach another. */
async function apart(work: () => Promise<unknown>): Promise<void> {
  home.relay.stop();
  await work();
  home.relay.start();
}

test("every kind of document arrives whole, with its tags and its place in the bin", async () => {
  const portrait = "data:image/png;base64,AAAA";
  const campaign = { format: 3, kind: "campaign", id: "fen", name: "The Fen", game: "raiders" };
  const secrets = { game_file: GAME, gm_only: { notes: "The butler did it" } };
  const draft = { name: "Mine", files: { "game.toml": "id = 1" } };
  const copies: Copy[] = [
    { ...character("ann", { portrait }), tags: ["Friday"] },
    { ...character("bob"), binned: "2026-01-01T00:00:00Z" },
    { kind: "campaign", id: "fen", data: { ...campaign, ...secrets }, former: ["abc"] },
    {
      kind: "party",
      id: "friday",
      data: { name: "Friday", members: {}, order: [], acted: [], round: 0 },
    },
    { kind: "game", id: "raiders", data: { game: "raiders", game_file: GAME } },
    { kind: "draft", id: "mine", data: draft },
  ];
  const [, phone] = await paired(copies);
  const arrived = await phone.library();
  for (const { kind, id, data } of copies)
    expect(arrived[`${kind}/${id}`]?.data).toMatchObject(data);
  expect(arrived[ANN]).toMatchObject({ tags: ["Friday"], binned: false });
  expect(arrived["character/bob"]?.binned).toBe(true);
  expect((await phone.page.store.open("campaign/fen")).version.value.former).toEqual(["abc"]);
});

test("changes made apart are merged, however many taps the other device has sent", async () => {
  const [laptop, phone] = await paired();
  await phone.close();
  await (await phone.open(false)).set("gold", 7);
  for (let health = 1; health <= 12; health++) {
    await laptop.set("health", health);
    await eventually(() => expect(laptop.view).toMatchObject({ waiting: false }));
  }
  expect(laptop.view?.devices).toMatchObject([{ name: "Phone", outgoing: 1, incoming: 0 }]);
  await phone.open();
  await home.inStep();
  expect(await laptop.values()).toEqual({ health: 12, gold: 7 });
});

test("a device that never saw the other's version taken can still merge with it", async () => {
  const [laptop, phone] = await paired();
  await laptop.set("might", 5);
  await home.inStep();
  await laptop.close();
  await phone.set("gold", 7);
  await eventually(() => expect(phone.view?.waiting).toBe(false));
  await phone.close();
  await (await laptop.open(false)).set("might", 6);
  await laptop.open();
  await eventually(async () => expect(await laptop.values()).toEqual({ might: 6, gold: 7 }));
});

test("a clash changes neither side until the user answers, on either device", async () => {
  const [laptop, phone] = await paired();
  await apart(async () => {
    await laptop.set("gold", 1);
    await laptop.set("might", 9);
    await phone.set("gold", 2);
    const status = { connected: false, waiting: true, devices: [{ outgoing: 1, incoming: 0 }] };
    await eventually(() => expect(phone.view).toMatchObject(status));
  });
  await eventually(() => {
    for (const { view } of [laptop, phone]) expect(view?.devices[0]?.clashes).toHaveLength(1);
  });
  expect([await laptop.values(), await phone.values()]).toEqual([
    { gold: 1, might: 9 },
    { gold: 2 },
  ]);
  await phone.open();
  await eventually(() => expect(phone.view?.devices[0]?.clashes).toHaveLength(1));
  await phone.answerClashes(() => "mine");
  await home.inStep();
  expect(await laptop.values()).toEqual({ gold: 2, might: 9 });
});

test("tags, the bin, deletion and Undo follow, and tags set apart both count", async () => {
  const [laptop, phone] = await paired([{ ...character("ann"), tags: ["old"] }, character("bob")]);
  await apart(async () => {
    await laptop.page.setTag([ANN], "one", true);
    await phone.page.setTag([ANN], "two", true);
    await phone.page.setTag([ANN], "old", false);
    await phone.page.setBinned(["character/bob"], true);
  });
  await home.inStep();
  expect(await laptop.library()).toMatchObject({
    [ANN]: { tags: ["one", "two"] },
    "character/bob": { binned: true },
  });
  const { data = {} } = (await laptop.library())["character/bob"] ?? {};
  await laptop.page.erase(["character/bob"]);
  await laptop.set("gold", 3);
  await home.inStep();
  await phone.page.store.undo(ANN);
  await home.inStep();
  expect(Object.keys(await phone.library())).toEqual([ANN]);
  expect(await laptop.values()).toEqual({});

  await phone.page.addCopies([{ ...character("bob"), data }]);
  await home.inStep();
  expect((await laptop.library())["character/bob"]?.binned).toBe(false);
});

test("a deletion doesn't take a change that the deleting device never saw", async () => {
  const [laptop, phone] = await paired();
  await apart(async () => {
    await laptop.page.setBinned([ANN], true);
    await laptop.page.erase([ANN]);
    await phone.set("gold", 40);
  });
  await home.inStep();
  expect((await laptop.library())[ANN]).toMatchObject({
    data: { values: { gold: 40 } },
    binned: false,
  });
});

test("a wiped library deletes nothing, and comes back even from an emptied relay", async () => {
  const [laptop, phone] = await paired([{ ...character("ann"), tags: ["Friday"] }]);
  await phone.set("gold", 5);
  await home.inStep();
  const before = await laptop.library();
  home.relay.restartEmpty();
  await phone.wipeDatabase();
  await home.inStep();
  expect([await laptop.library(), await phone.library()]).toEqual([before, before]);
});

test("a paired device's versions don't push out the one that left in a link", async () => {
  const [laptop, phone] = await paired();
  const sent = (await phone.page.store.open(ANN)).copy();
  for (let gold = 1; gold <= 9; gold++) {
    await laptop.set("gold", gold);
    await home.inStep();
  }
  const data = { ...sent.data, values: { health: 3 } };
  const copies = [{ ...sent, data, lineage: { ...sent.lineage, gm: 1 } }];
  const [arrival] = await phone.page.meet({ copies, source: "link" });
  await phone.page.decide([{ arrival: arrival as never, choice: "merge" }]);
  expect(await phone.values()).toEqual({ gold: 9, health: 3 });
});

test("unpairing reaches a device that was away, and both keep what they have", async () => {
  const [laptop, phone] = await paired();
  await phone.close();
  await apart(async () => laptop.pairing.update({ ending: true }));
  await eventually(() => expect(laptop.pairing.read()).toBeUndefined());
  const sent = home.relay.accepted.length;
  await laptop.set("gold", 1);
  await (await phone.open(false)).set("gold", 2);
  await phone.open();
  await eventually(() => expect(phone.pairing.read()?.endedBy).toBe("Laptop"));
  expect([await laptop.values(), await phone.values()]).toEqual([{ gold: 1 }, { gold: 2 }]);
  expect(home.relay.accepted).toHaveLength(sent);
});

test("a device that unpairs leaves the others paired", async () => {
  const [laptop, phone] = await paired();
  const tablet = await home.add("Tablet");
  await home.inStep();
  phone.pairing.update({ ending: true });
  await eventually(() => expect(phone.pairing.read()).toBeUndefined());
  await laptop.set("gold", 1);
  await home.inStep([laptop, tablet]);
  expect([await tablet.values(), await phone.values()]).toEqual([{ gold: 1 }, {}]);
});

test("a removed device gets nothing more, and one that was away follows the others", async () => {
  const [laptop, phone] = await paired();
  const [tablet, stolen] = [await home.add("Tablet"), await home.add("Stolen")];
  await home.inStep();
  for (const device of [tablet, stolen]) device.close();
  laptop.remove("Phone");
  await eventually(() => expect(phone.pairing.read()?.endedBy).toBe("Laptop"));
  // Neither of the two has been heard under the new secret.
  laptop.remove("Stolen");
  await laptop.set("gold", 1);
  await eventually(() => expect(laptop.view?.waiting).toBe(false));
  await (await tablet.open(false)).set("might", 5);
  for (const device of [tablet, stolen]) await device.open();
  await home.inStep([laptop, tablet]);
  expect(await laptop.values()).toEqual({ gold: 1, might: 5 });
  await eventually(() => expect(stolen.pairing.read()?.endedBy).toBeDefined());
  for (const device of [phone, stolen]) expect(await device.values()).toEqual({});
  await eventually(() => expect(laptop.pairing.read()?.moving).toBeUndefined());
});

test("the others stay paired when one removes a device and unpairs while they are away", async () => {
  const [laptop, phone] = await paired();
  const [tablet, stolen] = [await home.add("Tablet"), await home.add("Stolen")];
  await home.inStep();
  for (const device of [phone, tablet, stolen]) device.close();
  laptop.remove("Stolen");
  laptop.pairing.update({ ending: true });
  await eventually(() => expect(laptop.pairing.read()).toBeUndefined());
  await (await phone.open()).set("gold", 1);
  await eventually(() => expect(phone.pairing.read()?.secret).not.toBe(home.keys.secret));
  await eventually(() => expect(phone.view).toMatchObject({ connected: true, waiting: false }));
  await tablet.open();
  await home.inStep([phone, tablet]);
  expect(await tablet.values()).toEqual({ gold: 1 });
});

test("a device that is away follows two removals, made on different devices", async () => {
  const [laptop, phone] = await paired();
  const tablet = await home.add("Tablet");
  const lost = [await home.add("Lost"), await home.add("Stolen")];
  await home.inStep();
  for (const device of [tablet, ...lost]) device.close();
  laptop.remove("Lost");
  await eventually(() => expect(phone.pairing.read()?.secret).not.toBe(home.keys.secret));
  await home.inStep([laptop, phone]);
  phone.remove("Stolen");
  await phone.set("gold", 1);
  await eventually(async () => expect(await laptop.values()).toEqual({ gold: 1 }));
  await tablet.open();
  await home.inStep([laptop, phone, tablet]);
  expect(await tablet.values()).toEqual({ gold: 1 });
});

test("what a device changed offline is not sent under a secret that a removed one has", async () => {
  const [laptop, phone] = await paired();
  const stolen = await home.add("Stolen");
  await home.inStep();
  await laptop.set("might", 5);
  await eventually(async () => expect(await phone.values()).toEqual({ might: 5 }));
  await home.inStep();
  home.relay.stop();
  await eventually(() => expect(phone.view?.connected).toBe(false));
  await phone.set("gold", 7_341_000);
  await eventually(() => expect(phone.view?.devices[0]?.outgoing).toBe(1));
  phone.network.sleep();
  home.relay.start();
  laptop.remove("Stolen");
  await eventually(() => expect(stolen.pairing.read()?.endedBy).toBe("Laptop"));
  phone.network.wake();
  await home.inStep([laptop, phone]);
  expect(await laptop.values()).toEqual({ might: 5, gold: 7_341_000 });

  const heard: unknown[] = [];
  const thief = new Channel({
    ...home.keys,
    identity: newIdentity(),
    surroundings: new StandInNetwork(home.relays),
    onMessage: ({ value }) => heard.push(value),
  });
  await eventually(() => expect(thief.status.value.connected).toBe(true));
  thief.close();
  expect(JSON.stringify(heard)).toContain('"might":5');
  expect(JSON.stringify(heard)).not.toContain('"gold":7341000');
});

test("Roll in secret on a GM's screen holds for its members on the other device", async () => {
  const members = { ann: { source: "library" } };
  const data = { name: "Friday", members, order: ["ann"], round: 0, acted: [] };
  const [laptop, phone] = await paired([character("ann"), { kind: "party", id: "friday", data }]);
  for (const task of [{ kind: "begin" }, { kind: "set", settings: { secret: true } }])
    await phone.page.store.enqueue({ do: "exchange", ...task } as never, ["party/friday"]);
  await eventually(async () => {
    await laptop.page.act({ do: "roll", dice: "1d6", seed: "dice" }, ANN);
    expect((await laptop.page.store.open(ANN)).history.value.done.at(-1)?.secret).toBe(true);
  });
});

test("Roll in secret on one device makes secret the other's rolls, offline too", async () => {
  const [laptop, phone] = await paired([character("ann"), character("bob")]);
  const atTable = (task: object) =>
    phone.page.store.enqueue({ do: "exchange", ...task } as never, [ANN]);
  const rollsInSecret = async (key: string) => {
    await laptop.page.act({ do: "roll", dice: "1d6", seed: "dice" }, key);
    return Boolean((await laptop.page.store.open(key)).history.value.done.at(-1)?.secret);
  };
  await atTable({ kind: "begin" });
  await atTable({ kind: "set", settings: { secret: true } });
  await eventually(async () => expect(await rollsInSecret(ANN)).toBe(true));
  await apart(async () => {
    await laptop.open();
    expect([await rollsInSecret(ANN), await rollsInSecret("character/bob")]).toEqual([true, false]);
  });
  await atTable({ kind: "end" });
  await eventually(async () => expect(await rollsInSecret(ANN)).toBe(false));
});

test("what a newer release or a broken device sends is named, and holds up nothing else", async () => {
  const [laptop] = await paired();
  const publish = (format: number, items: object) => {
    const surroundings = new StandInNetwork(home.relays);
    const channel = new Channel({
      ...home.keys,
      identity: newIdentity(),
      surroundings,
      onMessage() {},
    });
    channel.publish("device", { format, name: `Format ${format}`, items: 0 });
    channel.publish("items 0", items);
    return channel;
  };
  const item = (id: string, more = {}) => ({
    data: character(id, more).data,
    lineage: { other: 1 },
    marks: { exists: 1 },
  });
  const channels = [
    publish(99, { "character/later": item("later") }),
    publish(3, {
      "character/good": item("good"),
      "character/bad": item("bad", { surprise: 1 }),
      "character/worse": { ...item("worse"), changed: {} },
      "spaceship/one": item("one"),
      "character/junk": { lineage: "no", marks: null },
    }),
  ];
  const heard = (name: string) => laptop.view?.devices.find((each) => each.name === name);
  await eventually(() => expect(heard("Format 3")?.problems).toHaveLength(3));
  await eventually(() => expect(heard("Format 99")?.isNewer).toBe(true));
  expect(Object.keys(await laptop.library()).sort()).toEqual([ANN, "character/good"]);
  for (const channel of channels) channel.close();
});

test("a large library is a few dozen events, a tap is one, and a reload is none", async () => {
  const size = 200;
  const copies = Array.from({ length: size - 1 }, (_, index) =>
    character(`c${index}`, { notes: newIdentity() }),
  );
  const [laptop, phone] = await paired([character("ann"), ...copies]);
  expect(Object.keys(await phone.library())).toHaveLength(size);
  expect(home.relay.stored.size).toBeLessThan(80);

  await phone.close();
  const before = home.relay.accepted.length;
  await laptop.open();
  await eventually(() => expect(laptop.view).toMatchObject({ connected: true, waiting: false }));
  await laptop.set("gold", 1);
  await eventually(() =>
    expect(laptop.view).toMatchObject({ waiting: false, devices: [{ outgoing: 1 }] }),
  );
  const sizes = home.relay.accepted.slice(before).map((event) => JSON.stringify(event).length);
  expect(sizes).toEqual([expect.toSatisfy((bytes: number) => bytes < 2_000)]);
});

const FAULTS = [
  { repeats: true, reorders: true },
  { withholds: true, garbles: true },
  { eventsAMinute: 6 },
];

test.each(FAULTS)("three devices come to agree through a faulty relay: %o", async (faults) => {
  await paired([character("ann")], ["wss://one.test", "wss://down.test"]);
  await home.add("Tablet");
  await home.inStep();
  home.relay.faults = faults;
  const names = ["health", "might", "gold"];
  home.devices[0]?.network.sleep();
  for (const [index, device] of home.devices.entries()) {
    device.network.clockError = (index - 1) * 3_600_000;
    await device.set(names[index] as string, 7);
    await device.page.setTag([ANN], `tag ${index}`, true);
  }
  home.relay.restartEmpty();
  await home.devices[1]?.open();
  home.devices[0]?.network.wake();
  const expected = {
    data: { values: { health: 7, might: 7, gold: 7 } },
    tags: ["tag 0", "tag 1", "tag 2"],
  };
  await eventually(async () => {
    for (const device of home.devices)
      expect((await device.library())[ANN]).toMatchObject(expected);
  });
  await home.inStep();
});
