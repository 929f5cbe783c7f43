/**
 * State that devices share through relays, which see only ciphertext.
 *
 * Each device has named slots, and publishes the latest value of each. Values in between may be
 * skipped, so a missed message needs no replay. A channel never delivers a value after a later one
 * from the same author and slot. A new channel delivers the latest ones again.
 */

import { type Signal, signal } from "@preact/signals";
import { dequal } from "dequal";
import { MAX_MESSAGE_BYTES, MEGABYTE } from "../generated/limits";
import { Connection, type RelayState } from "./connection";
import { addressOf, type Event, EventCipher, type Topic } from "./events";
import { type Base, type Head, pack, pieceName, readBase, readHead, valueIn } from "./packets";
import { browser, nextStamp, type Surroundings } from "./surroundings";

export interface Message {
  /** The sender's public key. Anyone with the secret can send, so check who may say what. */
  author: string;
  slot: string;
  /** Any JSON. It is unchecked. */
  value: unknown;
  /** Rises with each of its author's messages, so that an old one is known after a reload too. */
  stamp: number;
}

export interface ChannelStatus {
  /** A relay answers, and what it held has been delivered. */
  connected: boolean;
  relays: { url: string; state: RelayState; reason: string }[];
  /** The slots whose latest value no relay is known to hold. */
  waiting: string[];
}

export interface ChannelOptions {
  secret: string;
  identity: string;
  relays: string[];
  onMessage(message: Message): void;
  surroundings?: Surroundings;
}

/** The latest value in one author's slot. */
interface Version {
  /** The value as JSON, kept only for this device's own slots, to skip sending it twice. */
  json: string;
  base?: Base;
}

/** Far more than a table holds. It bounds what a member who floods the channel can cost. */
const MAX_HELD_BYTES = 16 * MAX_MESSAGE_BYTES;

export class Channel {
  readonly author: string;
  readonly status: Signal<ChannelStatus> = signal({ connected: false, relays: [], waiting: [] });
  private readonly cipher: EventCipher;
  private readonly surroundings: Surroundings;
  private readonly connections: Connection[];
  private readonly stopWaking: () => void;
  /** The latest event at each address, this device's own included. */
  private readonly latest = new Map<string, { stamp: number; bytes: Uint8Array }>();
  private heldBytes = 0;
  private readonly own = new Map<string, Event>();
  /** The latest version in each slot, by the address of its head. */
  private readonly versions = new Map<string, Version>();
  private readonly incomplete = new Map<string, { event: Event; head: Head }>();
  /** What this page has published, and the addresses of the events that carry it. */
  private readonly slots = new Map<string, { json: string; addresses?: string[] }>();
  /** Packing and unpacking run one at a time, so that each sees the results of those before it. */
  private work = Promise.resolve();
  private hasRead = false;
  private closed = false;

  constructor(private readonly options: ChannelOptions) {
    this.surroundings = options.surroundings ?? browser;
    this.cipher = new EventCipher(options.secret, options.identity);
    this.author = this.cipher.author;
    const owner = {
      cipher: this.cipher,
      own: this.own,
      receive: (event: Event) => this.receive(event),
      lacksPieces: () => this.incomplete.size > 0,
      changed: () => {
        // Read this now, so that a relay counts as connected only once its events have been
        // handled.
        const connected = this.connections.some(({ answers }) => answers);
        this.inTurn(() => this.flush(connected));
      },
    };
    this.connections = options.relays.map((url) => new Connection(url, owner, this.surroundings));
    this.stopWaking = this.surroundings.onWake(() => this.reconnect());
    this.reconnect();
    this.report();
  }

  /** Makes `value` the slot's latest. Publishing what the relays already hold sends nothing. */
  publish(slot: string, value: unknown): void {
    const json = JSON.stringify(value);
    if (json === this.slots.get(slot)?.json) return;
    if (new Blob([json]).size > MAX_MESSAGE_BYTES) {
      throw new RangeError(`This is over ${MAX_MESSAGE_BYTES / MEGABYTE} MB, too large to send.`);
    }
    this.slots.set(slot, { json });
    this.report();
    this.inTurn(() => this.flush());
  }

  reconnect(): void {
    if (!this.closed) for (const connection of this.connections) connection.connect();
  }

  close(): void {
    this.closed = true;
    this.stopWaking();
    for (const connection of this.connections) connection.close();
    this.status.value = { ...this.status.peek(), connected: false };
  }

  private inTurn(task: () => Promise<void>): void {
    this.work = this.work.then(() => (this.closed ? undefined : task())).catch(console.error);
  }

  private receive(event: Event): void {
    const address = addressOf(event);
    const before = this.latest.get(address);
    if (before && before.stamp >= event.created_at) return;
    const bytes = this.cipher.open(event);
    if (!bytes || (!before && this.heldBytes > MAX_HELD_BYTES)) return;
    this.remember(event, bytes);
    const isHead = this.cipher.topicOf(event) === "heads";
    this.inTurn(async () => {
      const head = isHead ? await readHead(bytes).catch(() => undefined) : undefined;
      if (head && address === this.cipher.address(event.pubkey, "heads", head.slot)) {
        this.incomplete.set(address, { event, head });
      }
      for (const [at, waiting] of this.incomplete) {
        if (isHead ? at === address : waiting.event.pubkey === event.pubkey) {
          await this.complete(at, waiting.event, waiting.head);
        }
      }
    });
    if (event.pubkey === this.author) this.noteEarlierPage(address, event);
  }

  private remember(event: Event, bytes: Uint8Array): void {
    const address = addressOf(event);
    this.heldBytes += bytes.length - (this.latest.get(address)?.bytes.length ?? 0);
    this.latest.set(address, { stamp: event.created_at, bytes });
    if (event.pubkey === this.author) this.own.set(address, event);
  }

  /** Notes an event that this device signed before a reload. New events must have later stamps. */
  private noteEarlierPage(address: string, event: Event): void {
    this.surroundings.lastStamp = Math.max(this.surroundings.lastStamp, event.created_at);
    this.inTurn(async () => {
      for (const [slot, { json, addresses }] of this.slots) {
        if (!addresses?.includes(address)) continue;
        this.slots.set(slot, { json });
        this.versions.delete(this.cipher.address(this.author, "heads", slot));
      }
      await this.flush();
    });
  }

  /** Delivers a head's value, if all the pieces of its base are here. */
  private async complete(address: string, event: Event, head: Head): Promise<void> {
    const { pubkey: author, created_at: stamp } = event;
    let base = head.base && this.versions.get(address)?.base;
    let value: unknown;
    try {
      if (head.base && base?.hash !== head.base.hash) {
        const addresses = this.pieceAddresses(author, head.slot, head.base.pieces);
        base = await readBase(
          addresses.map((at) => this.latest.get(at)?.bytes),
          head.base.hash,
        );
        if (!base) return;
      }
      value = valueIn(head, base);
    } catch {
      this.incomplete.delete(address); // A member sent nonsense.
      return;
    }
    this.incomplete.delete(address);
    const isOwn = author === this.author;
    this.versions.set(address, { json: isOwn ? JSON.stringify(value) : "", base });
    if (!isOwn && !this.closed) this.options.onMessage({ author, slot: head.slot, value, stamp });
  }

  /** Nothing is signed until a relay has said what this device published before. */
  private async flush(connected = this.status.peek().connected): Promise<void> {
    this.hasRead ||= connected;
    for (const [slot, wanted] of this.hasRead ? this.slots : []) {
      wanted.addresses ??= await this.seal(slot, wanted.json);
    }
    this.report(connected);
  }

  private async seal(slot: string, json: string): Promise<string[]> {
    const address = this.cipher.address(this.author, "heads", slot);
    let version = this.versions.get(address);
    if (version?.json !== json || this.incomplete.has(address)) {
      const reusable = this.incomplete.delete(address) ? undefined : version?.base;
      const { head, base, pieces } = await pack(slot, JSON.parse(json), reusable);
      for (const [index, piece] of pieces.entries())
        this.sign("pieces", pieceName(slot, index), piece);
      this.sign("heads", slot, head);
      version = { json, base };
      this.versions.set(address, version);
    }
    const addresses = [...this.pieceAddresses(this.author, slot, version.base?.pieces), address];
    for (const connection of this.connections) for (const at of addresses) connection.offer(at);
    return addresses;
  }

  private sign(topic: Topic, name: string, bytes: Uint8Array): void {
    this.remember(this.cipher.seal(topic, name, bytes, nextStamp(this.surroundings)), bytes);
  }

  private pieceAddresses(author: string, slot: string, count = 0): string[] {
    return Array.from({ length: count }, (_, index) =>
      this.cipher.address(author, "pieces", pieceName(slot, index)),
    );
  }

  private report(connected = this.status.peek().connected): void {
    if (this.closed) return;
    const isHeld = (addresses?: string[]) =>
      this.connections.some((relay) => addresses?.every((address) => relay.holds(address)));
    const status = {
      connected,
      relays: this.connections.map(({ url, state, reason }) => ({ url, state, reason })),
      waiting: [...this.slots]
        .filter(([, { addresses }]) => !isHeld(addresses))
        .map(([slot]) => slot),
    };
    if (!dequal(status, this.status.peek())) this.status.value = status;
  }
}
