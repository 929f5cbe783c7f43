/** The user's commands for a table. They change its record, so they work from any tab. */

import type { CampaignFile, Party } from "../../../generated/protocol";
import type { Invitation } from "../../../relay/invitation";
import { authorOf, newIdentity, newSecret } from "../../../relay/keys";
import { documentKey, newId, store } from "../../../store";
import { type GmRecord, isActive, type TableRecord, type TableRecords } from "../records";
import type { GmSlots } from "./messages";
import { acceptCampaign } from "./player";
import { endExchanges, exchangeJob } from "./session";

interface Hosting extends Pick<GmRecord, "relays" | "site"> {
  campaign: CampaignFile;
  /** The id of the GM's screen. It is made if the library has none. */
  screen: string;
}

export async function goLive(
  records: TableRecords,
  { campaign, screen, ...where }: Hosting,
): Promise<GmRecord> {
  const document = documentKey("party", screen);
  if (!(await store.open<Party>(document)).data.peek()) {
    const party: Party = { name: campaign.name, members: {}, order: [], round: 0, acted: [] };
    await store.enqueue(
      { do: "write", label: "", documents: { [document]: party }, permanent: true },
      [document],
    );
  }
  await begin(records, document);
  const identity = newIdentity();
  const keys = { id: authorOf(identity), identity, secret: newSecret() };
  const record: GmRecord = {
    role: "gm",
    ...keys,
    ...where,
    campaign: campaign.id,
    document,
    gone: [],
    former: [],
  };
  records.add(record);
  return record;
}

/** Joins a table with a character of the library, which takes on the campaign's rules. */
export async function join(
  records: TableRecords,
  { host, secret, relays }: Invitation,
  offered: { value: GmSlots["campaign"]; stamp: number },
  character: string,
): Promise<void> {
  const document = documentKey("character", character);
  const campaign = await acceptCampaign(offered.value, offered.value.data.id);
  const keys = [documentKey("campaign", campaign.id), document];
  await store.change("campaign.act", { campaign, joining: [character] }, keys);
  await begin(records, document);
  const stamps = { campaign: offered.stamp, state: 0 };
  const identity = newIdentity();
  records.add({
    role: "player",
    id: host,
    secret,
    identity,
    relays,
    campaign: campaign.id,
    document,
    stamps,
  });
}

/** The GM ends the table, or a player leaves it. Every document stays as it is. */
export async function close(records: TableRecords, record: TableRecord): Promise<void> {
  await store.settled();
  const { players = {}, requests = {} } =
    (await store.open(record.document)).version.peek().exchange ?? {};
  const last = record.role === "gm" && { last: { players, requests } };
  records.update(record, ({ closing }) => (closing ? {} : { closing: true, ...last }));
  await endExchanges(record);
}

/** Every player gets the sheet, and can change it. This device stays its owner. */
export async function shareSheet(records: TableRecords, record: GmRecord, key: string) {
  // It gets a new slot, so that no request from an earlier sharing can be done again.
  const slot = `sheet ${newId()}`;
  await store.enqueue({ do: "exchange", kind: "begin", slot }, [key, record.document]);
  records.update(record, ({ shared }) => ({ shared: { ...without(shared, key), [slot]: key } }));
}

export async function stopSharing(records: TableRecords, record: GmRecord, key: string) {
  records.update(record, ({ shared }) => ({ shared: without(shared, key) }));
  const slot = (await store.open(key)).version.peek().exchange?.slot;
  if (slot) await exchangeJob(key, { kind: "end", slot });
}

function without(shared: TableRecord["shared"], key: string): Record<string, string> {
  return Object.fromEntries(Object.entries(shared ?? {}).filter(([, each]) => each !== key));
}

/** Turns secret rolls on or off, for this device's own document and the shared sheets. */
export function rollInSecret({ document, shared = {} }: TableRecord, secret: boolean) {
  const task = { do: "exchange", kind: "set", settings: { secret } } as const;
  return store.enqueue(task, [document, ...Object.values(shared)]);
}

/** The others are handed a new secret, so the old link stops working. */
export async function removePlayer(
  records: TableRecords,
  record: GmRecord,
  member: string,
): Promise<void> {
  const screen = await store.open<Party>(record.document);
  const players = screen.version.peek().exchange?.players ?? {};
  const removed = players[member]?.author;
  if (!removed) return;
  const awaited = Object.values(players).map(({ author }) => author);
  records.update(record, ({ secret, gone, former }) =>
    gone.includes(removed)
      ? {}
      : { secret: newSecret(), gone: [...gone, removed], former: [...former, { secret, awaited }] },
  );
  await exchangeJob(screen.key, { kind: "release", member });
}

/** Puts a player whom the GM took off the screen back on it. */
export function reseat(screen: string, member: string): Promise<unknown> {
  return exchangeJob(screen, { kind: "reseat", member });
}

/** Leaves any table that the document is at, since it can be at only one. */
async function begin(records: TableRecords, document: string): Promise<void> {
  for (const record of records.all.peek().filter((each) => each.document === document)) {
    if (isActive(record)) await close(records, record);
    else if (!record.closing) records.remove(record);
  }
  await exchangeJob(document, { kind: "begin" });
}
