/** Keeps this library in step with those of the paired devices, for as long as this tab speaks. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { Channel, type Message } from "../../../relay/channel";
import { browser, type Surroundings } from "../../../relay/surroundings";
import { onChange } from "../../../store";
import { FORMAT } from "../../../store/database/records";
import { secretElsewhere } from "../../../store/secrecy";
import type { StoredSetting } from "../../../store/setting";
import { messageOf } from "../../../ui/message";
import { forgetPairing, type Pairing } from "../pairing";
import type { Marks } from "./marks";
import { DEVICE_SLOT, type DeviceMessage } from "./messages";
import type { Peer } from "./peer";
import { follow, forwardingChannels } from "./removal";
import { Replica } from "./replica";
import type { SyncView } from "./view";

/** In seconds. A run of taps or of messages is one turn, and no turn competes with a tap's paint. */
const [GATHERING, RETRY] = [0.3, 15];
/** In seconds: how long after its last message a device counts as in use. */
const IN_USE = 4;

export interface Settings {
  pairing: StoredSetting<Pairing>;
  marks: StoredSetting<[string, Marks][]>;
}

class Sync {
  readonly view = signal<SyncView>({ connected: false, relays: [], waiting: true, devices: [] });
  private readonly channel: Channel;
  private readonly forwarding: Channel[];
  private readonly replica: Replica;
  private readonly stops: (() => void)[];
  /** The slots that are too large to send, with the reason. */
  private readonly oversized = new Map<string, string>();
  private timer?: ReturnType<typeof setTimeout>;
  private retry?: ReturnType<typeof setTimeout>;
  private readonly silences = new Map<Peer, ReturnType<typeof setTimeout>>();
  private isDue = false;
  /** How often the library has changed, and how many of those times have been published. */
  private changes = 1;
  private publishedChanges = 0;
  /** A relay has delivered what it holds. */
  private hasHeard = false;
  private isStopped = false;

  constructor(
    record: Pairing,
    private readonly settings: Settings,
    private readonly surroundings: Surroundings = browser,
  ) {
    this.replica = new Replica(settings.marks);
    const onMessage = (message: Message) => this.hear(message);
    this.channel = new Channel({ ...record, onMessage, surroundings });
    this.forwarding = forwardingChannels(record, surroundings);
    this.stops = [
      ...this.forwarding.map(({ status }) => status.subscribe(() => this.schedule())),
      onChange((keys) => this.noteChange(keys)),
      settings.pairing.current.subscribe(() => this.schedule()),
      this.channel.status.subscribe(({ connected }) => {
        if (connected !== this.view.peek().connected || this.isEnding) this.schedule();
        this.report();
      }),
    ];
  }

  stop(): void {
    this.isStopped = true;
    for (const timer of [this.timer, this.retry, ...this.silences.values()]) clearTimeout(timer);
    for (const stop of this.stops) stop();
    for (const channel of [this.channel, ...this.forwarding]) channel.close();
  }

  private get isEnding(): boolean {
    return Boolean(this.settings.pairing.current.peek()?.ending);
  }

  /** A relay holds the present secret under each former one. */
  private get isForwarded(): boolean {
    return this.forwarding.every(({ status }) => !status.peek().waiting.length);
  }

  private hear({ author, slot, value }: Message): void {
    const peer = this.replica.hear(author, slot, value);
    if (author < this.channel.author) this.leaveMergesTo(peer);
    this.schedule();
  }

  /** If both of two devices merged at every tap, their merges would cross again and again. */
  private leaveMergesTo(peer: Peer): void {
    const resume = () => {
      peer.merges = false;
      this.schedule();
    };
    peer.merges = true;
    clearTimeout(this.silences.get(peer));
    this.silences.set(peer, setTimeout(resume, IN_USE * this.surroundings.second));
  }

  private noteChange(keys?: string[]): void {
    this.replica.noteChange(keys);
    this.changes++;
    this.report();
    this.schedule();
  }

  private schedule(): void {
    this.isDue = true;
    this.timer ??= setTimeout(() => this.turn(), GATHERING * this.surroundings.second);
  }

  private async turn(): Promise<void> {
    this.isDue = false;
    let problem: string | undefined;
    try {
      await this.exchange();
    } catch (error) {
      problem = messageOf(error);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.schedule(), RETRY * this.surroundings.second);
    }
    if (this.isStopped) return;
    this.timer = undefined;
    if (this.isDue) this.schedule();
    const devices = this.replica.devices();
    this.report({ devices, problem: problem ?? [...this.oversized.values()][0] });
  }

  private async exchange(): Promise<void> {
    const { pairing } = this.settings;
    const record = pairing.current.peek();
    if (!record || this.isStopped) return;
    const { name, ending } = record;
    if (ending) return this.end({ format: FORMAT, name, items: 0, ended: true });
    this.noteSecrecy();
    const { connected } = this.channel.status.peek();
    this.hasHeard ||= connected;
    if (!this.hasHeard) return this.replica.refresh();
    this.keepUpWithPeers(record);
    if (this.isStopped) return;
    // Merging first, a device that was away sends one version that has both sides' changes.
    try {
      await this.replica.takeIn();
    } finally {
      // Changes made offline wait here, since a removed device may know this secret by now.
      if (connected && !this.isStopped && !this.isEnding) await this.publish(name);
    }
  }

  private noteSecrecy(): void {
    for (const [id, peer] of this.replica.peers)
      secretElsewhere.list(id, peer.secretKeys(secretElsewhere.listedBy(id)));
  }

  /** Acts on removals and departures. A new secret, or the pairing's end, stops this `Sync`. */
  private keepUpWithPeers({ moving }: Pairing): void {
    const { pairing } = this.settings;
    const peers = [...this.replica.peers.values()];
    const haveFollowed = Object.keys(moving?.staying ?? {}).every((id) =>
      this.replica.peers.has(id),
    );
    if (peers.some(({ moved }) => moved)) follow(pairing, this.channel.author, peers);
    else if (moving && haveFollowed && this.isForwarded) {
      for (const channel of this.forwarding) channel.close();
      pairing.update({ moving: undefined });
    } else if (!moving && peers[0] && peers.every(({ hasLeft }) => hasLeft))
      pairing.update({ endedBy: peers.at(-1)?.name });
  }

  private async publish(name: string): Promise<void> {
    const seen = this.changes;
    const slots = await this.replica.changedSlots(name);
    for (const [slot, value] of slots) {
      try {
        this.channel.publish(slot, value);
        this.oversized.delete(slot);
      } catch (error) {
        this.oversized.set(slot, `Part of this library is not sent. ${messageOf(error)}`);
      }
    }
    this.publishedChanges = seen;
  }

  /** The keys are kept until a relay can tell the other devices, of any removal too. */
  private end(farewell: DeviceMessage): void {
    this.channel.publish(DEVICE_SLOT, farewell);
    const isTold = !this.channel.status.peek().waiting.includes(DEVICE_SLOT);
    if (isTold && this.isForwarded) forgetPairing(this.settings);
  }

  private report(news: Partial<SyncView> = {}): void {
    const { connected, relays, waiting } = this.channel.status.peek();
    const status = {
      connected,
      relays,
      waiting: this.changes > this.publishedChanges || waiting.length > 0,
    };
    this.view.value = { ...this.view.peek(), ...status, ...news };
  }
}

/** Runs a `Sync` whenever there is a pairing, and gives the way to stop. */
export function runSync(
  settings: Settings,
  show: (view?: SyncView) => void,
  surroundings?: Surroundings,
): () => void {
  const { current } = settings.pairing;
  const keys = computed(() => {
    const record = current.value;
    return record && !record.endedBy && `${record.identity} ${record.secret}`;
  });
  return effect(() => {
    if (!keys.value) return untracked(() => show());
    const sync = untracked(() => new Sync(current.value as Pairing, settings, surroundings));
    const unsubscribe = sync.view.subscribe(show);
    return () => {
      unsubscribe();
      sync.stop();
    };
  });
}
