/**
 * Builds a view from the values in a link, without Python. Nothing is computed or stored here.
 * `pyrules/view/glance.py` writes those values, and walks the layout in the same order.
 */

import { crc32 } from "../../engine/packing";
import { valueAt } from "../../engine/patches";
import { fieldAt, parsePath, splitKey } from "../../engine/paths";
import type {
  CellView,
  Character,
  GameView,
  Item,
  RowsItem,
  SheetView,
  StateView,
} from "../../generated/protocol";

export type States = [text: string, severity: StateView["severity"]][];
export type Glance = [
  states: States,
  texts: string,
  check: number,
  rows?: Record<string, string[]>,
];

/** What is shown (a list's key stands for its groups), and the path of a cell, move or row. */
type Place = [kind: string, path: string];

const [HIDDEN, UNKNOWN, EMPTY, BETWEEN, OF] = ["-", "?", "_", "|", "//"];

/** Returns undefined if the link was made against another blank sheet than this site's. */
export function glanceView(
  [states, texts, check, listed = {}]: Glance,
  { values = {} }: Character,
  game: GameView,
  blank: SheetView,
): SheetView | undefined {
  const items = game.layouts.play.flatMap((section) => section.items);
  const lists = items.filter((item): item is RowsItem => item.kind === "rows");
  const rowsOf = (table: string) =>
    listed[table] ?? [
      ...new Set([
        ...(blank.rows[table] ?? []).map(({ id }) => id),
        ...Object.keys(values[table] ?? {}),
      ]),
    ];
  const everywhere = items.flatMap((item) =>
    item.kind === "rows" ? listPlaces(item, rowsOf(item.table)) : itemPlaces(item, [""]),
  );
  // A value that the layout shows twice is in the link once.
  const places = [...new Map(everywhere.map((place) => [`${place}`, place])).values()];
  places.push(["ask", ""]);
  const groups = groupsOf(lists, blank);
  const expected = places.map(
    (place) => storedText(values, place) ?? (shownText(blank, groups, place) || nameFromId(place)),
  );
  if (crc32(new TextEncoder().encode(expected.join(BETWEEN))) % 1000 !== check) return undefined;

  const carried = texts.split(BETWEEN);
  const found = new Map(places.map((place, at) => [`${place}`, carried[at] || expected[at]]));
  const textAt = (...place: Place) =>
    (found.get(`${place}`) ?? "").replace(new RegExp(`^${EMPTY}$`), "");
  const view: SheetView = {
    ...{ cells: {}, rows: {}, lists: {}, moves: {}, grids: {} },
    states: states.map(([text, severity]) => ({ text: String(text), severity })),
    ask: textAt("ask", "")
      .split(",")
      .filter((id) => blank.ask.includes(id)),
  };
  const rolls = new Map<string, string>();
  for (const [kind, path] of places) {
    const text = textAt(kind, path);
    if (kind === "cell")
      view.cells[path] = cellOf(text, blank.cells[path], typedAt(game, blank, values, path));
    if (kind === "move") view.moves[path] = text === HIDDEN ? { hidden: true } : { hint: text };
    if (kind === "roll" && text) {
      // Moves of one row that roll the same dice show them once.
      const { name, row } = parsePath(path);
      const same = `${name}.${row} ${text}`;
      const roll = rolls.get(same) ?? blank.moves[path]?.roll ?? path;
      rolls.set(same, roll);
      view.moves[path] = { ...view.moves[path], roll };
      view.cells[roll] ??= cellOf(text, blank.cells[roll]);
    }
  }
  for (const { table, key } of lists) {
    const rows = rowsOf(table);
    view.rows[table] = rows.map((id) => ({ id, name: textAt("name", `${table}.${id}.name`) }));
    const titled = new Map((blank.lists[key] ?? []).map(({ title }) => [title, [] as string[]]));
    for (const id of rows) {
      const title = textAt(key, `${table}.${id}`);
      if (title !== HIDDEN) titled.set(title, [...(titled.get(title) ?? []), id]);
    }
    view.lists[key] = [...titled].flatMap(([title, rows]) => (rows.length ? { title, rows } : []));
  }
  // A field that points to a row needs that row among its options.
  for (const [path, { typed, text }] of Object.entries(view.cells)) {
    const table = fieldAt(game, path)?.table;
    if (table && typed && !view.rows[table]?.some(({ id }) => id === typed)) {
      view.rows[table] = [...(view.rows[table] ?? []), { id: String(typed), name: text }];
    }
  }
  return view;
}

function listPlaces({ table, key, show }: RowsItem, rows: string[]): Place[] {
  const starts = rows.map((row) => `${table}.${row}.`);
  return [
    ...starts.map((start): Place => [key, start.slice(0, -1)]),
    ...starts.map((start): Place => ["name", `${start}name`]),
    ...show.flatMap((column) => itemPlaces(column, starts)),
  ];
}

function itemPlaces({ kind, name }: Item, starts: string[]): Place[] {
  const kinds = { cell: ["cell"], move: ["move", "roll"] }[kind as string] ?? [];
  return kinds.flatMap((each) => starts.map((start): Place => [each, start + name]));
}

/** The group that each list has each row in, and each row's name. */
function groupsOf(lists: RowsItem[], view: SheetView): Map<string, string> {
  const groups = new Map<string, string>();
  for (const { table, key } of lists) {
    for (const { id, name } of view.rows[table] ?? []) groups.set(`name,${table}.${id}.name`, name);
    for (const { title, rows } of view.lists[key] ?? []) {
      for (const id of rows) groups.set(`${key},${table}.${id}`, title);
    }
  }
  return groups;
}

function shownText(view: SheetView, groups: Map<string, string>, [kind, path]: Place): string {
  const move = view.moves[path];
  if (kind === "ask") return view.ask.join();
  if (kind === "move") return move?.hidden ? HIDDEN : (move?.hint ?? "");
  if (kind !== "cell" && kind !== "roll") {
    return groups.get(`${kind},${path}`) ?? (groups.has(`name,${path}.name`) ? HIDDEN : "");
  }
  const cell = view.cells[kind === "roll" ? (move?.roll ?? "") : path];
  if (!cell || cell.hidden) return cell && kind === "cell" ? HIDDEN : "";
  if (cell.needs || cell.fault) return UNKNOWN;
  return cell.of === undefined ? cell.text : `${cell.text}${OF}${cell.of}`;
}

function storedText(values: object, [kind, path]: Place): string | undefined {
  const value = kind === "cell" || kind === "name" ? valueAt(values, splitKey(path)) : undefined;
  return typeof value === "string" || Number.isInteger(value) ? String(value) : undefined;
}

function nameFromId([kind, path]: Place): string {
  const words = kind === "name" ? (parsePath(path).row ?? "").replaceAll("_", " ") : "";
  return words.replace(/(?<![^ ])[a-z]/g, (initial) => initial.toUpperCase());
}

function typedAt(game: GameView, blank: SheetView, values: object, path: string) {
  const typed =
    valueAt(values, splitKey(path)) ?? blank.cells[path]?.typed ?? fieldAt(game, path)?.default;
  return typeof typed === "boolean" ? typed : String(typed ?? "");
}

function cellOf(shown: string, blank?: CellView, typed?: CellView["typed"]): CellView {
  if (shown === HIDDEN) return { text: "", hidden: true };
  if (shown === UNKNOWN && blank?.needs) return blank;
  const [, text = shown, of] = shown.match(/^(.*)\/\/(-?[\d.]+)$/) ?? [];
  const number = Number.parseFloat(text.replace("−", "-"));
  if (!of) return { text, typed };
  // A meter may be full or capped, and then the character doesn't hold the number that it shows.
  return { text, typed: typed === undefined ? typed : String(number), of: Number(of), number };
}
