/** The jobs of a live table. Each can be done any number of times, and counts once. */

import { engine, Refusal, Unavailable } from "../../engine";
import type { Character, Party } from "../../generated/protocol";
import { patchesBetween, valueAt, withValueAt } from "../history/patches";
import { withPatches } from "../history/version";
import { commit } from "../queue/commit";
import type { OpenDocument } from "../queue/openDocument";
import { type ExchangeTask, type Job, refusal } from "../queue/task";
import { characterAt, type Exchange, type Player, type Receipt, withRequest } from "./exchange";

type ExchangeJob<Kind extends ExchangeTask["kind"]> = Job & ExchangeTask & { kind: Kind };

const KEPT_REFUSALS = 5;
const BEGINNING: Exchange = {
  rolls: {},
  requests: {},
  lastNumber: 0,
  receipts: {},
  players: {},
  refusals: [],
};

export async function exchange(job: Job & ExchangeTask, documents: OpenDocument[]): Promise<void> {
  const document = documents[0] as OpenDocument;
  const now = document.version.peek().exchange;
  if (job.kind === "begin") return setExchange(document, BEGINNING);
  if (!now) return;
  switch (job.kind) {
    case "end":
      return setExchange(document, undefined);
    case "set":
      return setExchange(document, { ...now, ...job.settings });
    case "release":
      return setExchange(document, withoutPlayer(now, job.member));
    case "reseat": {
      const player = now.players[job.member];
      const players = {
        ...now.players,
        ...(player && { [job.member]: { ...player, unseated: true } }),
      };
      return setExchange(document, { ...now, players });
    }
    case "mirror":
      return mirror(job, document, now);
    case "perform":
      return once(job, document, () => perform(job, document));
    case "ask":
      return setExchange(document, withRequest(now, job.request, job.time));
    case "aim":
      return once(job, document, () => aim(job, documents));
    case "acknowledge":
      return setExchange(document, withReceipt(now, job.receipt, job.member, "the GM’s screen"));
  }
}

/** Shows a player's latest sheet on the GM's screen, with what they have yet to do done on top. */
async function mirror(job: ExchangeJob<"mirror">, document: OpenDocument, now: Exchange) {
  const { member, author, stamp } = job;
  const known = now.players[member];
  if (known && (known.author !== author || known.stamp > stamp)) return;
  const next = withReceipt(now, job.receipt, member, known?.name || "a player");
  const pending = Object.values(next.requests)
    .filter((request) => request.member === member)
    .map(({ label, journal }) => ({ label, journal }));
  const character = await engine.call("live.mirror", { character: job.character, pending });
  const data = document.data.peek() as Party;
  const player: Player = { author, stamp, name: character.name ?? "" };
  if (data.members[member]) {
    writeUnlisted(document, withValueAt(data, characterAt(member), character));
  } else if (!known || known.unseated) {
    // This is a step of the history, as undoing an earlier one would otherwise break the order.
    const action = { do: "seat" as const, id: member, character };
    const request = { id: document.id, action, documents: { [document.key]: data }, seed: job.id };
    const { label, documents } = await engine.call("party.act", request);
    commit(job, [document], { label, data: documents });
  }
  setExchange(document, { ...next, players: { ...next.players, [member]: player } });
}

/** Does the GM's request on this device's character. */
async function perform(job: ExchangeJob<"perform">, document: OpenDocument) {
  const character = document.supplied.peek() as Character | undefined;
  if (!character) throw refusal("This character has been deleted.");
  const request = { character, request: job.request };
  const { character: after, step, is_answer } = await engine.call("live.perform", request);
  if (!step) return writeUnlisted(document, after);
  const told = is_answer ? step : { ...step, label: `GM: ${step.label}`, from: job.author };
  commit(job, [document], {
    ...told,
    data: { [document.key]: after },
    listedBy: job.keys,
    always: true,
  });
}

/** Makes a player's move at others, on the GM's screen. Its results go back as requests. */
async function aim(job: ExchangeJob<"aim">, documents: OpenDocument[]) {
  const given = Object.fromEntries(documents.map(({ key, supplied }) => [key, supplied.peek()]));
  const { id, key } = documents[0] as OpenDocument;
  const request = { id, member: job.member, action: job.action, documents: given, seed: job.id };
  const { documents: data, ...told } = await engine.call("live.aim", request);
  commit(job, documents, { ...told, data, listedBy: [key] });
}

/** Does another device's request unless it has a receipt, and gives it one even if it is refused. */
async function once(
  { author, number }: { author: string; number: number },
  document: OpenDocument,
  work: () => Promise<void>,
) {
  const current = () => document.version.peek().exchange as Exchange;
  const { upTo, refused } = current().receipts[author] ?? { upTo: 0, refused: {} };
  if (!(number > upTo)) return;
  const reasons = Object.entries(refused);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Unavailable) throw error;
    reasons.push([String(number), error.message]);
  }
  const receipt = { upTo: number, refused: Object.fromEntries(reasons.slice(-KEPT_REFUSALS)) };
  setExchange(document, { ...current(), receipts: { ...current().receipts, [author]: receipt } });
}

/** Without the requests that the receipt covers, and with word of those that were refused. */
function withReceipt(
  now: Exchange,
  receipt: Receipt | undefined,
  member: string,
  whom: string,
): Exchange {
  const requests = { ...now.requests };
  const refusals = [...now.refusals];
  for (const [number, request] of Object.entries(requests)) {
    if (request.member !== member || !(Number(number) <= Number(receipt?.upTo))) continue;
    delete requests[number];
    const reason = valueAt(receipt, ["refused", number]);
    if (typeof reason !== "string") continue;
    refusals.push(`“${request.label}” did not reach ${whom}. ${reason.slice(0, 300)}`);
  }
  return { ...now, requests, refusals: refusals.slice(-KEPT_REFUSALS) };
}

/** Their member stays on the screen, as a copy. */
function withoutPlayer(now: Exchange, member: string): Exchange {
  const { [member]: _, ...players } = now.players;
  const requests = Object.entries(now.requests).filter(([, request]) => request.member !== member);
  return { ...now, players, requests: Object.fromEntries(requests) };
}

/** A change that is no step of the history, since it is not this user's to undo. */
function writeUnlisted({ version }: OpenDocument, data: unknown): void {
  const patches = patchesBetween(version.peek().data, data);
  if (patches.length) version.value = withPatches(version.peek(), patches, "redo");
}

function setExchange({ version }: OpenDocument, exchange?: Exchange): void {
  version.value = { ...version.peek(), exchange };
}
