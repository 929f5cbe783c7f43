/** What another of the user's devices last published. */

import { MAX_LABEL } from "../../../generated/limits";
import { FORMAT } from "../../../store/database/records";
import { libraryMembers } from "../../../store/libraryMembers";
import { clip } from "../../../ui/wording";
import { DEVICE_SLOT, type DeviceMessage, type Item, isItem, MOVED_SLOT } from "./messages";

export class Peer {
  readonly items = new Map<string, Item>();
  readonly attachments = new Map<string, unknown>();
  device?: DeviceMessage;
  /** It has removed a device: the new secret, encrypted for each that stays. */
  moved?: Record<string, string>;
  /** It is in use, and merges are left to it. */
  merges = false;
  private readonly keysBySlot = new Map<string, string[]>();

  constructor(readonly id: string) {}

  get name(): string {
    return clip(String(this.device?.name ?? "Another device"), MAX_LABEL);
  }

  get isNewer(): boolean {
    return Number(this.device?.format) > FORMAT;
  }

  /** Nothing is taken from a device until it has said which release's format it writes. */
  get isReadable(): boolean {
    return this.device !== undefined && !this.isNewer && !this.hasLeft;
  }

  get hasLeft(): boolean {
    return Boolean(this.device?.ended);
  }

  /** The documents on which it rolls in secret. Those in `before` stay until all of them have come. */
  secretKeys(before: string[]): string[] {
    if (this.hasLeft) return [];
    const hasCome = (key: string) => this.items.has(key);
    const now = [...this.items].flatMap(([key, { secret, data }]) =>
      secret ? [key, ...libraryMembers(data).filter(hasCome)] : [],
    );
    return [...new Set(before.every(hasCome) ? now : [...before, ...now])];
  }

  /** How many of its items have yet to come. */
  get missing(): number {
    return Math.max(0, Number(this.device?.items) - this.items.size) || 0;
  }

  hear(slot: string, value: unknown): void {
    const entries = Object.entries(value ?? {});
    if (slot === DEVICE_SLOT) this.device = (value ?? undefined) as DeviceMessage;
    else if (slot === MOVED_SLOT) this.moved = Object.fromEntries(entries);
    else if (slot.startsWith("items "))
      this.replace(
        this.items,
        slot,
        entries.filter(([, item]) => isItem(item)),
      );
    else if (slot.startsWith("attachments ")) this.replace(this.attachments, slot, entries);
  }

  private replace(all: Map<string, unknown>, slot: string, entries: [string, unknown][]): void {
    for (const key of this.keysBySlot.get(slot) ?? []) all.delete(key);
    for (const [key, value] of entries) all.set(key, value);
    this.keysBySlot.set(
      slot,
      entries.map(([key]) => key),
    );
  }
}
