import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { afterEach, expect, test, vi } from "vitest";
import { Channel, type Message } from "./channel";
import { readInvitation, writeInvitation } from "./invitation";
import { authorOf, decryptFrom, encryptFor, newIdentity, newSecret } from "./keys";
import { type Faults, StandInNetwork, StandInRelay } from "./testing/standInRelay";
import { testRelay } from "./trial";

vi.mock("../engine/site", () => ({}));

const opened: Channel[] = [];
afterEach(() => {
  for (const channel of opened.splice(0)) channel.close();
});

const eventually = (check: () => void) => vi.waitFor(check, { timeout: 50_000, interval: 10 });
const noise = (bytes: number) => bytesToHex(randomBytes(bytes));

function table(count = 1) {
  const relays = Array.from({ length: count }, () => new StandInRelay());
  const byUrl = Object.fromEntries(relays.map((relay, index) => [`wss://r${index}.test`, relay]));
  const secret = newSecret();
  function join(identity = newIdentity(), network = new StandInNetwork(byUrl)) {
    const heard: Message[] = [];
    const onMessage = (message: Message) => heard.push(message);
    const channel = new Channel({
      secret,
      identity,
      relays: Object.keys(byUrl),
      onMessage,
      surroundings: network,
    });
    opened.push(channel);
    const sent = () => eventually(() => expect(channel.status.value.waiting).toEqual([]));
    const hears = (value: unknown) => eventually(() => expect(heard.at(-1)?.value).toEqual(value));
    return { channel, heard, identity, network, sent, hears };
  }
  return { relay: relays[0] as StandInRelay, relays, byUrl, join };
}

test.each<Faults>([
  {},
  { repeats: true, reorders: true },
  { withholds: true },
  { garbles: true },
  { eventsAMinute: 6 },
])("the latest value arrives, and never an earlier one after it, through %o", async (faults) => {
  const { relay, join } = table();
  relay.faults = faults;
  const [writer, reader] = [join(), join()];
  const portrait = noise(15_000);
  for (let count = 1; count <= 12; count++) {
    writer.channel.publish("sheet", { portrait, count });
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  await reader.hears({ portrait, count: 12 });
  const counts = reader.heard.map(({ value }) => (value as { count: number }).count);
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
});

test("a small change to a large value is one event of under 2 KB, after a reload too", async () => {
  const { relay, join } = table();
  const first = join();
  const portrait = noise(40_000);
  first.channel.publish("sheet", { portrait, health: 9 });
  await first.sent();
  first.channel.close();
  const before = relay.accepted.length;
  const second = join(first.identity);
  second.channel.publish("sheet", { portrait, health: 9 });
  await second.sent();
  second.channel.publish("sheet", { portrait, health: 4, note: noise(900) });
  await second.sent();
  const added = relay.accepted
    .slice(before)
    .map((event) => JSON.stringify(["EVENT", event]).length);
  expect(added).toHaveLength(1);
  expect(added[0]).toBeLessThan(2_000);
});

test("a value waits until a relay holds it, and one that restarts empty is filled again", async () => {
  const { relay, join } = table();
  relay.stop();
  const writer = join();
  writer.channel.publish("sheet", 1);
  await eventually(() => expect(writer.channel.status.value.relays[0]?.state).toBe("down"));
  expect(writer.channel.status.value).toMatchObject({ connected: false, waiting: ["sheet"] });
  relay.start();
  await writer.sent();
  relay.restartEmpty();
  await join().hears(1);
});

test("one relay of two is enough, and the other is given what it missed", async () => {
  const { relay, join } = table(2);
  relay.stop();
  const [writer, reader] = [join(), join()];
  writer.channel.publish("sheet", 1);
  await reader.hears(1);
  relay.start();
  await eventually(() => expect(relay.stored.size).toBe(1));
  expect(reader.heard).toHaveLength(1);
});

test("a clock that is an hour fast, and is then put right, loses nothing", async () => {
  const { join } = table();
  const [fast, reader] = [join(), join()];
  fast.network.clockError = 3_600_000;
  fast.channel.publish("sheet", 1);
  await reader.hears(1);
  fast.channel.close();
  join(fast.identity).channel.publish("sheet", 2);
  await reader.hears(2);
});

test("a device that slept catches up, on more slots than a relay gives at once", async () => {
  const { join } = table();
  const [writer, reader] = [join(), join()];
  reader.network.sleep();
  for (let slot = 0; slot < 120; slot++) writer.channel.publish(`slot ${slot}`, slot);
  await writer.sent();
  reader.network.wake();
  await eventually(() => expect(reader.heard).toHaveLength(120));
});

test("a relay passes its test only by storing a message and giving it back", async () => {
  const { relay, byUrl } = table();
  const tried = (second = 5_000) =>
    testRelay("wss://r0.test", Object.assign(new StandInNetwork(byUrl), { second }));
  expect(await tried()).toBeUndefined();
  relay.faults = { refuses: "restricted: members only" };
  expect(await tried()).toContain("members only");
  relay.faults = { withholds: true };
  expect(await tried(200)).toContain("did not pass");
  relay.stop();
  expect(await tried()).toContain("could not be reached");
});

test("an invitation is read back whole, or not at all", () => {
  const invitation = {
    secret: newSecret(),
    host: newSecret(),
    relays: ["served", "wss://a.test/x?y"],
  };
  const text = writeInvitation(invitation);
  expect(readInvitation(`${text}). `)).toEqual(invitation);
  for (let cut = 0; cut < text.length; cut++)
    expect(readInvitation(text.slice(0, cut))).toBeUndefined();
  expect(
    readInvitation(writeInvitation({ ...invitation, relays: ["https://a.test"] })),
  ).toBeUndefined();
});

test("only its reader can read a private text", () => {
  const [writer, reader, other] = [newIdentity(), newIdentity(), newIdentity()];
  const encrypted = encryptFor(authorOf(reader), writer, "the new key");
  expect(decryptFrom(authorOf(writer), reader, encrypted)).toBe("the new key");
  expect(() => decryptFrom(authorOf(writer), other, encrypted)).toThrow();
});
