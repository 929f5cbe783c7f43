/**
 * Rolls wait in a database of their own, which outlasts a reload, until Discord confirms them. A tab
 * claims each before it sends it, so no two tabs post one roll. Discord can't tell a repeat, so a
 * roll is sent again only if Discord has said that it was not posted, or if the user asks.
 */

import { dequal } from "dequal/lite";
import { type IDBPDatabase, openDB } from "idb";
import { engine } from "../../engine";
import type { PostedRoll } from "../../generated/protocol";
import type { NamedEntry } from "../../store/changes";
import { parseKey } from "../../store/kinds";
import type { StoredSetting } from "../../store/setting";
import { type Webhook, webhook } from "./webhook";

const ROLLS = "rolls";
/** How many rolls are worded at a time. It is more than fit in one message. */
const AT_ONCE = 40;
/** Discord's flag SUPPRESS_EMBEDS. */
const NO_PREVIEWS = 4;
/** In seconds, for a refusal that doesn't say how long to wait. */
const USUAL_WAIT = 5;
/** In seconds: how long an answer may take, and the wait before Discord is tried again. */
const PATIENCE = 20;

interface Waiting {
  /** The webhook that it was rolled for. No other gets it. */
  address: string;
  roll: PostedRoll;
  /** Set once it is sent: when it counts as unconfirmed, even if its tab has gone. */
  overdueAt?: number;
}

type Listed = [IDBValidKey, Waiting][];

export class Outbox {
  private opened?: Promise<IDBPDatabase>;
  private turns = Promise.resolve();
  private retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly webhook: StoredSetting<Webhook>) {}

  private get database(): Promise<IDBPDatabase> {
    this.opened ??= openDB("pyrules-discord", 1, {
      upgrade: (created) => void created.createObjectStore(ROLLS, { autoIncrement: true }),
    });
    return this.opened;
  }

  /** `settings` are those that held when the entries were made. */
  async post(entries: NamedEntry[], settings: Webhook): Promise<void> {
    const rolls = entries.flatMap((entry) => rollsIn(entry, settings));
    if (!rolls.length) return;
    const tx = (await this.database).transaction(ROLLS, "readwrite");
    const { address } = settings;
    await Promise.all([...rolls.map((roll) => tx.store.add({ address, roll })), tx.done]);
    return this.postWaiting();
  }

  postWaiting(): Promise<void> {
    this.turns = this.turns
      .then(async () => {
        while (await this.postNext());
      })
      .catch(() => {}); // Python or storage is down. The rolls wait for the next turn.
    return this.turns;
  }

  /** Does as the user has decided about the rolls that Discord did not confirm. */
  async settleUnconfirmed(decision: "post again" | "forget"): Promise<void> {
    const unconfirmed = (await this.listed()).filter(isOverdue);
    await this.replace(unconfirmed, decision === "forget" ? () => undefined : unsent);
    return this.postWaiting();
  }

  /** Posts one message, and returns whether more rolls may be waiting. */
  private async postNext(): Promise<boolean> {
    const { address, gone, notBefore = 0 } = this.webhook.read() ?? {};
    if (notBefore > Date.now()) {
      await new Promise((resolve) => setTimeout(resolve, notBefore - Date.now()));
      return true;
    }
    const all = await this.listed();
    const unwanted = all.filter(([, each]) => gone || each.address !== address);
    if (unwanted.length) return this.replace(unwanted, () => undefined).then(() => true);
    const waiting = all.filter(([, { overdueAt }]) => overdueAt === undefined).slice(0, AT_ONCE);
    const unconfirmed = all.filter(isOverdue).length;
    const unreachable = waiting.length > 0 && !(await isReachable(address as string));
    this.report({ unconfirmed, unreachable });
    clearTimeout(this.retry);
    if (all.length > unconfirmed)
      this.retry = setTimeout(() => this.postWaiting(), PATIENCE * 1_000);
    if (!address || !waiting.length || unreachable) return false;
    const rolls = waiting.map(([, { roll }]) => roll);
    const { content, count } = await engine.call("discord.message", { rolls });
    // The network and Python can each take long enough for the user to remove the webhook.
    if (this.webhook.read()?.address !== address) return true;
    const overdueAt = Date.now() + PATIENCE * 1_000;
    const sent = await this.replace(waiting.slice(0, count), (each) => ({ ...each, overdueAt }));
    if (sent.length) await this.send(address, content, sent);
    return true;
  }

  private async send(address: string, content: string, sent: Listed): Promise<void> {
    const response = await request(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: NO_PREVIEWS }),
      keepalive: true,
    });
    if (response?.ok || this.webhook.read()?.address !== address) {
      await this.replace(sent, () => undefined);
    } else if (response?.status === 429) {
      const seconds = Number((await response.json().catch(() => ({})))?.retry_after) || USUAL_WAIT;
      this.webhook.update({ notBefore: Date.now() + seconds * 1_000 });
      await this.replace(sent, unsent);
    } else if (response?.status === 404 || response?.status === 401) {
      this.webhook.update({ gone: true });
    } else await this.replace(sent, (each) => ({ ...each, overdueAt: 0 }));
  }

  private report(trouble: Required<Pick<Webhook, "unconfirmed" | "unreachable">>): void {
    const { unconfirmed = 0, unreachable = false } = this.webhook.read() ?? {};
    if (!dequal(trouble, { unconfirmed, unreachable })) this.webhook.update(trouble);
  }

  /** The oldest first. */
  private async listed(): Promise<Listed> {
    const { store } = (await this.database).transaction(ROLLS);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return keys.map((key, index) => [key, values[index]]);
  }

  /** Changes or deletes all of these rolls, or none if another tab has touched any. */
  private async replace(
    listed: Listed,
    change: (old: Waiting) => Waiting | undefined,
  ): Promise<Listed> {
    const tx = (await this.database).transaction(ROLLS, "readwrite");
    const found: (Waiting | undefined)[] = await Promise.all(
      listed.map(([key]) => tx.store.get(key)),
    );
    if (found.some((now, at) => !now || now.overdueAt !== listed[at]?.[1].overdueAt)) return [];
    const changed: Listed = [];
    const writes = listed.map(([key, old]) => {
      const next = change(old);
      if (next) changed.push([key, next]);
      return next ? tx.store.put(next, key) : tx.store.delete(key);
    });
    await Promise.all([...writes, tx.done]);
    return changed;
  }
}

export const outbox = new Outbox(webhook);

function isOverdue([, { overdueAt }]: Listed[number]): boolean {
  return overdueAt !== undefined && overdueAt <= Date.now();
}

function unsent({ address, roll }: Waiting): Waiting {
  return { address, roll };
}

/** A post that fails may still have arrived, so the network is first tried by reading the webhook. */
async function isReachable(address: string): Promise<boolean> {
  if (navigator.onLine === false) return false;
  const response = await request(address, { cache: "no-store" });
  return response !== undefined && response.status < 500;
}

function request(address: string, options: RequestInit): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(PATIENCE * 1_000);
  return fetch(address, { ...options, referrerPolicy: "no-referrer", signal }).catch(
    () => undefined,
  );
}

/** A roll that another device asked for is that device's to post. */
function rollsIn(entry: NamedEntry, { paused, gone, screens }: Webhook): PostedRoll[] {
  const isOnScreen = entry.keys.some((key) => parseKey(key).kind === "party");
  if (paused || gone || entry.secret || entry.from || (isOnScreen && !screens)) return [];
  return (entry.parts ?? [{ name: entry.name, step: entry }]).flatMap(({ name, step }) => {
    const { label, notes, roll, against, more, outcome, targets } = step;
    const told = { label, notes, roll, against, more, outcome, targets };
    return roll || more ? { name, step: told } : [];
  });
}
