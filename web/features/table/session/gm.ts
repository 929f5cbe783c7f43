/** The GM's device: it owns the campaign and the screen, and mirrors each player's sheet. */

import { engine } from "../../../engine";
import { hashOf } from "../../../engine/games";
import type { CampaignFile, Party } from "../../../generated/protocol";
import { Channel, type Message } from "../../../relay/channel";
import { encryptFor } from "../../../relay/keys";
import { documentKey, type OpenDocument, store } from "../../../store";
import type { Player } from "../../../store/exchange/exchange";
import { libraryMembers } from "../../../store/libraryMembers";
import { secretMembers } from "../../../store/secrecy";
import type { GmRecord } from "../records";
import {
  checkProtocol,
  type GmSlots,
  memberOf,
  type PlayerSlots,
  PROTOCOL,
  type SheetSlot,
} from "./messages";
import { exchangeJob, Session } from "./session";

export class GmSession extends Session<GmRecord> {
  /** For each former secret, the channel that hands out the new one, and the players it is for. */
  private readonly forwarding = new Map<string, { channel: Channel; told?: string }>();
  private readonly bulkHashes = new WeakMap<Message, string>();
  private readonly sharedVersions = new WeakSet<object>();
  private sharedCampaign?: { source: CampaignFile; handout: CampaignFile };
  /** Who was on the screen when messages were last taken in. */
  private seated: Party["members"] = {};

  override stop(): void {
    super.stop();
    for (const { channel } of this.forwarding.values()) channel.close();
  }

  protected async takeIn(): Promise<void> {
    const screen = await this.open<Party>(this.record.document);
    const { data, exchange } = screen.version.peek();
    if (this.record.closing) return;
    if (!data || !exchange) return this.records.update(this.record, () => ({ closing: true }));
    for (const author of this.authors()) {
      const state = this.message<PlayerSlots["state"]>(author, "state");
      if (this.record.gone.includes(author)) this.forgetProblem(author, "state");
      if (!state || this.record.gone.includes(author)) continue;
      // Undo can restore an old copy of a member, so read their latest state again.
      const member = memberOf(author);
      const isBack = data.members[member] && !this.seated[member];
      if (isBack || exchange.players[member]?.unseated) this.retake(state);
      if (state.value) await this.takeSheet(state, state.value, screen);
      else
        await this.take(state, "a player", async () =>
          this.records.update(this.record, ({ gone }) => ({ gone: [...gone, author] })),
        );
    }
    this.seated = data.members;
    for (const [slot, sheet] of await this.sharedSheets()) {
      for (const player of Object.values(exchange.players))
        if (!this.record.gone.includes(player.author)) await this.takeRequests(player, slot, sheet);
    }
    for (const [member, { author }] of Object.entries(exchange.players)) {
      if (this.record.gone.includes(author))
        await exchangeJob(screen.key, { kind: "release", member });
    }
  }

  private async takeRequests({ author, name }: Player, slot: SheetSlot, sheet: OpenDocument) {
    const message = this.message<PlayerSlots[SheetSlot]>(author, slot);
    const { exchange } = sheet.version.peek();
    if (!message || exchange?.slot !== slot) return;
    const who = name || "a player";
    await this.take(message, who, async () => {
      const due = this.dueRequests(author, message.value.requests, "", exchange.receipts[author]);
      for (const { number, label, journal } of due) {
        const request = { label, journal };
        await exchangeJob(sheet.key, { kind: "perform", author, who, number, request });
      }
      await this.hearRolls(author, message.value.rolls);
    });
  }

  private async takeSheet(
    message: Message,
    state: NonNullable<PlayerSlots["state"]>,
    screen: OpenDocument<Party>,
  ) {
    const { author, stamp } = message;
    const bulk = this.message<PlayerSlots["bulk"]>(author, "bulk");
    if (bulk && !this.bulkHashes.has(bulk)) this.bulkHashes.set(bulk, hashOf(bulk.value));
    const isWhole = bulk && this.bulkHashes.get(bulk) === state.bulk;
    if (!isWhole && state.protocol === PROTOCOL) return;
    const member = memberOf(author);
    const who = screen.version.peek().exchange?.players[member]?.name || "a player";
    await this.take(message, who, async () => {
      checkProtocol(state);
      const character = { ...state.character, ...(bulk?.value as object) };
      await exchangeJob(screen.key, {
        kind: "mirror",
        member,
        author,
        stamp,
        character,
        receipt: state.receipt,
      });
      const { receipts = {} } = screen.version.peek().exchange ?? {};
      const due = this.dueRequests(author, state.requests, member, receipts[author]);
      for (const { number, journal, secret } of due) {
        const task = {
          do: "exchange",
          kind: "aim",
          author,
          number,
          member,
          action: journal[0]?.action,
          secret: Boolean(secret),
        } as const;
        await store.enqueue(task, keysOfScreen(screen));
      }
      await this.hearRolls(author, state.rolls);
    });
  }

  protected async share(): Promise<void> {
    const screen = await this.open<Party>(this.record.document);
    const { data: party, exchange } = screen.stored.version;
    const isSecret = exchange?.secret && !this.record.closing;
    secretMembers.list(screen.key, isSecret ? libraryMembers(party) : []);
    const current = this.record.closing ? this.record.last : exchange;
    const players = Object.values(current?.players ?? {}).filter(
      ({ author }) => !this.record.gone.includes(author),
    );
    const common = {
      protocol: PROTOCOL,
      players: Object.fromEntries(players.map(({ author, name }) => [author, name])),
      requests: this.sealer.seal(current?.requests ?? {}, (id) => current?.players[id]?.author),
      receipts: exchange?.receipts ?? {},
    };
    const isForwarded = this.forward(players.map(({ author }) => author));
    if (this.record.closing) {
      this.publish("state", { ...common, scene: { order: [], round: 0 }, rolls: {}, ended: true });
      return isForwarded ? this.finishClosing() : undefined;
    }
    if (!party || !exchange) return;
    const campaign = await this.shareCampaign();
    const library = await this.libraryOf(party);
    const request = { party: withoutHiddenSheets(party), library, campaign, rolls: exchange.rolls };
    const shared = await engine.call("live.share_screen", request);
    this.publish("state", { ...common, ...shared, sheets: await this.shareSheets() });
    this.logRolls(this.channel.author, shared.rolls);
    this.show({ scene: shared.scene });
    this.requireSaved();
  }

  /** Publishes the shared sheets and returns their ids by slot. A deleted one is left out. */
  private async shareSheets(): Promise<Record<string, string>> {
    const ids: Record<string, string> = {};
    for (const [slot, sheet] of await this.sharedSheets()) {
      const { version } = sheet.stored;
      const { data, lineage, exchange } = version;
      if (!data || exchange?.slot !== slot) continue;
      ids[slot] = sheet.id;
      if (this.sharedVersions.has(version)) continue;
      const request = { character: { ...sheet.supply(data) }, rolls: exchange.rolls };
      const { character, rolls } = await engine.call("live.share_sheet", request);
      const { game_file: _, campaign: __, ...own } = character;
      this.publish(slot, { character: { ...own, lineage }, rolls, receipts: exchange.receipts });
      this.logRolls(this.channel.author, rolls);
      this.sharedVersions.add(version);
    }
    return ids;
  }

  private async shareCampaign(): Promise<CampaignFile> {
    const document = await this.open<CampaignFile>(documentKey("campaign", this.record.campaign));
    const { data: source, lineage } = document.stored.version;
    if (!source) throw new Error("The campaign is no longer in this library.");
    if (source !== this.sharedCampaign?.source) {
      const handout = await engine.call("live.handout", { campaign: source });
      this.publish("campaign", { data: handout, lineage });
      this.sharedCampaign = { source, handout };
    }
    return this.sharedCampaign.handout;
  }

  private async libraryOf({ members }: Party) {
    const ids = Object.keys(members).filter((id) => members[id]?.source === "library");
    const documents = await Promise.all(
      ids.map((id) => this.open<object>(documentKey("character", id))),
    );
    return Object.fromEntries(documents.map(({ id, stored }) => [id, { ...stored.version.data }]));
  }

  /** Publishes the new secret under each former one. Returns whether the relays have it all. */
  private forward(staying: string[]): boolean {
    const { identity, relays, former } = this.record;
    const heard = this.authors();
    for (const { secret, awaited } of former) {
      const forwarding = this.forwarding.get(secret) ?? {
        channel: this.formerChannel(secret, identity, relays),
      };
      this.forwarding.set(secret, forwarding);
      if (forwarding.told !== staying.join()) {
        forwarding.told = staying.join();
        const moved = staying.map((author) => [
          author,
          encryptFor(author, identity, this.record.secret),
        ]);
        forwarding.channel.publish("moved", Object.fromEntries(moved) satisfies GmSlots["moved"]);
      }
      const isAwaited = awaited.some(
        (author) => staying.includes(author) && !heard.includes(author),
      );
      if (isAwaited || forwarding.channel.status.peek().waiting.length) continue;
      forwarding.channel.close();
      this.forwarding.delete(secret);
      this.records.update(this.record, (now) => ({
        former: now.former.filter((each) => each.secret !== secret),
      }));
    }
    return [...this.forwarding.values()].every(
      ({ channel }) => !channel.status.peek().waiting.length,
    );
  }

  private formerChannel(secret: string, identity: string, relays: string[]): Channel {
    const channel = new Channel({
      secret,
      identity,
      relays,
      onMessage() {},
      surroundings: this.surroundings,
    });
    channel.status.subscribe(() => this.wake());
    return channel;
  }

  private publish<Slot extends keyof GmSlots & string>(slot: Slot, value: GmSlots[Slot]): void {
    this.channel.publish(slot, value);
  }
}

/** Drops hidden members' sheets. The scene needs only their names, and sheets are slow to read. */
function withoutHiddenSheets(party: Party): Party {
  // A companion's name is on its holder's sheet.
  const holders = new Set(Object.values(party.members).map(({ holder }) => holder));
  const members = Object.entries(party.members).map(([id, member]) => {
    if (!member.character || member.revealed) return [id, member];
    const { name } = member.character;
    return [id, { ...member, character: holders.has(id) ? member.character : { name } }];
  });
  return { ...party, members: Object.fromEntries(members) };
}

/** The screen, and its members from the library. */
export function keysOfScreen({ key, data }: OpenDocument): string[] {
  return [key, ...libraryMembers(data.peek())];
}
