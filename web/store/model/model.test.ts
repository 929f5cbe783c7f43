import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { startPython } from "../testing/python";
import { anyCommand, type Command, run } from "./commands";
import { linkFrom, takeIn } from "./exchange";
import { Expected } from "./expected";
import { KEYS, World, watchWrites } from "./world";

const python = startPython();
afterAll(python.stop);

test("whatever tabs and devices do, no change is lost, doubled or reordered, and they agree", async () => {
  watchWrites();
  vi.useFakeTimers({ toFake: ["Date"] });
  const histories = fc.array(anyCommand, { maxLength: 40, size: "max" });
  await fc.assert(fc.asyncProperty(histories, play), { seed: 21, numRuns: 30 });
}, 300_000);

async function play(commands: Command[]): Promise<void> {
  const [world, expected] = [await new World(python).start(), new Expected()];
  for (const command of commands) {
    vi.setSystemTime(Date.now() + 1000);
    await run(world, expected, command);
    // No work may be under way when the other device's storage is swapped in.
    for (const [index, { device }] of world.tabs.entries()) {
      if (device === world.tabs[command.tab]?.device) await world.tabs[index]?.store.sync([]);
    }
  }
  for (const device of world.devices) device.full = false;
  await checkEveryTab(world, expected);
  await exchangeEverything(world, expected);
  await checkEveryTab(world, expected);
}

/** After a link each way, the two devices have the same characters. */
async function exchangeEverything(world: World, expected: Expected): Promise<void> {
  for (const key of KEYS) {
    for (const [from, to] of [
      [0, 2],
      [2, 0],
    ] as const) {
      const link = await linkFrom(world.use(from), key);
      await takeIn(world.use(to), expected, link);
    }
    // Having none and having had some are the same character.
    const none = { counters: {}, notes: "" };
    const laptop = { ...none, ...(await world.use(0).data(key)) };
    expect({ ...none, ...(await world.use(2).data(key)) }).toEqual(laptop);
  }
}

/** Once it has caught up, each tab shows what its device has stored, and that is as expected. */
async function checkEveryTab(world: World, expected: Expected): Promise<void> {
  for (const index of world.tabs.keys()) {
    await world.use(index).store.settled();
    await world.use(index).store.sync();
  }
  for (const index of world.tabs.keys()) {
    const { store, device, readStoredCopies } = world.use(index);
    const documents = await Promise.all(KEYS.map((key) => store.open(key)));
    await store.sync();
    expect(store.unsaved.value).toEqual([]);
    expect(documents.map((each) => each.copy())).toMatchObject(await readStoredCopies(KEYS));
    for (const { key, version } of documents) expected.check(device, key, version.peek());
  }
}
