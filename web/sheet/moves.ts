import { parsePath } from "../engine/paths";
import type { GameView, SheetView } from "../generated/protocol";

/** The moves outside tables that have a button in Play, in the order of their buttons. */
export function movesInPlay(game: GameView, view: SheetView): string[] {
  const paths = game.layouts.play.flatMap(({ items }) =>
    items.flatMap((item) => (item.kind === "move" ? item.name : [])),
  );
  return [...new Set(paths)].filter((path) => !parsePath(path).row && !view.moves[path]?.hidden);
}
