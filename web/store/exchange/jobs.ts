/** The jobs of a live table. Each can be done any number of times, and counts once. */

import { engine, Refusal, Unavailable } from "../../engine";
import type { Character } from "../../generated/protocol";
import { commit } from "../queue/commit";
import type { OpenDocument } from "../queue/openDocument";
import { type ExchangeJob, refusal } from "../queue/task";
import { writeBack } from "../queue/writeBack";
import { followsSecret } from "../secrecy";
import { borrow, mirror, setExchange, writeUnlisted } from "./copies";
import { BEGINNING, type Exchange, KEPT_REFUSALS, withReceipt, withRequest } from "./exchange";

type Open = (key: string) => Promise<OpenDocument>;

export async function exchange(job: ExchangeJob, documents: OpenDocument[], open: Open) {
  const document = documents[0] as OpenDocument;
  const now = document.version.peek().exchange;
  if (job.kind === "begin") {
    const secret = documents[1]?.version.peek().exchange?.secret;
    return setExchange(document, { ...BEGINNING, slot: job.slot, secret });
  }
  if (job.kind === "borrow") return borrow(job, documents);
  if (!now) return;
  switch (job.kind) {
    case "end":
      return now.slot === job.slot ? setExchange(document, undefined) : undefined;
    case "set":
      for (const each of documents) {
        const own = each.version.peek().exchange;
        if (own) setExchange(each, { ...own, ...job.settings });
      }
      return;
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
      return once(job, document, () => perform(job, document, open));
    case "ask": {
      const secret = now.secret || followsSecret(job.request.journal[0]?.action, document);
      const request = { ...job.request, ...(secret && { secret }) };
      return setExchange(document, withRequest(now, request, job.time));
    }
    case "aim":
      return once(job, document, () => aim(job, documents, open));
    case "acknowledge":
      return setExchange(document, withReceipt(now, job.receipt, job.member, "the GM’s screen"));
  }
}

/** Does another device's request on a sheet that this one owns. */
async function perform(job: ExchangeJob<"perform">, document: OpenDocument, open: Open) {
  const character = document.supplied.peek() as Character | undefined;
  if (!character) throw refusal("This character has been deleted.");
  const request = { character, request: job.request };
  const { character: after, step, is_answer } = await engine.call("live.perform", request);
  if (!step) return writeUnlisted(document, after);
  // Nobody asks a player for a move on a shared sheet, and players tell of their own rolls on it.
  const isShared = Boolean(document.version.peek().exchange?.slot);
  const news = { label: `${job.who}: ${step.label}`, from: job.author };
  const { documents, ...written } = await writeBack([document], { [document.key]: after }, open);
  commit(job, documents, {
    ...step,
    ...((isShared || !is_answer) && news),
    ...written,
    ...((isShared || job.secret) && { secret: true }),
    listedBy: job.keys,
    always: true,
  });
}

/** Makes a player's move at others, on the GM's screen. Its results go back as requests. */
async function aim(job: ExchangeJob<"aim">, documents: OpenDocument[], open: Open) {
  const given = Object.fromEntries(documents.map(({ key, supplied }) => [key, supplied.peek()]));
  const { id, key } = documents[0] as OpenDocument;
  const request = { id, member: job.member, action: job.action, documents: given, seed: job.id };
  const { documents: data, ...told } = await engine.call("live.aim", request);
  const { documents: reached, ...written } = await writeBack(documents, data, open);
  const { author: from, secret } = job;
  commit(job, reached, { ...told, ...written, listedBy: [key], from, secret });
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

/** Removes a player from the table. Their member stays on the screen, as a copy. */
function withoutPlayer(now: Exchange, member: string): Exchange {
  const { [member]: _, ...players } = now.players;
  const requests = Object.entries(now.requests).filter(([, request]) => request.member !== member);
  return { ...now, players, requests: Object.fromEntries(requests) };
}
