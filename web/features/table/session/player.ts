/** A player's device: it owns one character, and does to it what the GM asks. */

import { engine } from "../../../engine";
import { hashOf } from "../../../engine/games";
import type { Character } from "../../../generated/protocol";
import { decryptFrom } from "../../../relay/keys";
import { documentKey, store } from "../../../store";
import type { PlayerRecord } from "../records";
import {
  checkProtocol,
  dueRequests,
  type GmSlots,
  memberOf,
  type PlayerSlots,
  PROTOCOL,
} from "./messages";
import { exchangeJob, Session } from "./session";

const GM = "the GM";

export class PlayerSession extends Session<PlayerRecord> {
  /** Their names by their keys, as the GM lists them. */
  private players: Record<string, string> = {};
  private sharedVersion?: object;
  private sharedData?: object;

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
    for (const [author, name] of Object.entries(this.players)) {
      const message = this.message<PlayerSlots["state"]>(author, "state");
      const rolls = message?.value?.rolls;
      if (rolls)
        await this.take(message, String(name || "a player"), () => this.hearRolls(author, rolls));
    }
  }

  private async takeState(state: GmSlots["state"], stamp: number): Promise<void> {
    checkProtocol(state);
    const { id: gm, document } = this.record;
    const member = memberOf(this.channel.author);
    const sheet = await this.open(document);
    const { receipts = {}, requests = {} } = sheet.version.peek().exchange ?? {};
    for (const { number, label, journal } of dueRequests(state.requests, member, receipts[gm])) {
      await exchangeJob(document, {
        kind: "perform",
        author: gm,
        number,
        request: { label, journal },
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
    await exchangeJob(this.record.document, { kind: "end" });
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
        requests: exchange.requests,
      });
      this.logRolls(this.channel.author, shared.rolls);
      [this.sharedVersion, this.sharedData] = [version, data];
    }
    if (store.unsaved.peek().includes(document)) throw new Error("They have to be saved first.");
  }

  private publish<Slot extends keyof PlayerSlots>(slot: Slot, value: PlayerSlots[Slot]): void {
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
  const received = [{ kind: "campaign", id, data: content, lineage: checked }];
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
