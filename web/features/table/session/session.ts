/** What the GM's device and a player's have in common: a channel, kept in step with the library. */

import { computed, signal } from "@preact/signals";
import { engine, Unavailable } from "../../../engine";
import type { Character, Scene, SharedRoll } from "../../../generated/protocol";
import { Channel, type ChannelStatus, type Message } from "../../../relay/channel";
import type { Surroundings } from "../../../relay/surroundings";
import { type OpenDocument, onChange, store } from "../../../store";
import type { Receipt } from "../../../store/exchange/exchange";
import type { ExchangeTask } from "../../../store/queue/task";
import { messageOf } from "../../../ui/message";
import type { TableRecord, TableRecords } from "../records";
import type { Rolls, SheetSlot } from "./messages";
import { Sealer, type SentRequest } from "./sealing";

/** All that the page shows of a table, besides its documents. Other tabs are sent it. */
export interface TableView extends Pick<ChannelStatus, "connected" | "relays"> {
  /** No relay has this device's latest changes. */
  waiting: boolean;
  scene?: Scene;
  /** This player's id in the scene, once the GM's device has seated them. */
  member?: string;
  /** The other players' characters, without their rules, by their ids in the scene. */
  friends?: Record<string, object>;
  /** The label of a change to a shared sheet that the GM's device has yet to make. */
  asked?: string;
  /** In the order in which they arrived, since clocks differ. */
  rolls: (SharedRoll & { id: string; own: boolean })[];
  problems: string[];
}

type Seen = Pick<TableView, "scene" | "member" | "friends" | "asked" | "rolls" | "problems">;
type Order<Task> = Task extends unknown ? Omit<Task, "do"> : never;

const SHOWN_ROLLS = 100;
const RETRY_SECONDS = 5;

export function exchangeJob(key: string, task: Order<ExchangeTask>): Promise<unknown> {
  return store.enqueue({ do: "exchange", ...task }, [key]);
}

/** The documents stay as they are, and are no longer at the table. */
export async function endExchanges({ document, shared = {} }: TableRecord): Promise<void> {
  for (const [slot, key] of Object.entries(shared)) await exchangeJob(key, { kind: "end", slot });
  await exchangeJob(document, { kind: "end" });
}

export abstract class Session<Kind extends TableRecord> {
  readonly view = computed((): TableView => {
    const { connected, relays, waiting } = this.channel.status.value;
    return {
      ...this.seen.value,
      connected,
      relays,
      waiting: waiting.length > 0 || this.unshared.value,
    };
  });

  protected readonly channel: Channel;
  protected readonly seen = signal<Seen>({ rolls: [], problems: [] });
  protected readonly sealer: Sealer;
  protected isStopped = false;
  private readonly unshared = signal(true);
  private readonly heard = new Map<string, Message>();
  private readonly taken = new WeakSet<Message>();
  private readonly problems = new Map<string, string>();
  private readonly knownRolls = new Set<string>();
  /** Held, so that the store keeps them open and up to date. */
  private readonly documents = new Map<string, OpenDocument>();
  private readonly stoppers: (() => void)[];
  private state: "idle" | "running" | "again" = "idle";
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private latestRecord: Kind,
    protected readonly records: TableRecords,
    protected readonly surroundings?: Surroundings,
  ) {
    const onMessage = (message: Message) => {
      this.heard.set(`${message.author} ${message.slot}`, message);
      this.wake();
    };
    this.sealer = new Sealer(latestRecord.identity);
    this.channel = new Channel({ ...latestRecord, onMessage, surroundings });
    this.stoppers = [
      onChange((keys) => {
        if (!keys || keys.some((key) => this.documents.has(key))) this.wake();
      }),
      records.all.subscribe((all) => {
        this.latestRecord = (all.find(({ id }) => id === latestRecord.id) as Kind) ?? this.record;
        this.wake();
      }),
      computed(() => this.channel.status.value.connected).subscribe(() => this.wake()),
      this.channel.status.subscribe(() => this.record.closing && this.wake()),
    ];
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.retry);
    for (const stop of this.stoppers) stop();
    this.channel.close();
  }

  protected get record(): Kind {
    return this.latestRecord;
  }

  /** Acts on what has arrived. */
  protected abstract takeIn(): Promise<void>;

  /** Publishes only saved state. Unsaved state might be lost, and others would see it revert. */
  protected abstract share(): Promise<void>;

  protected async open<Data>(key: string): Promise<OpenDocument<Data>> {
    this.documents.set(key, await store.open(key));
    return this.documents.get(key) as OpenDocument<Data>;
  }

  protected sharedSheets(): Promise<[SheetSlot, OpenDocument<Character>][]> {
    const shared = Object.entries(this.record.shared ?? {}) as [SheetSlot, string][];
    return Promise.all(shared.map(async ([slot, key]) => [slot, await this.open<Character>(key)]));
  }

  /** Throws if the disk would not take a change to one of its documents. */
  protected requireSaved(): void {
    if (store.unsaved.peek().some(({ key }) => this.documents.has(key)))
      throw new Error("They have to be saved first.");
  }

  protected message<Value>(author: string, slot: string) {
    return this.heard.get(`${author} ${slot}`) as (Message & { value: Value }) | undefined;
  }

  /** Those of `author`'s requests about a member that come after `receipt`, in order. */
  protected dueRequests(
    author: string,
    requests: Record<string, SentRequest>,
    member: string,
    receipt?: Receipt,
  ) {
    return Object.entries(requests)
      .filter(([number, sent]) => sent.member === member && Number(number) > (receipt?.upTo ?? 0))
      .map(([number, sent]) => ({ ...this.sealer.unseal(sent, author), number: Number(number) }))
      .sort((one, other) => one.number - other.number);
  }

  protected authors(): string[] {
    return [...this.heard.values()].flatMap(({ author, slot }) => (slot === "state" ? author : []));
  }

  /**
   * Runs `work` for a message until it succeeds once. One sender's failure doesn't block others.
   */
  protected async take(message: Message, who: string, work: () => Promise<unknown>): Promise<void> {
    if (this.taken.has(message)) return;
    const subject = `${message.author} ${message.slot}`;
    const error = await this.trackFailure(subject, `What ${who} sent can’t be used.`, work);
    if (!(error instanceof Unavailable)) this.taken.add(message);
  }

  /** Marks a message as unhandled, so that it is acted on again. */
  protected retake(message: Message): void {
    this.taken.delete(message);
  }

  /** What was wrong with a message that no longer matters. */
  protected forgetProblem(author: string, slot: string): void {
    if (this.problems.delete(`${author} ${slot}`))
      this.show({ problems: [...new Set(this.problems.values())] });
  }

  protected async hearRolls(author: string, rolls: Rolls): Promise<void> {
    if (Object.keys(rolls).every((id) => this.knownRolls.has(`${author} ${id}`))) return;
    this.logRolls(author, (await engine.call("live.read_rolls", { rolls })).rolls);
  }

  protected logRolls(author: string, rolls: Rolls): void {
    const fresh = Object.entries(rolls)
      .map(([id, roll]) => ({
        ...roll,
        id: `${author} ${id}`,
        own: author === this.channel.author,
      }))
      .filter(({ id }) => !this.knownRolls.has(id));
    for (const { id } of fresh) this.knownRolls.add(id);
    if (fresh.length)
      this.show({ rolls: [...this.seen.peek().rolls, ...fresh].slice(-SHOWN_ROLLS) });
  }

  protected show(seen: Partial<Seen>): void {
    this.seen.value = { ...this.seen.peek(), ...seen };
  }

  /** Once a relay has the news that this device is going, it forgets the table. */
  protected async finishClosing(): Promise<void> {
    const { connected, waiting } = this.channel.status.peek();
    if (!connected || waiting.length) return;
    this.records.remove(this.record);
  }

  protected async wake(): Promise<void> {
    const wasIdle = this.state === "idle";
    this.state = "again";
    if (!wasIdle) return;
    while (this.state === "again" && !this.isStopped) {
      // Let queued jobs finish, and the frame that shows their result be drawn, before this work.
      await store.sync([]);
      await new Promise((resolve) => setTimeout(resolve));
      this.state = "running";
      if (this.isStopped) return;
      await this.trackFailure("taking", "The table’s changes can’t be taken in.", () =>
        this.takeIn(),
      );
      if (this.isStopped) return;
      const error = await this.trackFailure("sharing", "Your changes can’t be sent.", () =>
        this.share(),
      );
      this.unshared.value = error !== undefined;
    }
    this.state = "idle";
  }

  /** Runs `work`, and returns its error if it fails. The page shows the error until it succeeds. */
  private async trackFailure(
    subject: string,
    failure: string,
    work: () => Promise<unknown>,
  ): Promise<unknown> {
    const before = this.problems.get(subject);
    const error = await work().then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
    if (error) this.problems.set(subject, `${failure} ${messageOf(error)}`);
    else this.problems.delete(subject);
    if (before !== this.problems.get(subject))
      this.show({ problems: [...new Set(this.problems.values())] });
    if (error) {
      clearTimeout(this.retry);
      this.retry = setTimeout(
        () => this.wake(),
        RETRY_SECONDS * (this.surroundings?.second ?? 1_000),
      );
    }
    return error;
  }
}
