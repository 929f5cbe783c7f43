/** A copy of another device's sheet shows its owner's latest, with what that has yet to do on top. */

import { engine } from "../../engine";
import { patchesBetween, valueAt, withValueAt } from "../../engine/patches";
import type { CampaignFile, Character, Party } from "../../generated/protocol";
import { mergedLineage, withPatches } from "../history/version";
import { follows } from "../otherSheets";
import { commit } from "../queue/commit";
import type { OpenDocument } from "../queue/openDocument";
import { type ExchangeJob, refusal } from "../queue/task";
import {
  BEGINNING,
  characterAt,
  type Exchange,
  KEPT_REFUSALS,
  type Player,
  withReceipt,
} from "./exchange";

/** Updates the copy of a player's sheet on the GM's screen. */
export async function mirror(job: ExchangeJob<"mirror">, screen: OpenDocument, now: Exchange) {
  const { member, author, stamp } = job;
  const known = now.players[member];
  if (known && (known.author !== author || known.stamp > stamp)) return;
  const next = withReceipt(now, job.receipt, member, known?.name || "a player");
  const request = { character: job.character, pending: pendingFor(member, next) };
  const character = await engine.call("live.mirror", request);
  const data = screen.data.peek() as Party;
  const player: Player = { author, stamp, name: character.name ?? "" };
  if (data.members[member]) {
    // A roll at other sheets is followed up here. Any other is followed up on its player's device.
    const shown = valueAt(data, characterAt(member)) as Character;
    const isAimed = shown.last_roll?.at || shown.last_roll?.as_target;
    if (!(isAimed && isSame(shown, character)))
      writeUnlisted(screen, withValueAt(data, characterAt(member), character));
  } else if (!known || known.unseated) {
    // This is a step of the history, as undoing an earlier one would otherwise break the order.
    const action = {
      do: "seat" as const,
      id: member,
      character,
      playing: Object.keys(now.players),
    };
    const request = { id: screen.id, action, documents: { [screen.key]: data }, seed: job.id };
    const { label, documents } = await engine.call("party.act", request);
    commit(job, [screen], { label, data: documents });
  }
  setExchange(screen, { ...next, players: { ...next.players, [member]: player } });
}

/** Updates the copy, in a player's library, of a sheet that the GM shares. */
export async function borrow(job: ExchangeJob<"borrow">, documents: OpenDocument[]) {
  const [copy, own, campaign] = documents as [OpenDocument<Character>, OpenDocument, OpenDocument];
  const { slot, stamp } = job;
  const [before, atTable] = [copy.version.peek(), own.version.peek().exchange];
  const known = before.exchange?.slot === slot ? before.exchange : undefined;
  if (!atTable || (known?.stamp ?? 0) > stamp) return;
  const now = known ?? { ...BEGINNING, slot, secret: atTable.secret };
  const next = withReceipt(now, job.receipt, "", before.data?.name || "a shared sheet");
  const { lineage = {}, ...theirs } = await engine.call("live.mirror", {
    character: { ...job.character, id: copy.id },
    pending: pendingFor("", next),
    campaign: campaign.data.peek() as CampaignFile,
  });
  const { game, sheet_kind, notes } = before.data ?? theirs;
  if (!sheet_kind || sheet_kind !== theirs.sheet_kind || game !== theirs.game)
    throw refusal("It is not a sheet that a table can share.");
  const data = { ...theirs, ...(notes && { notes }) };

  setExchange(copy, undefined);
  if (before.data && !known && !follows({ lineage: before.lineage }, { data, lineage })) {
    // The library's version has changes that the table's lacks, so it stays in the history.
    commit(job, [copy], { label: "Took the table’s version", data: { [copy.key]: data } });
  } else if (!before.data || !isSame(before.data, data)) writeUnlisted(copy, data);
  // It descends from both, so that a member who holds either follows it.
  const written = copy.version.peek();
  copy.version.value = { ...written, lineage: mergedLineage(lineage, written.lineage) };
  setExchange(copy, { ...next, stamp, refusals: [] });
  // The player may never open the copy, so their own sheet says what was refused.
  const refusals = [...atTable.refusals, ...next.refusals].slice(-KEPT_REFUSALS);
  if (next.refusals.length) setExchange(own, { ...atTable, refusals });
}

function pendingFor(member: string, { requests }: Exchange) {
  return Object.values(requests)
    .filter((request) => request.member === member)
    .map(({ label, journal }) => ({ label, journal }));
}

/** Ignores the last roll, which stays on the device that made it. */
function isSame(shown: Character, latest: Character): boolean {
  return patchesBetween(shown, latest).every(({ at }) => at[0] === "last_roll");
}

/** Changes a document without a history entry, since the change is not this user's to undo. */
export function writeUnlisted({ version }: OpenDocument, data: unknown): void {
  const patches = patchesBetween(version.peek().data, data);
  if (patches.length) version.value = withPatches(version.peek(), patches, "redo");
}

export function setExchange({ version }: OpenDocument, exchange?: Exchange): void {
  version.value = { ...version.peek(), exchange };
}
