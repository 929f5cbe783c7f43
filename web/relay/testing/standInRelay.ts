/** A relay in memory that misbehaves on demand, and the surroundings of a device that uses it. */

import { type Filter, matchFilter } from "nostr-tools/filter";
import { addressOf, type Event } from "../events";
import type { Surroundings } from "../surroundings";

/** How long a device's second lasts in a test, in milliseconds. */
const SECOND = 20;

export interface Faults {
  /** Sends each event twice, and then one that it has replaced. */
  repeats?: boolean;
  /** Holds each event back for a while of its own. */
  reorders?: boolean;
  /** Says that it has stored an event, and drops it, the first time that each comes. */
  withholds?: boolean;
  /** Sends nonsense and forgeries before each event. */
  garbles?: boolean;
  /** For all connections together, as for a table on one Wi-Fi. */
  eventsAMinute?: number;
  /** Refuses every event, for this reason. */
  refuses?: string;
}

export class StandInRelay {
  faults: Faults = {};
  /** The latest event at each address. */
  readonly stored = new Map<string, Event>();
  /** Every event that was ever accepted, in order. */
  readonly accepted: Event[] = [];
  isUp = true;
  private readonly subscriptions = new Map<StandInSocket, Map<string, Filter>>();
  private acceptedAt: number[] = [];
  private readonly dropped = new Set<string>();

  stop(): void {
    this.isUp = false;
    for (const socket of this.subscriptions.keys()) socket.close();
  }

  start(): void {
    this.isUp = true;
  }

  restartEmpty(): void {
    this.stop();
    this.stored.clear();
    this.start();
  }

  connect(socket: StandInSocket): void {
    this.subscriptions.set(socket, new Map());
  }

  disconnect(socket: StandInSocket): void {
    this.subscriptions.delete(socket);
  }

  hear(socket: StandInSocket, text: string): void {
    const [verb, subject, filter] = JSON.parse(text);
    if (verb === "EVENT") this.store(socket, subject);
    else if (verb === "CLOSE") this.subscriptions.get(socket)?.delete(subject);
    else {
      this.subscriptions.get(socket)?.set(subject, filter);
      const matching = [...this.stored.values()].filter((event) => matchFilter(filter, event));
      const newest = matching.sort((a, b) => b.created_at - a.created_at).slice(0, 100);
      for (const event of newest) this.pass(socket, subject, event);
      socket.tell(["EOSE", subject]);
    }
  }

  private store(sender: StandInSocket, event: Event): void {
    const refusal = this.refusalOf(event);
    sender.tell(["OK", event.id, !refusal, refusal ?? ""]);
    if (refusal || (this.faults.withholds && this.drops(event))) return;
    this.accepted.push(event);
    this.acceptedAt.push(performance.now());
    if ((this.stored.get(addressOf(event))?.created_at ?? 0) >= event.created_at) return;
    this.stored.set(addressOf(event), event);
    for (const [socket, filters] of this.subscriptions) {
      for (const [id, filter] of filters)
        if (matchFilter(filter, event)) this.pass(socket, id, event);
    }
  }

  private drops({ id }: Event): boolean {
    const isNew = !this.dropped.has(id);
    this.dropped.add(id);
    return isNew;
  }

  /** The limits on size and time are those of the strictest public relays. */
  private refusalOf(event: Event): string | undefined {
    this.acceptedAt = this.acceptedAt.filter((time) => time > performance.now() - 60 * SECOND);
    if (this.acceptedAt.length >= (this.faults.eventsAMinute ?? Infinity))
      return "rate-limited: slow down";
    if (JSON.stringify(["EVENT", event]).length > 16_000) return "invalid: too large";
    if (event.created_at > Date.now() / 1_000 + 900) return "invalid: created_at too late";
    return this.faults.refuses;
  }

  private pass(socket: StandInSocket, id: string, event: Event): void {
    const { repeats, reorders, garbles } = this.faults;
    const first = this.accepted.find((old) => addressOf(old) === addressOf(event));
    const forgeries = [
      { ...event, created_at: event.created_at + 1_000 },
      { ...event, content: event.content.slice(4) },
    ];
    if (garbles) socket.tell(["WHAT", 7]);
    for (const sent of [...(garbles ? forgeries : []), event, ...(repeats ? [event, first] : [])]) {
      socket.tell(["EVENT", id, sent], reorders ? Number.parseInt(event.id.charAt(0), 16) * 3 : 0);
    }
  }
}

/** A device's end of a connection. */
export class StandInSocket {
  static readonly OPEN = 1;
  static readonly CLOSING = 2;
  static readonly CLOSED = 3;
  readyState = 0;
  onopen?: () => void;
  onclose?: (event: object) => void;
  onmessage?: (event: { data: string }) => void;

  constructor(
    private readonly relay: StandInRelay | undefined,
    private readonly isAsleep: () => boolean,
  ) {
    setTimeout(() => {
      if (!relay?.isUp || isAsleep() || this.readyState) return this.close();
      this.readyState = StandInSocket.OPEN;
      relay.connect(this);
      this.onopen?.();
    });
  }

  send(text: string): void {
    if (this.carries()) setTimeout(() => this.relay?.isUp && this.relay.hear(this, text));
  }

  tell(message: unknown[], delay = 0): void {
    setTimeout(() => this.carries() && this.onmessage?.({ data: JSON.stringify(message) }), delay);
  }

  close(): void {
    this.readyState = StandInSocket.CLOSED;
    this.relay?.disconnect(this);
    this.onclose?.({});
  }

  private carries(): boolean {
    return this.readyState === StandInSocket.OPEN && !this.isAsleep();
  }
}

/** One device's surroundings. Keep it across the device's reloads. */
export class StandInNetwork implements Surroundings {
  readonly WebSocket: typeof WebSocket;
  second = SECOND;
  lastStamp = 0;
  /** How far the device's clock is ahead, in milliseconds. */
  clockError = 0;
  private isAsleep = false;
  private readonly sleepers = new Set<() => void>();

  /** `relays` are by address, such as `wss://one.test`. */
  constructor(relays: Record<string, StandInRelay>) {
    const isAsleep = () => this.isAsleep;
    this.WebSocket = class extends StandInSocket {
      constructor(url: string) {
        super(relays[url.replace(/\/$/, "")], isAsleep);
      }
    } as unknown as typeof WebSocket;
  }

  async socketAddress(relay: string): Promise<string> {
    return relay;
  }

  now(): number {
    return Date.now() + this.clockError;
  }

  /** Its sockets carry nothing, but still read as open. */
  sleep(): void {
    this.isAsleep = true;
  }

  wake(): void {
    this.isAsleep = false;
    for (const listener of this.sleepers) listener();
  }

  onWake(listener: () => void): () => void {
    this.sleepers.add(listener);
    return () => this.sleepers.delete(listener);
  }
}
