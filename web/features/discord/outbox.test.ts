/** Rolls on the real store and Python, posted to a stand-in for Discord. */

import { IDBFactory } from "fake-indexeddb";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { StoredSetting } from "../../store/setting";
import { eventually, openMortalPage } from "../../store/testing/mortalPage";
import { startPython } from "../../store/testing/python";
import { newLocalStorage } from "../../store/testing/tabs";
import { webhookAddress } from "./address";
import type { Webhook } from "./webhook";

const ADDRESS = "https://discord.com/api/webhooks/1/token?wait=true";
const ANN = "character/ann";
const GAME = {
  format: 2,
  id: "raiders",
  title: "Raiders of the Fen",
  inputs: { gold: { default: 0 } },
  moves: {
    leap: { roll: "dice(1, 1) + 5", follow_ups: { push: { reroll: { roll: "face < 6" } } } },
  },
};

const python = startPython();
afterAll(python.stop);

let database: IDBFactory;
let webhook: StoredSetting<Webhook>;
/** What Discord answers next, before it goes back to taking messages. */
let refusals: (Response | Error | Promise<never>)[];
let isCutOff: boolean;
let requests: { address: string; time: number; lines: string[]; isPosted: boolean }[];

beforeEach(() => {
  const texts = newLocalStorage();
  [database, refusals, requests, isCutOff] = [new IDBFactory(), [], [], false];
  webhook = new StoredSetting("discord", () => texts);
  webhook.set({ address: ADDRESS });
  vi.stubGlobal("fetch", async (address: string, { body }: { body?: string }) => {
    if (isCutOff) throw new TypeError("Failed to fetch");
    if (!body) return Response.json({});
    const [refusal, lines] = [refusals.shift(), JSON.parse(body).content.split("\n")];
    requests.push({ address, time: Date.now(), lines, isPosted: !refusal });
    if (refusal instanceof Error) throw refusal;
    return refusal ?? Response.json({});
  });
});

/** The totals in the channel. */
function posted(): number[] {
  const lines = requests.flatMap(({ lines, isPosted }) => (isPosted ? lines : []));
  return lines.map((line) => Number(/\*\*(\d+)\*\*/.exec(line)?.[1]));
}

async function openTab(up = true) {
  const page = await openMortalPage(database, python, up);
  const outbox = new (await import("./outbox")).Outbox(webhook);
  const posts: Promise<void>[] = [];
  (await import("../../store/changes")).onSteps((entries) => {
    posts.push(outbox.post(entries, webhook.read() as Webhook));
  });
  const finished = () => Promise.all([...posts, outbox.postWaiting()]);
  const roll = (total: number) =>
    page.act({ do: "roll", dice: `1d1 + ${total - 1}`, seed: "dice" }, ANN);
  const leap = () => page.act({ do: "move", path: "leap", seed: "dice" }, ANN);
  const push = () => page.act({ do: "follow", id: "push" }, ANN);
  return { ...page, outbox, finished, roll, leap, push };
}

async function tabWithAnn() {
  const tab = await openTab();
  const data = { format: 3, game: "raiders", game_file: GAME, id: "ann", name: "Ann" };
  await tab.addCopies([{ kind: "character", id: "ann", data }]);
  return tab;
}

test("a roll is posted once, through Undo, Redo and a reload, and an edit never", async () => {
  const tab = await tabWithAnn();
  await tab.roll(7);
  await tab.act({ do: "set", path: "gold", value: "3" }, ANN);
  for (const way of ["undo", "undo", "redo"] as const) await tab.store[way](ANN);
  await tab.finished();
  tab.kill();
  const reloaded = await openTab();
  await reloaded.roll(8);
  await reloaded.finished();
  expect(posted()).toEqual([7, 8]);
  expect(requests[0]?.lines[0]).toMatch(/^\*\*Ann\*\* · /);
});

test("a follow-up is one more line, which names it", async () => {
  const tab = await tabWithAnn();
  await tab.leap().then(tab.push).then(tab.finished);
  const lines = requests.flatMap(({ lines }) => lines);
  expect(lines.map((line) => /push/i.test(line))).toEqual([false, true]);
});

test("two tabs that both do a waiting roll, and both empty the outbox, post it once", async () => {
  const first = await tabWithAnn();
  const second = await openTab(false);
  const late = second.roll(2);
  await eventually(async () => {
    await first.store.settled();
    expect(posted()).toEqual([2]);
  });
  second.start();
  await late;
  vi.stubGlobal("navigator", { onLine: false });
  await Promise.all([first.roll(3), second.roll(4), first.roll(5)]);
  await Promise.all([first.finished(), second.finished()]);
  expect(posted()).toEqual([2]);
  vi.stubGlobal("navigator", {});
  await Promise.all([first.finished(), second.finished()]);
  expect(posted().sort()).toEqual([2, 3, 4, 5]);
});

test("a roll made in secret or in a pause is not posted, by Redo or a follow-up either", async () => {
  const tab = await tabWithAnn();
  const exchange = (task: object) => tab.store.enqueue({ do: "exchange", ...task } as never, [ANN]);
  await exchange({ kind: "begin" });
  await exchange({ kind: "set", settings: { secret: true } });
  await tab.leap();
  await tab.store.undo(ANN);
  await exchange({ kind: "set", settings: { secret: false } });
  await tab.store.redo(ANN);
  await tab.push();
  webhook.update({ paused: true });
  await tab.roll(3);
  webhook.update({ paused: false });
  await tab.roll(4);
  await tab.finished();
  expect(posted()).toEqual([4]);
});

test("when Discord asks for a wait, every tab waits, and the order holds", async () => {
  const [first, second] = [await tabWithAnn(), await openTab()];
  refusals.push(Response.json({ retry_after: 0.4 }, { status: 429 }));
  await first.roll(2);
  await eventually(() => expect(webhook.read()?.notBefore).toBeDefined());
  await second.roll(3);
  await Promise.all([first.finished(), second.finished()]);
  expect(posted()).toEqual([2, 3]);
  const [refused = 0, next = 0] = requests.map(({ time }) => time);
  expect(next - refused).toBeGreaterThanOrEqual(400);
});

test("a post that may have arrived is counted and not repeated, and a 404 ends all posts", async () => {
  const tab = await tabWithAnn();
  refusals.push(new TypeError("Failed to fetch"));
  for (const status of [500, 404]) refusals.push(new Response("", { status }));
  for (const total of [2, 3]) await tab.roll(total).then(tab.finished);
  expect(webhook.read()).toMatchObject({ unconfirmed: 2 });
  for (const total of [4, 5]) await tab.roll(total).then(tab.finished);
  expect(requests).toHaveLength(3);
  expect(webhook.read()).toMatchObject({ gone: true });
});

test("rolls made on a network that leads nowhere wait through a reload, and are posted once", async () => {
  const tab = await tabWithAnn();
  isCutOff = true;
  for (const total of [2, 3]) await tab.roll(total).then(tab.finished);
  expect(webhook.read()).toMatchObject({ unreachable: true, unconfirmed: 0 });
  tab.kill();
  isCutOff = false;
  await (await openTab()).finished();
  expect(posted()).toEqual([2, 3]);
  expect(webhook.read()).toMatchObject({ unreachable: false });
});

test.each([
  ["post again", [3, 2]],
  ["forget", [3]],
] as const)(
  "a roll whose tab died in mid-send waits for the user to say: %s",
  async (decision, totals) => {
    const tab = await tabWithAnn();
    refusals.push(new Promise<never>(() => {}));
    await tab.roll(2);
    await eventually(() => expect(requests).toHaveLength(1));
    tab.kill();
    const reloaded = await openTab();
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    await reloaded.roll(3).then(reloaded.finished);
    expect(webhook.read()).toMatchObject({ unconfirmed: 1 });
    await Promise.all([1, 2].map(() => reloaded.outbox.settleUnconfirmed(decision)));
    clock.mockRestore();
    expect(posted()).toEqual(totals);
    expect(webhook.read()).toMatchObject({ unconfirmed: 0 });
  },
);

test("a roll that waited for one channel doesn't reach another", async () => {
  const tab = await tabWithAnn();
  vi.stubGlobal("navigator", { onLine: false });
  await tab.roll(2).then(tab.finished);
  webhook.set({ address: ADDRESS.replace("1", "2") });
  vi.stubGlobal("navigator", {});
  await tab.roll(3).then(tab.finished);
  expect(posted()).toEqual([3]);
});

test("a webhook that is removed while Discord is being tried gets no roll", async () => {
  const tab = await tabWithAnn();
  const discord = fetch;
  vi.stubGlobal("fetch", (address: string, options: RequestInit) => {
    webhook.set(undefined);
    return discord(address, options);
  });
  await tab.roll(2).then(tab.finished);
  expect(webhook.read()).toBeUndefined();
  webhook.set({ address: ADDRESS });
  await tab.finished();
  expect(requests).toEqual([]);
});

test.each([
  [" https://discord.com/api/webhooks/1/token\n", ADDRESS],
  ["<https://canary.discordapp.com/api/v10/webhooks/1/token/?wait=false>", ADDRESS],
  ["https://discord.com/api/webhooks/1/token?thread_id=5&wait=true", `${ADDRESS}&thread_id=5`],
])("%j is read as a webhook", (pasted, address) => {
  expect(webhookAddress(pasted)).toBe(address);
});

test.each([
  "",
  "https://discord.com/channels/1/2",
  "https://discord.com.test/api/webhooks/1/token",
])("%j is refused", (pasted) =>
  expect(() => webhookAddress(pasted)).toThrow("not a webhook’s address"),
);
