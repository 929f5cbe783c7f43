/** This device's library, as the items that it publishes. It rereads only what has changed. */

import { dequal } from "dequal/lite";
import type { Copy } from "../../../generated/protocol";
import { readTransaction } from "../../../store/database/connection";
import type { AnyTransaction } from "../../../store/database/layout";
import { checkRecord, unpackGames } from "../../../store/database/records";
import { lastPairedVersion } from "../../../store/database/sharedVersions";
import { type Filing, filingOf } from "../../../store/history/version";
import { parseKey } from "../../../store/kinds";
import { stampOf, withFiling } from "../../../store/queue/receive";
import type { StoredSetting } from "../../../store/setting";
import { type Marks, marksFor } from "./marks";
import {
  type Attachments,
  attachmentSlot,
  baseOf,
  type Item,
  itemSlot,
  withoutAttachments,
} from "./messages";

/** A stored document. One that was deleted for good has no `filing`, and no data. */
interface Own {
  revision: string;
  slot: string;
  version: Omit<Item, "marks">;
  filing?: Filing;
  copy?: Copy;
  attachments: Attachments;
}

export class OwnLibrary {
  private readonly documents = new Map<string, Own>();
  private readonly marks: Map<string, Marks>;
  private marksChanged = false;
  /** The keys to read again, or all. */
  private stale: Set<string> | "all" = "all";
  private readonly changedKeys = new Set<string>();
  private readonly changedSlots = new Set<string>();
  private attachmentSlots = new Map<string, Attachments>();

  constructor(private readonly storedMarks: StoredSetting<[string, Marks][]>) {
    this.marks = new Map(storedMarks.read());
  }

  keys(): string[] {
    return [...this.marks.keys()].filter((key) => this.documents.has(key));
  }

  item(key: string): Item | undefined {
    const [own, marks] = [this.documents.get(key), this.marks.get(key)];
    return own && marks && { ...own.version, marks };
  }

  /** The versions that have been read since this was last asked. */
  takeChangedCopies(): Copy[] {
    const copies = [...this.changedKeys].flatMap((key) => this.copy(key) ?? []);
    this.changedKeys.clear();
    return copies;
  }

  copy(key: string): Copy | undefined {
    return this.documents.get(key)?.copy;
  }

  /** As an arrival records it. */
  stamp(key: string): string {
    const own = this.documents.get(key);
    return stampOf(own && withFiling({ lineage: own.version.lineage } as Copy, own.filing));
  }

  markStale(keys?: string[]): void {
    if (!keys) this.stale = "all";
    else if (this.stale !== "all") for (const key of keys) this.stale.add(key);
  }

  /** Reads what has changed, and counts the marks that were switched here. */
  async refresh(): Promise<void> {
    const { stale } = this;
    this.stale = new Set();
    const read = await readTransaction(async (tx) => {
      const stored = () => tx.objectStore("documents").getAllKeys();
      const keys = stale === "all" ? new Set([...this.marks.keys(), ...(await stored())]) : stale;
      return Promise.all([...keys].map(async (key) => [key, await this.read(tx, key)] as const));
    }).catch((error) => {
      this.markStale();
      throw error;
    });
    for (const [key, own] of read) this.remember(key, own);
    this.saveMarks();
  }

  /** For marks from another device, once the library has been made to match them. */
  setMarks(key: string, marks: Marks): void {
    if (dequal(marks, this.marks.get(key))) return;
    this.marks.set(key, marks);
    this.marksChanged = true;
    this.changedSlots.add(itemSlot(key));
  }

  /** The new value of each slot that has changed since this was last asked. */
  takeChangedSlots(): Map<string, unknown> {
    if (!this.changedSlots.size) return new Map();
    const items = new Map([...this.changedSlots].map((slot) => [slot, {} as Record<string, Item>]));
    const attachments = new Map([...this.attachmentSlots.keys()].map((slot) => [slot, {}]));
    this.changedSlots.clear();
    // Sort them, so that a reloaded page finds the same value on the relays and sends nothing.
    for (const key of this.keys().sort()) {
      const own = this.documents.get(key) as Own;
      const inSlot = items.get(own.slot);
      if (inSlot) inSlot[key] = this.item(key) as Item;
      for (const [hash, value] of Object.entries(own.attachments)) {
        const slot = attachmentSlot(hash);
        attachments.set(slot, { ...attachments.get(slot), [hash]: value });
      }
    }
    const isNew = ([slot, held]: [string, Attachments]) =>
      !dequal(Object.keys(held), Object.keys(this.attachmentSlots.get(slot) ?? {}));
    const changed = new Map<string, unknown>([...items, ...[...attachments].filter(isNew)]);
    this.attachmentSlots = attachments;
    return changed;
  }

  /** Undefined for a record that is missing or damaged: neither is a deletion. */
  private async read(tx: AnyTransaction, key: string): Promise<Own | undefined> {
    const [record, card] = await Promise.all([
      tx.objectStore("documents").get(key),
      tx.objectStore("cards").get(key),
    ]);
    const known = this.documents.get(key);
    try {
      const { revision, lineage, changed, former, exchange } = checkRecord(
        record as NonNullable<typeof record>,
      );
      if (known?.revision === revision) return known;
      const own = { revision, slot: itemSlot(key), version: { lineage }, attachments: {} };
      const [stored] = await unpackGames(tx, [record as NonNullable<typeof record>]);
      if (!stored) return own;
      const copy = { ...parseKey(key), data: withoutLastRoll(stored as Copy["data"]), lineage };
      const data = withoutAttachments(copy.data, own.attachments);
      const taken = await lastPairedVersion(tx, key);
      const hasChanged = taken && !dequal(taken.lineage, lineage);
      const base = hasChanged ? baseOf(data, taken, own.attachments) : undefined;
      const version = { lineage, changed: new Date(changed).toISOString(), former, data, base };
      return {
        ...own,
        version: { ...version, live: exchange && true, secret: exchange?.secret || undefined },
        copy,
        filing: filingOf(card ?? {}),
      };
    } catch {
      return undefined;
    }
  }

  private remember(key: string, own?: Own): void {
    const known = this.documents.get(key);
    if (own !== known) {
      this.changedKeys.add(key);
      this.changedSlots.add(itemSlot(key));
    }
    if (own) this.documents.set(key, own);
    else this.documents.delete(key);
    const marks = this.marks.get(key);
    // What was deleted before pairing is not deleted on other devices.
    if (own && (own.filing || marks))
      this.setMarks(key, marksFor(marks ?? {}, own.filing, own.version.data));
    else if (this.marks.delete(key)) this.marksChanged = true;
  }

  private saveMarks(): void {
    if (this.marksChanged) this.storedMarks.set([...this.marks]);
    this.marksChanged = false;
  }
}

/** A follow-up belongs on the device that rolled, and a roll alone is no change to send. */
function withoutLastRoll({ last_roll: _, ...data }: Copy["data"]): Copy["data"] {
  return data;
}
