/** Keeps one relay supplied with a device's events, and passes on those that the relay holds. */

import { AbstractRelay } from "nostr-tools/abstract-relay";
import type { Filter } from "nostr-tools/filter";
import { addressOf, type Event, type EventCipher, type Topic } from "./events";
import type { Surroundings } from "./surroundings";

/** A relay that is `slowed` or `refusing` can be read, but is turning this device's events away. */
export type RelayState = "connecting" | "connected" | "slowed" | "refusing" | "down";

export interface ConnectionOwner {
  cipher: EventCipher;
  /** This device's latest events, by address. */
  own: ReadonlyMap<string, Event>;
  receive(event: Event): void;
  /** Whether a head has come without all of its pieces. */
  lacksPieces(): boolean;
  changed(): void;
}

/** These waits are in seconds. */
const [PATIENCE, AUDIT_INTERVAL, LONGEST_WAIT, RATE_WAIT] = [10, 30, 30, 10];
const AUDITS_FOR_EACH_OF_PIECES = 10;
const SENT_AT_ONCE = 8;
/** Relays cut an answer short at a limit of their own, which is never below this. */
const FULL_PAGE = 100;
const ALL: Topic[] = ["heads", "pieces"];

export class Connection {
  state: RelayState = "connecting";
  /** What the relay said when it last refused an event. */
  reason = "";
  private relay?: AbstractRelay;
  /** The id of this device's event that the relay is known to hold, by address. */
  private readonly held = new Map<string, string>();
  /** The addresses that the current audit has yet to find there. */
  private unseen = new Set<string>();
  /** The last audit missed an event that the relay had accepted. */
  private hasLost = false;
  /** Addresses to send, the longest waiting first. */
  private readonly due = new Set<string>();
  private readonly sending = new Set<string>();
  private failures = 0;
  private refusals = 0;
  /** Rises each time that the connection is dropped, so that older work can be abandoned. */
  private attempt = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    readonly url: string,
    private readonly owner: ConnectionOwner,
    private readonly surroundings: Surroundings,
  ) {}

  get answers(): boolean {
    return this.state !== "connecting" && this.state !== "down";
  }

  holds(address: string): boolean {
    return this.held.get(address) === this.owner.own.get(address)?.id;
  }

  offer(address: string): void {
    if (!this.holds(address)) this.due.add(address);
    this.send();
  }

  /** Subscribes to everything each time. Asking only for new events would miss a slow clock's. */
  async connect(): Promise<void> {
    this.close();
    if (this.answers) this.become("connecting");
    const { attempt } = this;
    try {
      const address = await this.surroundings.socketAddress(this.url);
      if (attempt !== this.attempt) return;
      // The channel verifies each event, and only once however many relays repeat it.
      const relay = new AbstractRelay(address, {
        verifyEvent: (_): _ is never => true,
        websocketImplementation: this.surroundings.WebSocket,
      });
      this.relay = relay;
      relay.publishTimeout = this.inMilliseconds(PATIENCE);
      relay.onnotice = () => {};
      relay.onclose = () => this.fail(attempt);
      await relay.connect({ timeout: this.inMilliseconds(PATIENCE) });
      await this.audit(relay, 0);
    } catch {
      this.fail(attempt);
    }
  }

  close(): void {
    this.attempt++;
    clearTimeout(this.timer);
    clearTimeout(this.pause);
    this.pause = undefined;
    this.sending.clear();
    // Otherwise the library would try to unsubscribe over a socket that it has closed.
    this.relay?.openSubs.clear();
    this.relay?.close();
    this.relay = undefined;
  }

  private fail(attempt: number): void {
    if (attempt !== this.attempt) return;
    this.close();
    this.timer = setTimeout(() => this.connect(), this.backOff(0.5, this.failures++));
    this.become("down");
  }

  /** Reads back what the relay holds, to detect lost events and a dead socket. */
  private async audit(relay: AbstractRelay, count: number): Promise<void> {
    const { attempt, owner } = this;
    const whole = count % AUDITS_FOR_EACH_OF_PIECES === 0 || this.hasLost || owner.lacksPieces();
    const topics: Topic[] = whole ? ALL : ["heads"];
    this.unseen = new Set(
      [...owner.own.values()]
        .filter((event) => topics.includes(owner.cipher.topicOf(event)))
        .map(addressOf),
    );
    let page = await this.read(relay, owner.cipher.filter(topics), count === 0);
    while (page.length >= FULL_PAGE) {
      const until = Math.min(...page);
      page = await this.read(relay, { ...owner.cipher.filter(topics), until }, false);
      if (page.every((stamp) => stamp >= until)) break;
    }
    if (attempt !== this.attempt) return;
    if (count) this.failures = 0;
    this.hasLost = [...this.unseen].some((address) => this.held.has(address));
    for (const address of this.unseen) this.held.delete(address);
    const next = () => this.audit(relay, count + 1).catch(() => this.fail(attempt));
    this.timer = setTimeout(next, this.inMilliseconds(AUDIT_INTERVAL));
    for (const address of owner.own.keys()) if (!this.holds(address)) this.due.add(address);
    this.become(this.answers ? this.state : "connected");
    this.send();
  }

  /** Resolves with the stamps of the stored events. A `lasting` subscription then stays open. */
  private read(relay: AbstractRelay, filter: Filter, lasting: boolean): Promise<number[]> {
    const { attempt } = this;
    const stamps: number[] = [];
    return new Promise((resolve, reject) => {
      let isStored = true;
      const silence = () => setTimeout(reject, this.inMilliseconds(PATIENCE));
      let timer = silence();
      const subscription = relay.subscribe([{ ...filter, limit: 500 }], {
        // By default, nostr-tools would treat a silent relay as having finished its answer.
        eoseTimeout: this.inMilliseconds(60 * PATIENCE),
        onevent: (event) => {
          if (isStored) {
            stamps.push(event.created_at);
            clearTimeout(timer);
            timer = silence();
          }
          this.owner.receive(event);
          const address = addressOf(event);
          if (this.owner.own.get(address)?.id === event.id) this.noteHeld(address, event);
        },
        oneose: () => {
          isStored = false;
          clearTimeout(timer);
          resolve(stamps);
          if (!lasting && relay.connected) subscription.close();
        },
        onclose: () => {
          if (lasting || isStored) this.fail(attempt);
        },
      });
    });
  }

  private send(): void {
    const { relay } = this;
    if (!relay || !this.answers || this.pause) return;
    for (const address of this.due) {
      if (this.sending.size >= (this.refusals ? 1 : SENT_AT_ONCE)) return;
      if (this.holds(address)) this.due.delete(address);
      else if (!this.sending.has(address)) this.publish(relay, address);
    }
  }

  private async publish(relay: AbstractRelay, address: string): Promise<void> {
    const { attempt } = this;
    const event = this.owner.own.get(address) as Event;
    this.sending.add(address);
    const refusal = await relay.publish(event).then(
      () => undefined,
      (error: Error) => error.message,
    );
    if (attempt !== this.attempt) return;
    if (refusal === "publish timed out") return this.fail(attempt);
    this.sending.delete(address);
    const isSlowed = refusal?.startsWith("rate-limited:");
    // Move it to the back of the line, so that a busy slot or a refused event blocks no other.
    if (!isSlowed) {
      this.due.delete(address);
      this.due.add(address);
    }
    if (refusal === undefined || refusal.startsWith("duplicate:")) {
      this.noteHeld(address, event);
      this.refusals = Math.max(0, this.refusals - 1);
      this.become("connected");
      return this.send();
    }
    this.reason = refusal;
    this.become(isSlowed ? "slowed" : "refusing");
    this.pause ??= setTimeout(
      () => {
        this.pause = undefined;
        this.send();
      },
      this.backOff(isSlowed ? RATE_WAIT : 2, this.refusals++),
    );
  }

  private noteHeld(address: string, event: Event): void {
    this.held.set(address, event.id);
    this.unseen.delete(address);
  }

  private become(state: RelayState): void {
    this.state = state;
    this.owner.changed();
  }

  /** Doubles each time, and is spread out so that a table's devices don't all return at once. */
  private backOff(first: number, times: number): number {
    const seconds = Math.min(LONGEST_WAIT, first * 2 ** times);
    return this.inMilliseconds(seconds * (0.75 + Math.random() / 2));
  }

  private inMilliseconds(seconds: number): number {
    return seconds * this.surroundings.second;
  }
}
