/**
 * Rolls wait in a database of their own, which outlasts a reload. A tab takes each out before it
 * sends it, so no two tabs post one roll. Discord can't tell a repeat, so a roll is put back only
 * when Discord has said that it was not posted.
 */

import { openDB } from "idb";
import { engine } from "../../engine";
import type { PostedRoll } from "../../generated/protocol";
import type { NamedEntry } from "../../store/changes";
import { parseKey } from "../../store/kinds";
import type { StoredSetting } from "../../store/setting";
import type { Webhook } from "./webhook";

const ROLLS = "rolls";
/** How many rolls are read at a time. It is more than fit in one message. */
const AT_ONCE = 40;
/** Discord's flag SUPPRESS_EMBEDS. */
const NO_PREVIEWS = 4;
/** In seconds, for a refusal that doesn't say how long to wait. */
const USUAL_WAIT = 5;

interface Waiting {
  /** The webhook that it was rolled for. No other gets it. */
  address: string;
  roll: PostedRoll;
}

type Listed = [IDBValidKey, Waiting][];

export class Outbox {
  private readonly database = openDB("pyrules-discord", 1, {
    upgrade: (created) => void created.createObjectStore(ROLLS, { autoIncrement: true }),
  });
  private turns = Promise.resolve();

  constructor(private readonly webhook: StoredSetting<Webhook>) {}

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

  /** Posts one message, and returns whether more rolls may be waiting. */
  private async postNext(): Promise<boolean> {
    const { address, gone, notBefore = 0 } = this.webhook.read() ?? {};
    if (notBefore > Date.now()) {
      await new Promise((resolve) => setTimeout(resolve, notBefore - Date.now()));
      return true;
    }
    const waiting = await this.oldest();
    const unwanted = waiting.filter(([, each]) => gone || each.address !== address);
    if (unwanted.length) return this.takeOut(unwanted).then(() => true);
    if (!address || !waiting.length || navigator.onLine === false) return false;
    const rolls = waiting.map(([, { roll }]) => roll);
    const { content, count } = await engine.call("discord.message", { rolls });
    const taken = waiting.slice(0, count);
    if (await this.takeOut(taken)) await this.send(address, content, taken);
    return true;
  }

  private async send(address: string, content: string, taken: Listed): Promise<void> {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: NO_PREVIEWS }),
      referrerPolicy: "no-referrer",
      // These rolls are out of the database, so the request must outlast a reload.
      keepalive: true,
    }).catch(() => undefined);
    const settings = this.webhook.read();
    if (response?.ok || settings?.address !== address) return;
    if (response?.status === 429) {
      const seconds = Number((await response.json().catch(() => ({})))?.retry_after) || USUAL_WAIT;
      this.webhook.update({ notBefore: Date.now() + seconds * 1_000 });
      await this.putBack(taken);
    } else if (response?.status === 404 || response?.status === 401) {
      this.webhook.update({ gone: true });
    } else this.webhook.update({ unconfirmed: (settings.unconfirmed ?? 0) + taken.length });
  }

  private async oldest(): Promise<Listed> {
    const { store } = (await this.database).transaction(ROLLS);
    const [keys, values] = await Promise.all([
      store.getAllKeys(null, AT_ONCE),
      store.getAll(null, AT_ONCE),
    ]);
    return keys.map((key, index) => [key, values[index]]);
  }

  /** False, with nothing taken, if another tab has taken any of them. */
  private async takeOut(listed: Listed): Promise<boolean> {
    const tx = (await this.database).transaction(ROLLS, "readwrite");
    const found = await Promise.all(listed.map(([key]) => tx.store.getKey(key)));
    if (found.includes(undefined)) return false;
    await Promise.all([...listed.map(([key]) => tx.store.delete(key)), tx.done]);
    return true;
  }

  private async putBack(listed: Listed): Promise<void> {
    const tx = (await this.database).transaction(ROLLS, "readwrite");
    await Promise.all([...listed.map(([key, value]) => tx.store.put(value, key)), tx.done]);
  }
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
