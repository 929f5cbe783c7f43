/** Writes a campaign's latest version into its members, before they lose it by a deletion. */

import type { Card } from "./database/layout";
import { listCards } from "./library";
import { store } from "./store";

/** Updates the documents that may refer to any of these, which are about to be deleted. */
export async function catchUpMembers(leaving: Card[]): Promise<void> {
  const ids = new Set(leaving.flatMap(({ kind, id }) => (kind === "campaign" ? id : [])));
  const games = new Set(leaving.flatMap(({ sheetKind, game }) => (sheetKind ? game : [])));
  if (!ids.size && !games.size) return;
  const cards = await listCards();
  const members = cards.filter(
    ({ kind, game, campaign = "" }) =>
      kind === "party" || ids.has(campaign) || (kind === "character" && games.has(game)),
  );
  await catchUp(members.map(({ key }) => key));
}

/** Brings documents up to date with what they refer to. It calls Python only if one is behind. */
export async function catchUp(keys: string[]): Promise<void> {
  await store.settled();
  // A damaged record can't follow anything.
  const documents = await Promise.all(keys.map((key) => store.open(key).catch(() => undefined)));
  const behind = documents.flatMap((each) =>
    each && each.supplied.peek() !== each.data.peek() ? each.key : [],
  );
  if (behind.length) await store.change("references.catch_up", {}, behind);
}
