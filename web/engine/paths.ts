/** Paths as Python writes them: `NAME`, `TABLE.ROW` or `TABLE.ROW.COLUMN`. */

import type { FieldView, GameView, MoveView, SheetView } from "../generated/protocol";

export interface Path {
  /** A definition, a table, or a part of the character such as `rulings`. */
  name: string;
  row?: string;
  column?: string;
}

/** The parts of a path, or of a dotted place in a game file. */
export function splitKey(text: string): string[] {
  return text.split(".");
}

export function parsePath(path: string): Path {
  const [name = "", row, column] = splitKey(path);
  return { name, row, column };
}

/** The name of a path's definition: the same, with `*` for the row. */
export function keyOf(path: string): string {
  const { name, column } = parsePath(path);
  return column ? `${name}.*.${column}` : path;
}

export function fieldAt(game: GameView, path: string): FieldView | undefined {
  return game.fields[keyOf(path)];
}

export function moveAt(game: GameView, path: string): MoveView | undefined {
  return game.moves[keyOf(path)];
}

const rowNames = new WeakMap<object, Map<string, string>>();

/** The name of the row that a path lies in. Every cell asks, so each table is indexed once. */
export function rowNameAt(view: Pick<SheetView, "rows">, path: string): string | undefined {
  const { name, row = "" } = parsePath(path);
  const rows = view.rows[name];
  if (!rows) return undefined;
  if (!rowNames.has(rows)) rowNames.set(rows, new Map(rows.map((each) => [each.id, each.name])));
  return rowNames.get(rows)?.get(row);
}

/** A label that makes sense away from its row, such as "Dodge: Total". */
export function inFull(view: Pick<SheetView, "rows">, path: string, label: string): string {
  const row = rowNameAt(view, path);
  return row ? `${row}: ${label}` : label;
}

/** What a path or a tag is called. One whose row was removed has only its path left. */
export function nameOf(game: GameView, view: SheetView, target: string): string {
  const field = view.cells[target] && fieldAt(game, target);
  if (field) return inFull(view, target, field.label);
  return game.tags.find((tag) => tag.id === target)?.label ?? target;
}

/** What the field for one of the game's inputs, or for a row's name, shows. */
export function inputTextAt(view: Pick<SheetView, "cells" | "rows">, path: string) {
  const isRowName = parsePath(path).column === "name";
  return (isRowName ? rowNameAt(view, path) : view.cells[path]?.typed) ?? "";
}
