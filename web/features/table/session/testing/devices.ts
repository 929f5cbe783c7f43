/** Devices at one table, running side by side with the real store, channel and Python. */

import { IDBFactory } from "fake-indexeddb";
import * as idb from "idb";
import { expect, vi } from "vitest";
import type { CampaignFile, Character, Party, PartyRequest } from "../../../../generated/protocol";
import { Channel, type Message } from "../../../../relay/channel";
import { authorOf, newIdentity } from "../../../../relay/keys";
import { StandInNetwork, StandInRelay } from "../../../../relay/testing/standInRelay";
import type { Action } from "../../../../store/queue/task";
import type { Python } from "../../../../store/testing/python";
import { newLocalStorage, openTab, Refusal } from "../../../../store/testing/tabs";
import type { GmRecord } from "../../records";
import { type GmSlots, memberOf } from "../messages";

const FOREVER = new Promise<never>(() => {});
export const SCREEN = "party/friday";
export const SHEET = "character/own";

const GAME = {
  format: 2,
  id: "raiders",
  title: "Raiders of the Fen",
  inputs: { health: { default: 1_000 }, might: { default: 2 }, gold: { default: 0 } },
  rules: { armor: { formula: "8 + might" }, strike: { formula: "dice(1, 20) + might" } },
  moves: {
    smite: {
      roll: "strike",
      steps: [
        { on: "target", move: "take_hit", values: { damage: "3" } },
        { set: "gold", by: -1 },
      ],
    },
    take_hit: { prompts: { damage: { default: 1 } }, steps: [{ set: "health", by: "-damage" }] },
  },
};
export const RAIDER: Character = { format: 3, game: "raiders", game_file: GAME };
export const CAMPAIGN = { ...RAIDER, kind: "campaign", id: "fen", name: "The Fen" } as CampaignFile;

export function hit(damage: number): Action {
  return { do: "move", path: "take_hit", answers: { damage: String(damage) } };
}

export function eventually(check: () => unknown): Promise<unknown> {
  return vi.waitFor(check, { timeout: 40_000, interval: 20 });
}

type Page = Awaited<ReturnType<Device["openPage"]>>;

export class Device {
  readonly network: StandInNetwork;
  /** The tab that speaks for it. */
  page!: Page;
  private readonly database = new IDBFactory();
  private readonly texts = newLocalStorage();

  constructor(private readonly table: Table) {
    this.network = new StandInNetwork(table.relays);
  }

  /** Kills its tab, in the middle of whatever that is doing, and opens another. */
  async reload(): Promise<this> {
    this.page?.kill();
    this.page = await this.openPage();
    this.page.speak();
    return this;
  }

  async openPage() {
    let isAlive = true;
    const connections: idb.IDBPDatabase[] = [];
    const openDB = async (...given: Parameters<typeof idb.openDB>) => {
      if (!isAlive) return FOREVER;
      vi.stubGlobal("indexedDB", this.database);
      connections.push(await idb.openDB(...given));
      return connections.at(-1);
    };
    const python = async (op: string, request: unknown) => {
      const { ok, problems } = await this.table.python.ask(op, request);
      if (!isAlive) return FOREVER;
      if (problems) throw new Refusal(problems);
      return ok;
    };
    vi.doMock("idb", () => ({ ...idb, openDB }));
    const tab = await openTab({ python });
    const records = new (await import("../../records")).TableRecords(() => this.texts);
    const { runSessions } = await import("../sessions");
    const [commands, { exchangeJob }, { announce }] = [
      await import("../commands"),
      await import("../session"),
      await import("../../../../store/changes"),
    ];
    let sessions: ReturnType<typeof runSessions> | undefined;
    await tab.store.resume();
    return {
      ...tab,
      ...commands,
      ...{ records, exchangeJob, announce },
      view: () => Object.values(sessions?.views.value ?? {})[0],
      speak: () => {
        sessions = runSessions(records, this.network);
      },
      kill() {
        isAlive = false;
        sessions?.stop();
        for (const connection of connections) connection.close();
      },
    };
  }

  get record() {
    return this.page.records.all.value[0];
  }

  /** Asks the GM's device for a move that takes 3 health from a member, and 1 gold from this one. */
  smite(target: string): Promise<unknown> {
    const member = memberOf(authorOf(this.record?.identity as string));
    const action: Action = { do: "move", path: "smite", at: [target], seed: "dice" };
    return this.page.exchangeJob(SHEET, {
      kind: "ask",
      request: { member, label: "Smite", journal: [{ action }] },
    });
  }

  async version<Data>(key: string) {
    return (await this.page.store.open<Data>(key)).version.value;
  }

  async sheet(): Promise<Character> {
    return (await this.version<Character>(SHEET)).data as Character;
  }
}

export class Table {
  readonly relays: Record<string, StandInRelay>;
  readonly relay = new StandInRelay();
  readonly gm: Device;
  readonly players: Device[] = [];
  /** Each player's id on the GM's screen. */
  readonly members: string[] = [];
  private readonly listeners: Channel[] = [];

  constructor(readonly python: Python) {
    this.relays = { "wss://one.test": this.relay, "wss://two.test": new StandInRelay() };
    this.gm = new Device(this);
  }

  async start(names: string[], relays = ["wss://one.test"]): Promise<this> {
    const { page } = await this.gm.reload();
    const campaign = { ...CAMPAIGN, gm_only: { notes: "The butler did it" } };
    await page.addCopies([{ kind: "campaign", id: "fen", data: campaign }]);
    await page.goLive(page.records, { campaign, screen: "friday", relays, site: "" });
    for (const name of names) await this.seat(name);
    return this;
  }

  /** One who has the link, and can say anything. */
  listener(secret = (this.gm.record as GmRecord).secret) {
    const heard: Message[] = [];
    const { relays } = this.gm.record as GmRecord;
    const surroundings = new StandInNetwork(this.relays);
    const channel = new Channel({
      secret,
      relays,
      identity: newIdentity(),
      surroundings,
      onMessage: (each) => heard.push(each),
    });
    this.listeners.push(channel);
    return { channel, heard };
  }

  async act(action: PartyRequest["action"]): Promise<void> {
    await this.gm.page.store.change("party.act", { id: "friday", action }, [SCREEN]);
  }

  async mirror(index: number): Promise<Character | undefined> {
    const { data } = await this.gm.version<Party>(SCREEN);
    return data?.members[this.members[index] as string]?.character as Character | undefined;
  }

  /** Resolves once the GM has nothing waiting, and shows each sheet as its player has it. */
  async agreed(): Promise<void> {
    await eventually(async () => {
      for (const [index, player] of this.players.entries()) {
        const { notes: _, last_roll: __, ...sheet } = await player.sheet();
        const { last_roll: ___, ...mirror } = (await this.mirror(index)) ?? { last_roll: 0 };
        expect(mirror).toEqual(sheet);
        expect((await player.version(SHEET)).exchange?.requests).toEqual({});
        expect((await player.page.store.open(SHEET)).pending.value).toEqual([]);
      }
      expect((await this.gm.version(SCREEN)).exchange?.requests).toEqual({});
    });
  }

  stop(): void {
    for (const device of [this.gm, ...this.players]) device.page.kill();
    for (const channel of this.listeners) channel.close();
  }

  private async seat(name: string): Promise<void> {
    const player = await new Device(this).reload();
    const data = { ...RAIDER, id: "own", name, notes: `${name} is the traitor` };
    await player.page.addCopies([{ kind: "character", id: "own", data }]);
    const { channel, heard } = this.listener();
    const offer = () =>
      heard.find(({ slot }) => slot === "campaign") as Message & { value: GmSlots["campaign"] };
    await eventually(() => expect(offer()).toBeDefined());
    channel.close();
    const { id: host, secret, relays } = this.gm.record as GmRecord;
    await player.page.join(player.page.records, { host, secret, relays }, offer(), "own");
    this.players.push(player);
    this.members.push(memberOf(authorOf(player.record?.identity as string)));
    await this.agreed();
  }
}
