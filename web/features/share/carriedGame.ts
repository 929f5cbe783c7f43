/** The part of a game's view that a link's glance has when the link carries its game. */

import type { Character, GameView, SectionView, SheetView } from "../../generated/protocol";

export interface CarriedGame
  extends Pick<
    GameView,
    "title" | "accent" | "bonus_unit" | "fields" | "moves" | "tables" | "rulings"
  > {
  play: SectionView[];
}

/** Python has not checked the link, and a few bytes of it could ask for millions of cells. */
const MOST_PLACES = 10_000;

/** That game and its blank sheet, made only of keys that hold no address. Nothing if it is unsound. */
export function carriedGame(
  { game: id, game_file, values = {} }: Character,
  { title, accent, bonus_unit, fields, moves, tables, rulings, play }: CarriedGame,
  rows: Record<string, string[]> = {},
): [GameView, { view: SheetView }] | undefined {
  let places = 0;
  for (const item of play.flatMap((section) => section.items)) {
    if (item.kind !== "rows") places += 1;
    else {
      const listed = rows[item.table] ?? Object.keys(values[item.table] ?? {});
      places += listed.length * (item.show.length + 1);
    }
  }
  const isSound = places <= MOST_PLACES && /^#[\da-f]{6}$/i.test(accent) && game_file?.id === id;
  // As with Python's own view of it, it must not pass for one of the site's games.
  if (!isSound || !title.endsWith(" (imported)")) return undefined;
  const game: GameView = {
    ...{ id, title, accent, bonus_unit, fields, moves, tables, rulings },
    ...{ key: "", version: "", tagline: "", credit: "", tags: [], encounter: { creature: [] } },
    layouts: { play, build: [], card: [], party: [] },
  };
  const nothing = { cells: {}, rows: {}, lists: {}, moves: {}, grids: {}, states: [] };
  return [game, { view: { ...nothing, ask: Object.keys(rulings) } }];
}
