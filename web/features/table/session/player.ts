/** A player's device: it owns one character, and does to it what the GM asks. */

import { dequal } from "dequal/lite";
import { engine } from "../../../engine";
import { hashOf } from "../../../engine/games";
import type { CampaignFile, Character } from "../../../generated/protocol";
import { decryptFrom } from "../../../relay/keys";
import { documentKey, type OpenDocument, store } from "../../../store";
import { follows } from "../../../store/otherSheets";
import type { PlayerRecord } from "../records";
import {
  checkProtocol,
  type GmSlots,
  memberOf,
  type PlayerSlots,
  PROTOCOL,
  type Rolls,
  type SheetSlot,
} from "./messages";
import { endExchanges, exchangeJob, Session } from "./session";

const GM = "the GM";

export class PlayerSession extends Session<PlayerRecord> {
  /** Their names by their keys, as the GM lists them. */
  private players: Record<string, string> = {};
  private readonly sharedExchanges = new WeakSet<object>();
  private sharedVersion?: object;
  private sharedData?: object;
  /** By slot: the number of this device's last request, when the shared sheet was last drawn. */
  private readonly drawnAt = new Map<string, number | undefined>();

  protected async takeIn(): Promise<void> {
    const { id: gm, closing, stamps, document } = this.record;
    const { data, exchange } = (await this.open<Character>(document)).version.peek();
    await this.open(documentKey("campaign", this.record.campaign));
    const moved = this.message<GmSlots["moved"]>(gm, "moved");
    if (moved) return this.move(moved.value[this.channel.author]);
    if (closing) return;
    if (!data || !exchange) return this.records.update(this.record, () => ({ closing: true }));

    // The rules come first, since the requests may rest on them.
    const campaign = this.message<GmSlots["campaign"]>(gm, "campaign");
    if (campaign && campaign.stamp > stamps.campaign) {
      await this.take(campaign, GM, async () => {
        await acceptCampaign(campaign.value, this.record.campaign, {
          gm,
          stamp: campaign.stamp,
          character: document,
        });
        this.noteStamp("campaign", campaign.stamp);
      });
    }
    const state = this.message<GmSlots["state"]>(gm, "state");
    if (state && state.stamp >= stamps.state) {
      await this.take(state, GM, () => this.takeState(state.value, state.stamp));
    }
    this.showFriends();
    const sheets = await this.sharedSheets();
    for (const [slot, sheet] of sheets) await this.takeSheet(slot, sheet);
    for (const [author, name] of Object.entries(this.players)) {
      for (const slot of ["state", ...sheets.map(([each]) => each)]) {
        const message = this.message<{ rolls?: Rolls } | null>(author, slot);
        const rolls = message?.value?.rolls;
        if (rolls)
          await this.take(message, String(name || "a player"), () => this.hearRolls(author, rolls));
      }
    }
  }

  private showFriends(): void {
    const friends = Object.fromEntries(
      Object.keys(this.players).flatMap((author) => {
        const state = this.message<PlayerSlots["state"]>(author, "state")?.value;
        return state?.protocol === PROTOCOL ? [[memberOf(author), state.character]] : [];
      }),
    );
    if (!dequal(friends, this.seen.peek().friends)) this.show({ friends });
  }

  private async takeSheet(slot: SheetSlot, sheet: OpenDocument): Promise<void> {
    const { id: gm, document, campaign } = this.record;
    const message = this.message<GmSlots[SheetSlot]>(gm, slot);
    if (!message) return;
    // Undo restores an old value here, but the GM's device applies the difference, so redraw.
    const lastNumber = sheet.version.peek().exchange?.lastNumber ?? 0;
    if (this.drawnAt.get(slot) !== lastNumber) this.retake(message);
    this.drawnAt.set(slot, lastNumber);
    await this.take(message, GM, async () => {
      const { character, receipts, rolls } = message.value;
      const [stamp, receipt] = [message.stamp, receipts[this.channel.author]];
      const task = { do: "exchange", kind: "borrow", slot, stamp, character, receipt } as const;
      await store.enqueue(task, [sheet.key, document, documentKey("campaign", campaign)]);
      await this.hearRolls(gm, rolls);
    });
  }

  /** A sheet that is no longer shared stays in the library. */
  private async listSheets(ids: Record<string, string> = {}): Promise<void> {
    const shared = Object.fromEntries(
      Object.entries(ids)
        .map(([slot, id]) => [slot, documentKey("character", String(id))])
        .filter(([, key]) => key !== this.record.document),
    );
    const before = this.record.shared ?? {};
    if (dequal(shared, before)) return;
    for (const [slot, key] of Object.entries(before)) {
      if (shared[slot] === key) continue;
      await exchangeJob(key, { kind: "end", slot });
      this.forgetProblem(this.record.id, slot);
    }
    this.records.update(this.record, () => ({ shared }));
  }

  private async takeState(state: GmSlots["state"], stamp: number): Promise<void> {
    checkProtocol(state);
    const { id: gm, document } = this.record;
    const member = memberOf(this.channel.author);
    const sheet = await this.open(document);
    const { receipts = {}, requests = {} } = sheet.version.peek().exchange ?? {};
    const due = this.dueRequests(gm, state.requests, member, receipts[gm]);
    for (const { number, label, journal, secret } of due) {
      await exchangeJob(document, {
        kind: "perform",
        author: gm,
        who: "GM",
        number,
        request: { label, journal },
        secret,
      });
    }
    const receipt = state.receipts[this.channel.author];
    if (receipt && Object.keys(requests).length) {
      await exchangeJob(document, { kind: "acknowledge", member, receipt });
    }
    if (state.ended) return this.finish("ended");
    const { scene, rolls } = await engine.call("live.read_screen", {
      scene: state.scene,
      rolls: state.rolls,
    });
    await this.listSheets(state.sheets);
    this.players = { ...state.players };
    this.logRolls(gm, rolls);
    this.show({ scene, member: this.channel.author in this.players ? member : undefined });
    this.noteStamp("state", stamp);
  }

  /** Switches to the table's new secret. A player who was removed is not given it. */
  private async move(encrypted?: string): Promise<void> {
    if (!encrypted) return this.finish("removed");
    const secret = decryptFrom(this.record.id, this.record.identity, encrypted);
    if (/^[\da-f]{64}$/.test(secret)) this.records.update(this.record, () => ({ secret }));
  }

  private async finish(over: PlayerRecord["over"]): Promise<void> {
    if (this.record.closing) return this.records.remove(this.record);
    await endExchanges(this.record);
    this.records.update(this.record, () => ({ over }));
  }

  private noteStamp(slot: keyof PlayerRecord["stamps"], stamp: number): void {
    if (stamp === this.record.stamps[slot]) return;
    this.records.update(this.record, ({ stamps }) => ({ stamps: { ...stamps, [slot]: stamp } }));
  }

  protected async share(): Promise<void> {
    if (this.record.closing) {
      this.publish("state", null);
      this.publish("bulk", null);
      return this.finishClosing();
    }
    const document = await this.open<Record<string, unknown>>(this.record.document);
    const { version } = document.stored;
    const [data, exchange] = [document.supply(version.data), version.exchange];
    if (data && exchange && (version !== this.sharedVersion || data !== this.sharedData)) {
      const shared = await engine.call("live.share_sheet", {
        character: data,
        rolls: exchange.rolls,
      });
      const { game_file, campaign, portrait, ...character } = shared.character;
      const bulk = { game_file, campaign, portrait };
      const receipt = exchange.receipts[this.record.id];
      this.publish("bulk", bulk);
      this.publish("state", {
        protocol: PROTOCOL,
        character,
        bulk: hashOf(bulk),
        rolls: shared.rolls,
        receipt,
        requests: this.sealer.seal(exchange.requests, () => this.record.id),
      });
      this.logRolls(this.channel.author, shared.rolls);
      [this.sharedVersion, this.sharedData] = [version, data];
    }
    await this.shareRequests();
    this.requireSaved();
  }

  private async shareRequests(): Promise<void> {
    let asked: string | undefined;
    for (const [slot, sheet] of await this.sharedSheets()) {
      const { exchange } = sheet.stored.version;
      if (exchange?.slot !== slot) continue;
      const { requests } = exchange;
      asked ??= Object.values(requests)[0]?.label;
      if (this.sharedExchanges.has(exchange)) continue;
      const request = { character: {}, rolls: exchange.rolls };
      const { rolls } = await engine.call("live.share_sheet", request);
      this.publish(slot, { rolls, requests });
      this.logRolls(this.channel.author, rolls);
      this.sharedExchanges.add(exchange);
    }
    if (asked !== this.seen.peek().asked) this.show({ asked });
  }

  private publish<Slot extends keyof PlayerSlots & string>(
    slot: Slot,
    value: PlayerSlots[Slot],
  ): void {
    this.channel.publish(slot, value);
  }
}

/** Stores the GM's campaign, as one step of Undo. `told` names the message, so it counts once. */
export async function acceptCampaign(
  { data, lineage }: GmSlots["campaign"],
  id: string,
  told?: { gm: string; stamp: number; character: string },
) {
  const campaign = await engine.call("live.handout", { campaign: { ...data, lineage } });
  if (campaign.id !== id) throw new Error("It is of another campaign.");
  const { lineage: checked, ...content } = campaign;
  const request = { campaign: content, action: { do: "accept", campaign: content } };
  const own = (await store.open<CampaignFile>(documentKey("campaign", id))).version.peek();
  // A paired device of the GM's has the GM's notes, which a handout lacks. It must not pass for
  // having their latest, nor go back to a handout that pairing has overtaken.
  const isGms = Boolean(own.data?.gm_only);
  if (isGms && told && follows({ lineage: checked }, own)) return content;
  const received = isGms ? [] : [{ kind: "campaign", id, data: content, lineage: checked }];
  const keys = [
    documentKey("campaign", id),
    documentKey("game", campaign.game),
    ...(told ? [told.character] : []),
  ];
  const task = { do: "change", op: "campaign.act", request, received, from: told?.gm } as const;
  await (told
    ? store.enqueueOnce(task, keys, hashOf(told).slice(0, 20))
    : store.enqueue(task, keys));
  return content;
}
