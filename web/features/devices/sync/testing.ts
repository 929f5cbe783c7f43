/** One person's devices, running side by side with the real store, channel and Python. */

import { IDBFactory } from "fake-indexeddb";
import { expect } from "vitest";
import type { Copy, Difference } from "../../../generated/protocol";
import { newIdentity, newSecret } from "../../../relay/keys";
import { StandInNetwork, StandInRelay } from "../../../relay/testing/standInRelay";
import { StoredSetting } from "../../../store/setting";
import { eventually, openMortalPage } from "../../../store/testing/mortalPage";
import type { Python } from "../../../store/testing/python";
import { newLocalStorage } from "../../../store/testing/tabs";
import type { Pairing } from "../pairing";
import type { Marks } from "./marks";
import type { SyncView } from "./view";

export const ANN = "character/ann";

export const GAME = {
  format: 2,
  id: "raiders",
  title: "Raiders of the Fen",
  inputs: { health: { default: 1_000 }, might: { default: 2 }, gold: { default: 0 } },
};

export function character(id: string, more: object = {}): Copy {
  const data = { format: 3, game: "raiders", game_file: GAME, id, name: id, ...more };
  return { kind: "character", id, data };
}

export class Device {
  readonly network: StandInNetwork;
  private readonly texts = newLocalStorage();
  readonly pairing = new StoredSetting<Pairing>("pairing", () => this.texts);
  readonly marks = new StoredSetting<[string, Marks][]>("marks", () => this.texts);
  private database = new IDBFactory();
  page!: Awaited<ReturnType<Device["openPage"]>>;
  view?: SyncView;
  private stopSync?: () => void;

  constructor(private readonly home: Household) {
    this.network = new StandInNetwork(home.relays);
  }

  /** Kills its tab, in the middle of whatever that is doing, and opens another. */
  async open(syncs = true): Promise<this> {
    this.close();
    this.page = await this.openPage();
    await this.page.store.resume();
    const show = (view?: SyncView) => {
      this.view = view;
    };
    const { pairing, marks } = this;
    if (syncs) this.stopSync = this.page.runSync({ pairing, marks }, show, this.network);
    return this;
  }

  close(): void {
    this.stopSync?.();
    this.page?.kill();
    this.view = undefined;
  }

  async wipeDatabase(): Promise<void> {
    this.close();
    this.database = new IDBFactory();
    await this.open();
  }

  async set(path: string, value: number): Promise<void> {
    await this.page.act({ do: "set", path, value: String(value) }, ANN);
  }

  remove(name: string): void {
    const listed = this.view?.devices ?? [];
    const names = {
      ...this.pairing.read()?.moving?.staying,
      ...Object.fromEntries(listed.map((each) => [each.id, each.name])),
    };
    this.page.removeDevice(
      this.pairing,
      Object.keys(names).find((id) => names[id] === name) ?? "",
      listed,
    );
  }

  async library() {
    const cards = await this.page.listCards();
    const copies = await this.page.readStoredCopies(cards.map(({ key }) => key));
    const entries = cards.map(({ key, tags = [], binned }, index) => {
      const { data, lineage } = copies[index] ?? {};
      return [key, { data, lineage, tags: tags.toSorted(), binned: Boolean(binned) }] as const;
    });
    return Object.fromEntries(entries);
  }

  async values(): Promise<Record<string, number>> {
    return ((await this.library())[ANN]?.data?.values ?? {}) as Record<string, number>;
  }

  async answerClashes(
    choose: (row: Difference) => "mine" | "theirs",
    others = this.view?.devices,
  ): Promise<void> {
    for (const arrival of others?.flatMap(({ clashes }) => clashes) ?? []) {
      const { questions } = await this.page.compare(arrival);
      const answers = Object.fromEntries(
        questions.map(({ id, rows }) => [id, choose(rows[0] as Difference)]),
      );
      await this.page.decide([{ arrival, choice: "merge", answers }]);
    }
  }

  private async openPage() {
    const page = await openMortalPage(this.database, this.home.python);
    const [arrivals, sync] = [await import("../../../store/arrivals"), await import("./sync")];
    return {
      ...page,
      ...arrivals,
      ...sync,
      ...(await import("./replica")),
      ...(await import("./removal")),
    };
  }
}

export class Household {
  readonly relay = new StandInRelay();
  readonly relays = { "wss://one.test": this.relay };
  readonly devices: Device[] = [];
  readonly keys: { secret: string; relays: string[] };

  constructor(
    readonly python: Python,
    relays = ["wss://one.test"],
  ) {
    this.keys = { secret: newSecret(), relays };
  }

  async add(name: string, copies: Copy[] = [], syncs = true): Promise<Device> {
    const device = await new Device(this).open(syncs);
    const { ok } = await this.python.ask("files.meet", { pairs: copies.map((copy) => ({ copy })) });
    const tidy = ok as Pick<Copy, "data">[];
    await device.page.addCopies(
      copies.map((copy, at) => ({ ...copy, data: tidy[at]?.data ?? {} })),
    );
    device.pairing.set({ ...this.keys, identity: newIdentity(), site: "", name });
    this.devices.push(device);
    return device;
  }

  /** Resolves once every device says that all is in step, and fails unless that is true. */
  async inStep(paired = this.devices): Promise<void> {
    const settled = { outgoing: 0, incoming: 0, clashes: [], problems: [] };
    const devices = paired.slice(1).map(() => settled);
    await eventually(() => {
      for (const { view } of paired) {
        expect(view).toMatchObject({ connected: true, waiting: false, devices });
      }
    });
    const [first, ...others] = await Promise.all(paired.map((device) => device.library()));
    for (const library of others) expect(library).toEqual(first);
  }

  stop(): void {
    for (const device of this.devices) device.close();
  }
}
