/** Devices at one table, running side by side with the real store, channel and Python. */

import { IDBFactory } from "fake-indexeddb";
import { expect } from "vitest";
import type { CampaignFile, Character, Party, PartyRequest } from "../../../../generated/protocol";
import { Channel, type Message } from "../../../../relay/channel";
import { authorOf, newIdentity } from "../../../../relay/keys";
import { StandInNetwork, StandInRelay } from "../../../../relay/testing/standInRelay";
import type { Action } from "../../../../store/queue/task";
import { eventually, openMortalPage } from "../../../../store/testing/mortalPage";
import type { Python } from "../../../../store/testing/python";
import { newLocalStorage } from "../../../../store/testing/tabs";
import type { GmRecord } from "../../records";
import { type GmSlots, memberOf } from "../messages";

export const SCREEN = "party/friday";
export const SHEET = "character/own";
export const CREW = "character/crew";

const GAME = {
  format: 2,
  id: "raiders",
  title: "Raiders of the Fen",
  inputs: { health: { default: 1_000 }, might: { default: 2 }, gold: { default: 0 } },
  rules: {
    armor: { formula: "8 + might" },
    strike: {
      formula: "dice(1, 20) + might",
      follow_ups: { bribe: { to: "30", steps: [{ set: "gold", by: -10 }] } },
    },
  },
  refers_to: ["crew"],
  kinds: {
    crew: {
      inputs: { heat: { default: 0 } },
      moves: {
        draw_heat: { prompts: { amount: { default: 1 } }, steps: [{ set: "heat", by: "amount" }] },
      },
    },
  },
  moves: {
    smite: {
      roll: "strike",
      steps: [
        { on: "target", move: "take_hit", values: { damage: "3" } },
        { set: "gold", by: -1 },
      ],
    },
    brawl: {
      roll: "1d6",
      steps: [{ on: "crew", move: "draw_heat", values: { amount: "2" } }],
    },
    take_hit: { prompts: { damage: { default: 1 } }, steps: [{ set: "health", by: "-damage" }] },
  },
};
export const RAIDER: Character = { format: 3, game: "raiders", game_file: GAME };
export const CAMPAIGN = { ...RAIDER, kind: "campaign", id: "fen", name: "The Fen" } as CampaignFile;

export function hit(damage: number): Action {
  return { do: "move", path: "take_hit", answers: { damage: String(damage) } };
}

export function heat(by: number): Action {
  return { do: "adjust", path: "heat", by };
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
    const tab = await openMortalPage(this.database, this.table.python);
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
        sessions?.stop();
        tab.kill();
      },
    };
  }

  get record() {
    return this.page.records.all.value[0];
  }

  /** Asks the GM's device for a move that takes 3 health from a member, and 1 gold from this one. */
  smite(target: string): Promise<unknown> {
    return this.ask({ do: "move", path: "smite", at: [target], seed: "dice" });
  }

  ask(action: Action): Promise<unknown> {
    const member = memberOf(authorOf(this.record?.identity as string));
    return this.page.exchangeJob(SHEET, {
      kind: "ask",
      request: { member, label: "Smite", journal: [{ action }] },
    });
  }

  async version<Data>(key: string) {
    return (await this.page.store.open<Data>(key)).version.value;
  }

  async crew(): Promise<Character | undefined> {
    return (await this.version<Character>(CREW)).data;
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

  /** The GM makes a crew and shares it, and each player's character joins it. */
  async shareCrew(): Promise<void> {
    const { page } = this.gm;
    const data = {
      ...RAIDER,
      ...{ id: "crew", sheet_kind: "crew", name: "The Eels", notes: "They have a mole" },
      campaign: { id: "fen", name: "The Fen" },
    };
    await page.addCopies([{ kind: "character", id: "crew", data }]);
    await page.shareSheet(page.records, this.gm.record as GmRecord, CREW);
    for (const player of this.players) {
      await eventually(async () => expect(await player.crew()).toBeDefined());
      const { data: crew, lineage } = await player.version<Character>(CREW);
      const sheet = { ...(crew as Character), lineage };
      await player.page.act({ do: "refer", kind: "crew", sheet }, SHEET);
    }
  }

  /** Resolves once every device shows the crew with this heat, and has nothing waiting. */
  async agreedOnHeat(expected: number): Promise<void> {
    await eventually(async () => {
      for (const device of [this.gm, ...this.players]) {
        expect((await device.crew())?.values?.heat ?? 0).toBe(expected);
        expect((await device.version(CREW)).exchange?.requests).toEqual({});
      }
    });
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
        // The stored copy of a crew may be behind the one that is shown and sent.
        const apart = { last_roll: undefined, sheets: undefined };
        const sheet = { ...(await player.sheet()), ...apart, notes: undefined };
        expect({ ...(await this.mirror(index)), ...apart }).toEqual(sheet);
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
    this.players.push(player);
    await this.join(player);
  }

  async join(player: Device): Promise<void> {
    const { channel, heard } = this.listener();
    const offer = () =>
      heard.find(({ slot }) => slot === "campaign") as Message & { value: GmSlots["campaign"] };
    await eventually(() => expect(offer()).toBeDefined());
    channel.close();
    const { id: host, secret, relays } = this.gm.record as GmRecord;
    await player.page.join(player.page.records, { host, secret, relays }, offer(), "own");
    const member = memberOf(authorOf(player.record?.identity as string));
    this.members[this.players.indexOf(player)] = member;
    await this.agreed();
  }
}
