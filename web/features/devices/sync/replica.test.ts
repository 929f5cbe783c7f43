/** Paired devices with the real store and Python. The test alone decides what happens when. */

import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Copy, Party } from "../../../generated/protocol";
import type { ExchangeTask } from "../../../store/queue/task";
import { startPython } from "../../../store/testing/python";
import type { Replica } from "./replica";
import { ANN, character, type Device, GAME, Household } from "./testing";

vi.mock("../../../engine/site", () => ({}));

const python = startPython();
let home: Household;
let members: Member[];
/** Runs while a device waits for Python, which is when a user or a message can get in between. */
let meanwhile: ((op: string) => Promise<void>) | undefined;
let seed: number;

function below(limit: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}

beforeEach(() => {
  // The order of two devices' ids decides which side a merge starts from.
  let state = 1;
  const next = () => {
    state = (state * 16_807) % 2_147_483_647;
    return state;
  };
  vi.spyOn(crypto, "getRandomValues").mockImplementation((array) => {
    const numbers = array as unknown as Uint32Array;
    numbers.set(numbers.map(next));
    return array;
  });
  const ask = async (op: string, request: unknown) => {
    await meanwhile?.(op);
    return python.ask(op, request);
  };
  [home, members, meanwhile] = [new Household({ ...python, ask }), [], undefined];
});
afterEach(() => home.stop());
afterAll(() => python.stop());

class Member {
  replica!: Replica;
  private readonly published = new Map<string, string>();

  constructor(
    readonly name: string,
    readonly device: Device,
  ) {}

  async reload(): Promise<void> {
    const { page, marks } = await this.device.open(false);
    const replica = new page.Replica(marks);
    page.onChange((keys) => replica.noteChange(keys));
    this.replica = replica;
    // A relay gives a new page all that it holds.
    for (const other of members) this.hear(other);
  }

  hear(other: Member): void {
    for (const [slot, json] of other === this ? [] : other.published)
      this.replica.hear(other.name, slot, JSON.parse(json));
  }

  async turn(): Promise<void> {
    await this.replica.takeIn();
    for (const [slot, value] of await this.replica.changedSlots(this.name))
      this.published.set(slot, JSON.stringify(value));
  }

  async data(key = ANN) {
    return (await this.device.library())[key]?.data;
  }

  async write(key: string, data: object): Promise<void> {
    await this.device.page.store.write("Edited", { [key]: data });
  }

  exchange(key: string, task: Partial<ExchangeTask>): Promise<unknown> {
    return this.device.page.store.enqueue({ do: "exchange", ...task } as ExchangeTask, [key]);
  }
}

async function add(copies: Copy[] = []): Promise<Member> {
  const name = `Device ${members.length}`;
  const member = new Member(name, await home.add(name, copies, false));
  await member.reload();
  members.push(member);
  return member;
}

/** In each round all hear and then all send, so every message crosses another. */
async function rounds(count = 5): Promise<void> {
  for (let round = 0; round < count; round++) {
    for (const member of members) for (const other of members) member.hear(other);
    for (const member of members) await member.turn();
  }
}

async function inStep(): Promise<void> {
  await rounds();
  const settled = { outgoing: 0, incoming: 0, clashes: [], problems: [], heldApart: [] };
  const library = await members[0]?.device.library();
  for (const { replica, device } of members) {
    expect(replica.devices()).toMatchObject(members.slice(1).map(() => settled));
    expect(await device.library()).toEqual(library);
  }
}

test("two devices whose every merge crosses the other's are asked nothing", async () => {
  const [laptop, phone] = [await add([character("ann")]), await add()];
  await inStep();
  for (let step = 11; step <= 30; step++) {
    await laptop.device.set("health", step);
    await phone.device.set("gold", step);
    await rounds(1);
  }
  await inStep();
  expect(await laptop.device.values()).toEqual({ health: 30, gold: 30 });
});

test("two merges that cross come to an end, though each keeps its own bookkeeping", async () => {
  const screen = (more: object) => {
    const members = { ann: { source: "link", character: character("ann", more).data } };
    return { name: "Friday", members, order: ["ann"], acted: [], round: 0 };
  };
  const [laptop, tablet] = [await add([{ kind: "party", id: "f", data: screen({}) }]), await add()];
  await inStep();
  await laptop.write("party/f", screen({ values: { gold: 4 }, lineage: { ann: 2 } }));
  await tablet.write("party/f", screen({ values: { health: 17 } }));
  await inStep();
  expect(await laptop.data("party/f")).toMatchObject({
    members: { ann: { character: { values: { gold: 4, health: 17 } } } },
  });
});

const STAGES = ["devices.compare_lineages", "files.meet", "arrivals.take"];

test.each(STAGES)("a tag that is set while a version is taken stays: %s", async (stage) => {
  const [laptop, phone] = [await add([character("ann")]), await add()];
  await inStep();
  await laptop.device.set("gold", 1);
  await laptop.turn();
  phone.hear(laptop);
  meanwhile = async (op) => {
    if (op === stage) await phone.device.page.setTag([ANN], "Friday", true);
  };
  await phone.turn();
  meanwhile = undefined;
  await inStep();
  expect((await laptop.device.library())[ANN]).toMatchObject({
    data: { values: { gold: 1 } },
    tags: ["Friday"],
  });
});

test("answering a clash asks nothing about a tag that was set since, and keeps it", async () => {
  const [laptop, phone] = [await add([character("ann")]), await add()];
  await inStep();
  await laptop.device.set("gold", 1);
  await phone.device.set("gold", 2);
  await rounds();
  await phone.device.page.setTag([ANN], "Friday", true);
  await rounds();
  await phone.device.answerClashes(() => "theirs", phone.replica.devices());
  await inStep();
  expect((await laptop.device.library())[ANN]).toMatchObject({
    data: { values: { gold: 1 } },
    tags: ["Friday"],
  });
});

test("a tag that is heard of while its document is being added stays", async () => {
  const [laptop, phone] = [await add([character("ann")]), await add()];
  await laptop.turn();
  phone.hear(laptop);
  await laptop.device.page.setTag([ANN], "Friday", true);
  await laptop.turn();
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementationOnce(function (
    this: IDBObjectStore,
    ...given
  ) {
    phone.hear(laptop);
    return put.apply(this, given);
  });
  await phone.turn();
  await inStep();
  expect((await laptop.device.library())[ANN]?.tags).toEqual(["Friday"]);
});

const CAMPAIGN = { format: 3, kind: "campaign", name: "The Fen", game: "raiders", game_file: GAME };
const UNLINKED: [Copy, string, unknown][] = [
  [character("ann"), "portrait", "data:image/png;base64,AAAA"],
  [{ kind: "campaign", id: "fen", data: { ...CAMPAIGN, id: "fen" } }, "gm_only", { notes: "Hush" }],
];

test.each(UNLINKED.flatMap((each) => [false, true].map((edits) => [edits, ...each] as const)))(
  "what a link left out is filled in, and goes only when removed (edited since: %s, case %#)",
  async (edits, copy, part, value) => {
    const key = `${copy.kind}/${copy.id}`;
    const linked = { ...copy, lineage: { pc: 1 } };
    const laptop = await add([{ ...linked, data: { ...copy.data, [part]: value } }]);
    const phone = await add([linked]);
    const name = edits ? "Renamed" : copy.data.name;
    await phone.write(key, { ...(await phone.data(key)), name });
    await inStep();
    const { [part]: kept, ...rest } = (await laptop.data(key)) ?? {};
    expect([kept, rest.name]).toEqual([value, name]);
    await phone.write(key, rest);
    await inStep();
    expect(await laptop.data(key)).toEqual(rest);
  },
);

test.each(UNLINKED.flatMap((each) => [false, true].map((edits) => [edits, ...each] as const)))(
  "an older part that outlived a link never replaces the newer (edited since: %s, case %#)",
  async (edits, copy, part, older) => {
    const key = `${copy.kind}/${copy.id}`;
    const newer = part === "portrait" ? "data:image/png;base64,BBBB" : { notes: "A mole" };
    const link = { ...copy, data: { ...copy.data, name: "Renamed" }, lineage: { pc: 2 } };
    const laptop = await add([{ ...link, data: { ...link.data, [part]: newer } }]);
    const phone = await add([
      { ...copy, data: { ...copy.data, [part]: older }, lineage: { pc: 1 } },
    ]);
    const { meet, decide } = phone.device.page;
    const arrivals = await meet({ copies: [link], source: "link" });
    await decide(arrivals.map((arrival) => ({ arrival, choice: "merge" })));
    if (edits) await laptop.write(key, { ...(await laptop.data(key)), name: "Again" });
    await rounds();
    // The user is asked about two portraits. Notes keep the lines of both.
    const kept = part === "portrait" ? newer : { notes: expect.stringContaining("A mole") };
    expect((await laptop.data(key))?.[part]).toEqual(kept);
    await laptop.device.answerClashes(() => "mine", laptop.replica.devices());
    await inStep();
    expect(await phone.data(key)).toMatchObject({
      [part]: kept,
      name: edits ? "Again" : "Renamed",
    });
    // That settles it, so the next change to the part is taken unasked.
    await phone.write(key, { ...(await phone.data(key)), [part]: older });
    await inStep();
    expect((await laptop.data(key))?.[part]).toEqual(older);
  },
);

const HIT = { label: "Hit", journal: [{ action: { do: "adjust", path: "health", by: -3 } }] };
const PERFORM = { kind: "perform", author: "gm", who: "GM", number: 1, request: HIT } as never;

test("a player's other device follows the table, and its changes reach the one there", async () => {
  const [phone, laptop] = [await add([character("ann")]), await add()];
  await phone.exchange(ANN, { kind: "begin" });
  await inStep();
  await phone.exchange(ANN, PERFORM);
  await laptop.device.set("gold", 5);
  await inStep();
  await phone.exchange(ANN, PERFORM);
  await inStep();
  expect(await laptop.device.values()).toEqual({ health: 997, gold: 5 });
});

test("a character that joined a table on both devices takes a hit at both once", async () => {
  const [phone, laptop] = [await add([character("ann")]), await add()];
  await inStep();
  for (const member of members) await member.exchange(ANN, { kind: "begin" });
  await phone.exchange(ANN, PERFORM);
  await rounds();
  await laptop.exchange(ANN, PERFORM);
  await rounds();
  expect(phone.replica.devices()).toMatchObject([{ heldApart: [{ key: ANN }] }]);
  await laptop.exchange(ANN, { kind: "end" });
  await inStep();
  expect(await laptop.device.values()).toEqual({ health: 997 });
});

test("a GM's other device asks a player once, and never for what the player did", async () => {
  const key = "party/friday";
  const empty = { name: "Friday", members: {}, order: [], acted: [], round: 0 };
  const [laptop, tablet] = [await add([{ kind: "party", id: "friday", data: empty }]), await add()];
  const mirror = (stamp: number, values: object) => {
    const sheet = character("ann", { values }).data;
    return laptop.exchange(key, {
      kind: "mirror",
      member: "ann",
      author: "a",
      stamp,
      character: sheet,
    });
  };
  await laptop.exchange(key, { kind: "begin" });
  await mirror(1, { health: 20 });
  await inStep();
  await mirror(2, { health: 20, gold: 4 });
  const action = { do: "adjust", path: "health", by: -3 } as const;
  await tablet.device.page.store.enqueue(
    { do: "act", at: ["members", "ann", "character"], action },
    [key],
  );
  await inStep();
  await mirror(3, { health: 20, gold: 6 });
  await inStep();
  const { exchange, data } = (await laptop.device.page.store.open<Party>(key)).version.value;
  expect(data?.members.ann?.character?.values).toEqual({ health: 17, gold: 6 });
  expect(Object.values(exchange?.requests ?? {}).map(({ journal }) => journal)).toEqual([
    [{ changes: [{ at: ["values", "health"], before: 20, after: 17 }] }],
  ]);
});

const SEEDS = [1, 2, 3];

test.each(SEEDS)(
  "random play on three devices loses nothing and asks nothing: %i",
  async (given) => {
    seed = given * 7_919;
    await add([character("ann")]);
    await add();
    await add();
    await inStep();
    const pick = () => members[below(members.length)] as Member;
    // Each device raises a value of its own, so none may ever fall or clash.
    const names = ["health", "might", "gold"];
    const [values, tags] = [{} as Record<string, number>, new Set<string>()];
    const seen = new Map<Member, Record<string, number>>();
    let count = 10;
    const raise = async (member: Member) => {
      const name = names[members.indexOf(member)] as string;
      values[name] = ++count;
      await member.device.set(name, count);
    };
    const tag = async ({ device }: Member) => {
      const name = `tag ${++count}`;
      if (tags.size < 10) await device.page.setTag([ANN], name, Boolean(tags.add(name)));
    };
    const interrupt = async (member: Member, op: string) => {
      const choice = op === "sheet.load" || op === "sheet.act" ? undefined : below(12);
      if (choice === 0) await tag(member);
      else if (choice === 1) member.hear(pick());
      // A tap would wait its turn behind the job that takes the version.
      else if (choice === 2 && op !== "arrivals.take") await raise(member);
    };

    for (let step = 0; step < 120; step++) {
      const [member, choice] = [pick(), below(20)];
      if (choice < 2) await member.reload();
      else if (choice < 3) await tag(member);
      else if (choice < 8) await raise(member);
      else {
        member.hear(pick());
        meanwhile = (op) => interrupt(member, op);
        await member.turn();
        meanwhile = undefined;
      }
      const now = await member.device.values();
      for (const [name, value] of Object.entries(seen.get(member) ?? {}))
        expect(now[name]).toBeGreaterThanOrEqual(value);
      seen.set(member, now);
    }
    for (const member of members) await member.reload();
    await inStep();
    expect((await members[0]?.device.library())?.[ANN]).toMatchObject({
      data: { values },
      tags: [...tags].sort(),
    });
  },
);
