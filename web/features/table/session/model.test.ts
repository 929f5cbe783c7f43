import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import type { Party } from "../../../generated/protocol";
import type { Faults, StandInRelay } from "../../../relay/testing/standInRelay";
import { startPython } from "../../../store/testing/python";
import { CREW, type Device, heat, hit, SCREEN, SHEET, Table } from "./testing/devices";

vi.mock("../../../engine/site", () => ({}));

const python = startPython();
afterAll(python.stop);

const FAULTS: Faults[] = [
  { repeats: true, reorders: true },
  { withholds: true },
  { garbles: true },
  { eventsAMinute: 6 },
];
const ACTS = [
  "GM hits",
  "GM hits on the card",
  "GM has the player brawl",
  "player is hit",
  "second tab earns",
  "next turn",
  "player smites the other",
  "crew draws heat",
  "player brawls",
] as const;
const MISHAPS = [
  "reload",
  "sleep",
  "wake",
  "clock",
  "relay down",
  "relay emptied",
  "relay faulty",
  "member forges",
] as const;

const anyCommand = fc.record({
  what: fc.oneof(fc.constantFrom(...ACTS), fc.constantFrom(...MISHAPS)),
  device: fc.nat(2),
  which: fc.nat(3),
  pauseMs: fc.constantFrom(0, 0, 5, 40),
});
type Command = typeof anyCommand extends fc.Arbitrary<infer Each> ? Each : never;

test("whatever devices and relays do, each action counts once, nothing goes back, and all agree", async () => {
  const histories = fc.array(anyCommand, { minLength: 25, maxLength: 35 });
  await fc.assert(fc.asyncProperty(histories, play), { seed: 25, numRuns: 6, endOnFailure: true });
});

async function play(commands: Command[]): Promise<void> {
  const table = new Table(python);
  try {
    await table.start(["Ann", "Bob"], Object.keys(table.relays));
    await table.shareCrew();
    await table.agreed();
    const expected = table.players.map(() => ({ health: 1_000, gold: 0 }));
    const crew = { heat: 0 };
    const shown = await watchScreen(
      table,
      table.players.map(() => []),
    );
    for (const [index, command] of commands.entries()) {
      await run(table, command, index + 1, expected, crew);
      if (command.what === "reload" && command.device === 2) await watchScreen(table, shown);
      await new Promise((resolve) => setTimeout(resolve, command.pauseMs));
    }
    for (const relay of Object.values(table.relays)) relay.start();
    for (const device of [table.gm, ...table.players]) device.network.wake();
    await table.agreed();
    await table.agreedOnHeat(crew.heat);
    for (const [index, player] of table.players.entries()) {
      expect({ health: 1_000, gold: 0, ...(await player.sheet()).values }).toEqual(expected[index]);
      // Here health only falls.
      expect(shown[index]).toEqual(shown[index]?.toSorted((one, other) => other - one));
    }
  } finally {
    table.stop();
  }
}

/** Notes each health that the GM's screen shows for each player. */
async function watchScreen(table: Table, shown: number[][]): Promise<number[][]> {
  (await table.gm.page.store.open<Party>(SCREEN)).data.subscribe((party) => {
    for (const [index, member] of table.members.entries()) {
      const values = party?.members[member]?.character?.values as { health?: number };
      shown[index]?.push(values?.health ?? 1_000);
    }
  });
  return shown;
}

async function run(
  table: Table,
  { what, device, which }: Command,
  amount: number,
  expected: { health: number; gold: number }[],
  crew: { heat: number },
) {
  const index = device % 2;
  const [player, member] = [table.players[index] as Device, table.members[index] as string];
  const totals = expected[index] as (typeof expected)[number];
  const anyone = table.players[device] ?? table.gm;
  const relay = Object.values(table.relays)[index] as StandInRelay;
  switch (what) {
    case "GM hits":
      totals.health -= amount;
      return table.act({ do: "together", ids: [member], action: hit(amount) });
    case "GM hits on the card": {
      totals.health -= amount;
      const at = ["members", member, "character"];
      return table.gm.page.store.enqueue({ do: "act", at, action: hit(amount) }, [SCREEN]);
    }
    case "player is hit":
      totals.health -= amount;
      return player.page.act(hit(amount), SHEET);
    case "second tab earns": {
      totals.gold += amount;
      const tab = await player.openPage();
      await tab.act({ do: "adjust", path: "gold", by: amount }, SHEET);
      tab.kill();
      player.page.announce([SHEET]);
      return player.page.store.sync([]);
    }
    case "player smites the other":
      totals.gold -= 1;
      (expected[1 - index] as typeof totals).health -= 3;
      return player.smite(table.members[1 - index] as string);
    case "crew draws heat":
      crew.heat += amount;
      return anyone.page.act(heat(amount), CREW);
    case "player brawls":
      crew.heat += 2;
      return player.page.act({ do: "move", path: "brawl", seed: String(amount) }, SHEET);
    case "GM has the player brawl":
      crew.heat += 2;
      return table.act({ do: "together", ids: [member], action: { do: "move", path: "brawl" } });
    case "member forges": {
      // It speaks as a GM would, and every other time as a release that is yet to come.
      const requests = { 9e15: { member, label: "", journal: [{ action: hit(500) }] } };
      const { channel } = table.listener();
      channel.publish("state", { protocol: 1 + (which % 2), requests, ended: true });
      return channel.publish("moved", {});
    }
    case "next turn":
      return table.act({ do: "next_turn" });
    case "reload":
      return anyone.reload();
    case "sleep":
      return anyone.network.sleep();
    case "wake":
      return anyone.network.wake();
    case "clock":
      anyone.network.clockError = which % 2 ? 3_600_000 : -3_600_000;
      return;
    case "relay down":
      return relay.stop();
    case "relay emptied":
      return relay.restartEmpty();
    case "relay faulty":
      relay.faults = FAULTS[which] as Faults;
  }
}
