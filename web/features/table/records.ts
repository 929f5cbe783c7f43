/** The live tables that this browser is at. Their keys stay out of the library and its backups. */

import { computed } from "@preact/signals";
import type { Exchange } from "../../store/exchange/exchange";
import { StoredSetting, type Texts } from "../../store/setting";

interface Common {
  /** The GM's public key. */
  id: string;
  secret: string;
  identity: string;
  relays: string[];
  campaign: string;
  /** The key of what this device brings: the GM's screen, or a player's character. */
  document: string;
  /** The keys of the sheets that the GM shares, by their slots. */
  shared?: Record<string, string>;
  /** The user has ended or left the table, and no relay has that news yet. */
  closing?: boolean;
}

export interface GmRecord extends Common {
  role: "gm";
  /** The address that invitations lead to. */
  site: string;
  /** The players who have left or were removed. A relay may still hold their messages. */
  gone: string[];
  /** Earlier secrets, each with the players who have not yet been heard under a later one. */
  former: { secret: string; awaited: string[] }[];
  /** The state when the GM ended the table. A phone that was asleep still needs its requests. */
  last?: Pick<Exchange, "players" | "requests">;
}

export interface PlayerRecord extends Common {
  role: "player";
  /** The stamps of the GM's last messages that were taken in. */
  stamps: { campaign: number; state: number };
  /** Why this device is no longer at the table, until the player has read that. */
  over?: "ended" | "removed";
}

export type TableRecord = GmRecord | PlayerRecord;

export class TableRecords {
  readonly all = computed(() => this.stored.current.value ?? []);
  private readonly stored: StoredSetting<TableRecord[]>;

  constructor(storage?: () => Texts) {
    this.stored = new StoredSetting("pyrules-tables", storage);
  }

  add(record: TableRecord): void {
    this.write((all) => [...all.filter(({ id }) => id !== record.id), record]);
  }

  /** Starts from what is stored, which another tab may just have changed. */
  update<Kind extends TableRecord>({ id }: Kind, change: (record: Kind) => Partial<Kind>): void {
    this.write((all) =>
      all.map((each) => (each.id === id ? { ...each, ...change(each as Kind) } : each)),
    );
  }

  remove({ id }: TableRecord): void {
    this.write((all) => all.filter((each) => each.id !== id));
  }

  private write(change: (all: TableRecord[]) => TableRecord[]): void {
    this.stored.set(change(this.stored.read() ?? []));
  }
}

export const tables = new TableRecords();

export function isActive(record: TableRecord): boolean {
  return !record.closing && !("over" in record);
}
