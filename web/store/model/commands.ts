/** What users and their devices do. To add a command, add an entry to `COMMANDS`. */

import fc from "fast-check";
import { vi } from "vitest";
import { withReplay } from "../history/change";
import { backupFrom, linkFrom, takeIn } from "./exchange";
import { type Expected, marksIn } from "./expected";
import { ALL_KEYS, CAMPAIGN, KEYS, type MortalTab, SCREEN, type World } from "./world";

/** What a command is given. It uses those that it needs. */
export interface Choices {
  /** The index of a tab, whose device is in use when the command starts. */
  tab: number;
  key: string;
  /** From 1 to 6. */
  count: number;
}

type Run = (world: World, expected: Expected, choices: Choices) => Promise<unknown>;

const COMMANDS: Record<string, Run> = {
  edit: (world, expected, { tab, key }) => addCounter(world.use(tab), expected, key),

  async editInTwoTabsAtOnce(world, expected, { key }) {
    // Either tab's job may reach the database first, so only the first has a place in the order.
    const edits = [
      addCounter(world.use(0), expected, key),
      addCounter(world.use(1), expected, key),
    ];
    expected.on(world.use(0).device, key).taken.pop();
    await Promise.all(edits);
  },

  typeInNotes: (world, expected, { tab, key, count }) =>
    typeWord(world.use(tab), expected, key, count % 2 === 0),

  typeInTwoTabsAtOnce: (world, expected, { key, count }) =>
    Promise.all([0, 1].map((tab) => typeWord(world.use(tab), expected, key, count % 2 === 0))),

  async setContestedValue(world, expected, { tab, key }) {
    const [{ act, device }, value] = [world.use(tab), expected.newMark("")];
    await act({ do: "override", path: "success_target", override: { value } }, key);
    expected.on(device, key).unsent = value;
  },

  async setInitiative(world, expected, { tab }) {
    const total = expected.newMark("");
    await actOnScreen(world.use(tab), { do: "initiative", id: "ann", total });
    expected.on(world.use(tab).device, SCREEN).unsent = total;
  },

  async editBothFromScreen(world, expected, { tab }) {
    const label = expected.newMark("c");
    const action = { do: "counter", counter: { label, value: 1 } };
    await actOnScreen(world.use(tab), { do: "together", ids: ["ann", "bob"], action });
    for (const key of KEYS) expected.on(world.use(tab).device, key).kept.add(label);
  },

  async addHouseRule(world, expected, { tab }) {
    const [{ store, data, device }, label] = [world.use(tab), expected.newMark("h")];
    const subject = { key: `rules.${label}` };
    const action = { do: "house_rule", subject, label, slots: { formula: "1" } };
    const request = { campaign: await data(CAMPAIGN), action };
    await store.change("campaign.act", request as never, [CAMPAIGN]);
    expected.on(device, CAMPAIGN).kept.add(label);
  },

  undoInCampaign: (world, expected, { tab }) => undo(world.use(tab), expected, CAMPAIGN),

  undoOnScreen: (world, expected, { tab }) => undo(world.use(tab), expected, SCREEN),

  async tagBoth(world, expected, { tab }) {
    const [{ setTag, device }, mark] = [world.use(tab), expected.newMark("t")];
    await setTag(KEYS, mark, true);
    for (const key of KEYS) expected.on(device, key).kept.add(mark);
  },

  undo: (world, expected, { tab, key }) => undo(world.use(tab), expected, key),

  async redo(world, expected, { tab, key }) {
    const { store, device } = world.use(tab);
    for (const each of ALL_KEYS) expected.on(device, each).gone.clear();
    expected.forgetUnsent(device);
    await store.redo(key).catch(unlessChangedSince);
  },

  async sendLink(world, expected, { tab, key }) {
    expected.forgetUnsent(world.use(tab).device);
    world.messages.push(await linkFrom(world.use(tab), key));
  },

  async backUp(world, expected, { tab }) {
    expected.forgetUnsent(world.use(tab).device);
    world.messages.push(await backupFrom(world.use(tab)));
  },

  async openMessage(world, expected, { tab, count }) {
    const message = world.messages.at(-Math.ceil(count / 2));
    if (message) await takeIn(world.use(tab), expected, message);
  },

  hearFromOtherTabs: (world, _, { tab }) => world.use(tab).store.sync(),

  async fillOrFreeDisk(world, _, { tab }) {
    const { device } = world.use(tab);
    device.full = !device.full;
  },

  async closeBeforePythonIsUp(world, expected, { tab, key, count }) {
    const starting = await world.reopen(tab, false);
    await starting.store.open(key);
    for (let edit = 0; edit < count / 2; edit++) {
      const mark = expected.newMark("c");
      takeCounter(starting, expected, key, mark);
      expected.on(starting.device, key).kept.add(mark);
    }
    await vi.waitUntil(() => !starting.store.writing.value, { interval: 1 });
    await world.reopen(tab);
  },

  /** The edit is acknowledged only if it takes fewer than `count` writes. */
  async killInMidWrite(world, expected, { tab, key, count }) {
    const doomed = world.use(tab);
    let writes = 0;
    const killed = new Promise<void>((resolve) => {
      doomed.device.beforeWrite = (transaction) => {
        if (++writes !== count) return;
        doomed.kill();
        transaction.addEventListener("abort", () => resolve());
        transaction.abort();
      };
    });
    await Promise.race([addCounter(doomed, expected, key), killed]);
    doomed.device.beforeWrite = undefined;
    await world.reopen(tab);
  },
};

/** How much likelier than the others each of these is. */
const WEIGHTS: Record<string, number> = {
  edit: 3,
  undo: 3,
  typeInNotes: 2,
  fillOrFreeDisk: 2,
  setContestedValue: 2,
  sendLink: 2,
  backUp: 2,
  openMessage: 4,
};

export interface Command extends Choices {
  name: string;
}

export const anyCommand: fc.Arbitrary<Command> = fc.record({
  name: fc.constantFrom(
    ...Object.keys(COMMANDS).flatMap((name) => Array(WEIGHTS[name] ?? 1).fill(name)),
  ),
  tab: fc.integer({ min: 0, max: 2 }),
  key: fc.constantFrom(...KEYS),
  count: fc.integer({ min: 1, max: 6 }),
});

export async function run(world: World, expected: Expected, { name, ...choices }: Command) {
  world.use(choices.tab);
  await COMMANDS[name]?.(world, expected, choices);
}

async function undo({ store, device }: MortalTab, expected: Expected, key: string) {
  const document = await store.open(key);
  const entry = document.history.peek().done.at(-1);
  if (!entry) return;
  const meant = new Map<string, string[]>();
  for (const each of entry.keys) {
    const version = (await store.open(each)).version.peek();
    const left = marksIn(withReplay(each, version, entry, "undo"));
    const marks = marksIn(version).filter((mark) => !left.includes(mark));
    meant.set(each, marks);
  }
  for (const each of entry.keys) expected.release(each, [...meant.values()].flat());
  expected.forgetUnsent(device);
  await store.undo(key).catch(unlessChangedSince);
  if (device.full || !document.history.peek().undone.some(({ id }) => id === entry.id)) return;
  // A word may come back with the words that another tab typed around it.
  const gone = meant.get(key)?.filter((mark) => !mark.startsWith("w")) ?? [];
  for (const mark of gone) expected.on(device, key).gone.add(mark);
}

function actOnScreen({ store }: MortalTab, action: object) {
  return store.change("party.act", { id: "friday", action } as never, [SCREEN, ...KEYS]);
}

async function addCounter(tab: MortalTab, expected: Expected, key: string): Promise<void> {
  const mark = expected.newMark("c");
  await takeCounter(tab, expected, key, mark);
  expected.on(tab.device, key).kept.add(mark);
}

async function typeWord(tab: MortalTab, expected: Expected, key: string, atStart: boolean) {
  const sheet = await tab.openSheet(key);
  const [shown, mark] = [sheet?.character.peek().notes ?? "", expected.newMark("w")];
  const value = atStart ? ` ${mark} ${shown}` : `${shown} ${mark} `;
  await sheet?.act({ do: "set", path: "notes", value }, shown);
  expected.on(tab.device, key).kept.add(mark);
}

function takeCounter(tab: MortalTab, expected: Expected, key: string, label: string) {
  expected.on(tab.device, key).taken.push(label);
  return tab.act({ do: "counter", counter: { label, value: 1 } }, key);
}

function unlessChangedSince(error: Error): void {
  if (!error.message.includes("has been changed since")) throw error;
}
