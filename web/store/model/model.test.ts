import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import type { CampaignFile, Character } from "../../generated/protocol";
import { startPython } from "../testing/python";
import { anyCommand, type Command, run } from "./commands";
import { backupFrom, takeIn } from "./exchange";
import { Expected } from "./expected";
import { ALL_KEYS, CAMPAIGN, KEYS, type MortalTab, SCREEN, World, watchWrites } from "./world";

const python = startPython();
afterAll(python.stop);

/** The campaign ends as it began, while a member still holds the version between. */
const UNDONE_RULE = ["addHouseRule", "edit", "undoInCampaign"].map((name) => ({
  name,
  tab: 0,
  key: "character/ann",
  count: 1,
}));

test("whatever tabs and devices do, no change is lost, doubled or reordered, and they agree", async () => {
  watchWrites();
  vi.useFakeTimers({ toFake: ["Date"] });
  const histories = fc.array(anyCommand, { maxLength: 40, size: "max" });
  await fc.assert(fc.asyncProperty(histories, play), {
    seed: 21,
    numRuns: 30,
    examples: [[UNDONE_RULE]],
  });
});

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

/** After a backup each way, the devices have the same, and members play by their campaign. */
async function exchangeEverything(world: World, expected: Expected): Promise<void> {
  for (const device of world.devices) expected.forgetUnsent(device);
  for (const [from, to] of [
    [0, 2],
    [2, 0],
  ] as const) {
    const backup = await backupFrom(world.use(from));
    await takeIn(world.use(to), expected, backup);
  }
  expect(await contentsOf(world.use(2))).toEqual(await contentsOf(world.use(0)));
}

async function contentsOf({ store, data, openSheet }: MortalTab) {
  await store.sync();
  const { house_rules: rules = {} } = (await data(CAMPAIGN)) as object as CampaignFile;
  const characters = [];
  for (const key of KEYS) {
    const sheet = await openSheet(key);
    await store.sync();
    const { campaign, ...own } = (sheet?.character.peek() ?? {}) as Character;
    expect(campaign?.house_rules ?? {}, "drifted").toEqual(rules);
    // Having none and having had some are the same character.
    characters.push({ counters: {}, notes: "", overrides: {}, ...own });
  }
  return { characters, rules, screen: await data(SCREEN) };
}

/** Once it has caught up, each tab shows what its device has stored, and that is as expected. */
async function checkEveryTab(world: World, expected: Expected): Promise<void> {
  for (const index of world.tabs.keys()) {
    await world.use(index).store.settled();
    await world.use(index).store.sync();
  }
  for (const index of world.tabs.keys()) {
    const { store, device, readStoredCopies } = world.use(index);
    const documents = await Promise.all(ALL_KEYS.map((key) => store.open(key)));
    await store.sync();
    expect(store.unsaved.value).toEqual([]);
    expect(documents.map((each) => each.copy())).toMatchObject(await readStoredCopies(ALL_KEYS));
    for (const { key, version } of documents) expected.check(device, key, version.peek());
  }
}

test.each([
  ["party.act", SCREEN, "Friday"],
  ["campaign.act", CAMPAIGN, "Road"],
] as const)(
  "a tab that has heard nothing doesn't rename over another, in %s",
  async (op, key, shown) => {
    const world = await new World(python).start();
    const data = await world.use(1).data(key);
    const about = key === SCREEN ? { id: "friday" } : { campaign: data };
    for (const [tab, name] of [`Wet ${shown}`, `${shown} Gang`].entries()) {
      const request = { ...about, action: { do: "rename", name } };
      await world.use(tab).store.rename(op, request as never, [key], shown);
    }
    expect(await world.use(1).data(key)).toMatchObject({ name: `Wet ${shown} Gang` });
  },
);
