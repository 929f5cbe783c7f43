/** Shows a shared link before Python is up. Taps wait in the queue, as on any other sheet. */

import type { VNode } from "preact";
import { siteData } from "../../engine";
import { unpack } from "../../engine/packing";
import { MAX_ID, MAX_UNPACKED_BYTES } from "../../generated/limits";
import type { Character, GameView, Starter } from "../../generated/protocol";
import { listCards, provisionalSheet, type StoredSheet } from "../../store";
import { CopyNotice } from "./CopyNotice";
import { type CarriedGame, carriedGame } from "./carriedGame";
import { type Glance, glanceView } from "./glance";

type Linked = Character & { _?: [...Glance, game?: CarriedGame] };

export interface FirstSight {
  /** The whole sheet, if the library has no copy of the character. */
  opened?: { sheet: StoredSheet; banner: VNode };
  name?: string;
}

/** Ignores any fault in the link, since Python reports that once it is up. */
export function firstSight(game: string, packed: string): Promise<FirstSight> {
  return read(game, packed).catch(() => ({}));
}

async function read(gameId: string, packed: string): Promise<FirstSight> {
  // The route has `-` for a game that the link carries. Otherwise start fetching the site's.
  const site =
    gameId === "-"
      ? undefined
      : Promise.all([siteData<GameView>(`games/${gameId}`), siteData<Starter>(`new/${gameId}`)]);
  site?.catch(() => {});
  const cards = listCards("character");
  const {
    _: glance,
    portrait: __,
    ...character
  } = (await unpack(packed, MAX_UNPACKED_BYTES)) as Linked;
  const { id, name = "", saved: changed, lineage } = character;
  if (!glance || !isPlain(character)) return {};
  if ((await cards).some((card) => card.id === id)) return { name };

  const [states, texts, check, rows, carried] = glance;
  const found = (await site) ?? (carried && carriedGame(character, carried, rows));
  if (!found || character.game !== found[0].id) return { name };
  const [game, { view: blank }] = found;
  const view = glanceView([states, texts, check, rows], character, game, blank);
  if (!view) return { name };
  const sheet = provisionalSheet({ character, game, view }, { id, changed, lineage }, "outdated");
  sheet.views.refresh();
  return { opened: { sheet, banner: <CopyNotice changed={changed} sheet={sheet} /> } };
}

/** Checks the fields that the library reads, since a tap may store them before Python is up. */
function isPlain({
  id = "id",
  name = "",
  notes = "",
  saved = "",
  lineage = {},
}: Character): boolean {
  const counts = Object.values(lineage).every((count) => Number.isInteger(count) && count > 0);
  const texts = [id, name, notes, saved].every((text) => typeof text === "string");
  return counts && texts && id.length > 0 && id.length <= MAX_ID;
}
