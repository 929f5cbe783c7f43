/** Two devices and their tabs, running the real store and the real Python, one command at a time. */

import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";
import { openMortalPage } from "../testing/mortalPage";
import type { Python } from "../testing/python";
import { newLocalStorage, type Tab } from "../testing/tabs";

export const KEYS = ["character/ann", "character/bob"];
/** Both characters are members of this campaign, and sit on this GM's screen. */
export const [CAMPAIGN, SCREEN] = ["campaign/road", "party/friday"];
export const ALL_KEYS = [...KEYS, CAMPAIGN, SCREEN];

export class Device {
  full = false;
  /** Called before each write. It may abort the transaction. */
  beforeWrite?: (transaction: IDBTransaction) => void;
  readonly globals = { indexedDB: new IDBFactory(), localStorage: newLocalStorage() };

  /** Gives the code that runs next this device's storage. */
  use(): void {
    for (const [name, value] of Object.entries(this.globals)) vi.stubGlobal(name, value);
    current = this;
  }
}

let current: Device | undefined;

/** Lets the device in use refuse or interrupt writes. It lasts until the mocks are restored. */
export function watchWrites(): void {
  for (const method of ["put", "add"] as const) {
    const write = IDBObjectStore.prototype[method];
    vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (
      this: IDBObjectStore,
      ...given
    ) {
      if (current?.full) throw new DOMException("", "QuotaExceededError");
      current?.beforeWrite?.(this.transaction);
      return write.apply(this, given);
    });
  }
}

/** A tab that can be killed. It then never hears from Python or its database again. */
export type MortalTab = Tab & typeof import("../arrivals") & { device: Device; kill(): void };

async function openMortalTab(device: Device, engine: Python, up = true): Promise<MortalTab> {
  device.use();
  const page = await openMortalPage(device.globals.indexedDB, engine, up);
  return { ...page, ...(await import("../arrivals")), device };
}

/** A link or a backup. */
export interface Message {
  from: Device;
  text: string;
}

export class World {
  readonly devices = [new Device(), new Device()] as const;
  /** Two on the first device, and one on the second. */
  readonly tabs: MortalTab[] = [];
  /** Every link and backup that was made. Each can be opened late, and more than once. */
  readonly messages: Message[] = [];

  constructor(readonly python: Python) {}

  /** Both devices start with the same documents, as from one backup. */
  async start(): Promise<this> {
    const [laptop, phone] = this.devices;
    for (const device of [laptop, laptop, phone]) {
      this.tabs.push(await openMortalTab(device, this.python));
    }
    const [head, ids] = [{ format: 3, game: "odd-talents" }, ["ann", "bob"]];
    const campaign = { id: "road", name: "Road" };
    const members = Object.fromEntries(ids.map((id) => [id, { source: "library" }]));
    const party = { name: "Friday", members, order: ids, round: 0, acted: [] };
    const copies = [
      ...ids.map((id) => ({ kind: "character", id, data: { ...head, id, name: id, campaign } })),
      { kind: "campaign", id: "road", data: { ...head, kind: "campaign", ...campaign } },
      { kind: "party", id: "friday", data: party },
    ].map((copy) => ({ ...copy, lineage: { first: 1 } }));
    const met = await this.python.ask("files.meet", { pairs: copies.map((copy) => ({ copy })) });
    const tidy = (met.ok as { data: never }[]).map(({ data }, at) => ({ ...copies[at], data }));
    for (const index of [0, 2]) await this.use(index).addCopies(tidy as never);
    return this;
  }

  use(index: number): MortalTab {
    const tab = this.tabs[index] as MortalTab;
    tab.device.use();
    return tab;
  }

  /** Kills a tab, and opens a new one in its place. */
  async reopen(index: number, up = true): Promise<MortalTab> {
    const { device, kill } = this.use(index);
    kill();
    this.tabs[index] = await openMortalTab(device, this.python, up);
    return this.use(index);
  }
}
