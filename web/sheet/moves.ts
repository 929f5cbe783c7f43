import { parsePath } from "../engine/paths";
import type { SectionView, SheetView } from "../generated/protocol";

/** The moves outside tables that have a button in these sections, in the order of their buttons. */
export function movesIn(sections: SectionView[], view: SheetView): string[] {
  const paths = sections.flatMap(({ items }) =>
    items.flatMap((item) => (item.kind === "move" ? item.name : [])),
  );
  return [...new Set(paths)].filter((path) => !parsePath(path).row && isShown(view, path));
}

export function isShown(view: SheetView, move = ""): boolean {
  return view.moves[move] !== undefined && !view.moves[move].hidden;
}
