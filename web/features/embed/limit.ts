/**
 * How much one embed may draw before it becomes a link. A small snippet can ask for very much, since
 * a layout's columns are drawn for each row, and the page that would freeze is somebody else's.
 */

import { fieldAt, inFull, moveAt } from "../../engine/paths";
import { MAX_DRAWN_PARTS } from "../../generated/limits";
import type {
  Character,
  GameView,
  RowsItem,
  SectionView,
  SheetView,
} from "../../generated/protocol";

const LETTERS_IN_A_PART = 20;

export class TooMuchToDraw extends Error {}

/** Counts what is about to be drawn, and throws `TooMuchToDraw` as soon as that passes the limit. */
export class PartCounter {
  private parts = 0;

  constructor(
    private readonly game: GameView,
    private readonly view: SheetView,
  ) {}

  /** Counts one part for each object, each list item, and every few words of text. */
  data(value: unknown): void {
    if (typeof value === "string") this.add(value.length / LETTERS_IN_A_PART);
    if (!value || typeof value !== "object") return;
    this.add(Array.isArray(value) ? value.length : 1);
    for (const part of Object.values(value)) this.data(part);
  }

  /** What any embed may show, whatever its layout. */
  frame({ name, notes, modifiers, overrides, counters }: Character): void {
    const { title, credit, rulings } = this.game;
    this.data([name, notes, modifiers, overrides, counters, title, credit, rulings]);
    this.data([this.view.states, this.view.rows]);
  }

  layout(sections: SectionView[]): void {
    this.data(sections);
    for (const item of sections.flatMap(({ items }) => items)) {
      if (item.kind === "rows") this.rows(item);
      else this.item(item.name);
    }
  }

  /** A value, a move or a grid. */
  item(path: string): void {
    const { game, view } = this;
    const [field, move] = [fieldAt(game, path), view.moves[path]];
    this.add(1);
    for (const drawn of [view.cells[path], move, view.cells[move?.roll ?? ""], view.grids[path]]) {
      this.data(drawn);
    }
    this.data(inFull(view, path, ""));
    for (const words of [field, moveAt(game, path)]) this.data(words && { ...words, note: "" });
    this.data(view.rows[field?.table ?? ""]);
  }

  table(name: string): void {
    this.data(this.game.tables[name]?.singular);
    this.data(this.view.rows[name]);
  }

  private rows({ table, key, show }: RowsItem): void {
    const groups = this.view.lists[key] ?? [];
    const rows = new Map(this.view.rows[table]?.map((row) => [row.id, row]));
    this.table(table);
    this.data(groups);
    for (const group of groups) {
      this.add(show.length);
      for (const id of group.rows) {
        this.data(rows.get(id));
        for (const { name } of show) this.item(`${table}.${id}.${name}`);
      }
    }
  }

  private add(parts: number): void {
    this.parts += parts;
    if (this.parts > MAX_DRAWN_PARTS) throw new TooMuchToDraw();
  }
}
