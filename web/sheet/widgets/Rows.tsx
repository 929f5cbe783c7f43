import { moveAt } from "../../engine/paths";
import "./rows.css";
import type { FieldView, GameView, RowsItem, RowView, SectionView } from "../../generated/protocol";
import { FieldGroup } from "../../ui/FieldGroup";
import { Icon } from "../../ui/Icon";
import { matches } from "../../ui/letters";
import { Levels } from "../choices/Levels";
import { useController, usePart } from "../controller";
import { AddRow } from "./AddRow";
import { InUse } from "./InUse";
import { Item } from "./Item";

/** How many boxes for a number fit beside a row's name on a phone, and what other fields take. */
const ROOM = 4.25;
const WIDTHS = { number: 1, flag: 1, dice: 1.25, choice: 2, row: 2, text: 3 };

/** How many letters of a column's heading fit over a box for a number. */
const HEADING_LETTERS = 7;

function isWordy({ type, kind, label, short = label }: FieldView): boolean {
  return (type === "text" && kind === "input") || short.length > WIDTHS[type] * HEADING_LETTERS;
}

function columnsOf(game: GameView, list: RowsItem): (FieldView | undefined)[] {
  return list.show.map(({ kind, name }) =>
    kind === "cell" ? game.fields[`${list.table}.*.${name}`] : undefined,
  );
}

interface Props {
  list: RowsItem;
  style: SectionView["style"];
  /** Only the rows whose names match it are drawn. */
  query?: string;
}

/** A table's rows: ruled lines in a list, and otherwise a tile or a button each. */
export function Rows({ list, style, query = "" }: Props) {
  const { sheet, mode } = useController();
  const groups = usePart(`${list.key} ${query}`, ({ view: { value: view } }) => {
    const rows = new Map(
      view.rows[list.table]?.filter(({ name }) => matches(query, name)).map((row) => [row.id, row]),
    );
    return (view.lists[list.key] ?? [])
      .map(({ title, rows: ids }) => ({ title, rows: ids.flatMap((id) => rows.get(id) ?? []) }))
      .filter((group) => group.rows.length > 0);
  });
  const editable = mode === "build" && !sheet.readOnly;
  const empty = groups.length === 0 && list.empty && <p class="no-rows">{list.empty}</p>;

  if (style !== "list" && !editable) {
    return (
      <>
        {empty}
        {groups
          .flatMap((group) => group.rows)
          .map((row) => (
            <RowTiles key={row.id} list={list} row={row} />
          ))}
      </>
    );
  }

  const columns = columnsOf(sheet.game.value, list);
  const width = columns.reduce((sum, field) => sum + WIDTHS[field?.type ?? "number"], 0);
  const wordy = columns.some((field) => field && isWordy(field));
  const boxed = editable && (width > ROOM || wordy);
  const headed = editable && !boxed;
  const choices = columns.filter((field) => field?.type === "choice" || field?.type === "row");
  return (
    <div class="rows" data-boxed={boxed} data-one-choice={headed && choices.length === 1}>
      {empty}
      <div class="groups" data-grouped={groups.length > 1}>
        {groups.map(({ title, rows }) => (
          <FieldGroup key={title} class="group">
            {(title || headed) && <GroupHead title={title} columns={headed ? columns : []} />}
            <ul class="row-list">
              {rows.map((row) => (
                <Row key={row.id} list={list} row={row} boxed={boxed} />
              ))}
            </ul>
          </FieldGroup>
        ))}
      </div>
      {editable && !query && <AddRow table={list.table} list={list} />}
    </div>
  );
}

function GroupHead({ title, columns }: { title: string; columns: (FieldView | undefined)[] }) {
  return (
    <div class="group-head">
      {title && (
        <h3 class="eyebrow" dir="auto">
          {title}
        </h3>
      )}
      {columns.map((field, index) => (
        <span key={index} class="slot" data-type={field?.type} aria-hidden="true">
          {field?.short ?? field?.label}
        </span>
      ))}
    </div>
  );
}

export function itemsOf(table: string, row: RowView, columns: RowsItem["show"]) {
  return columns.map(({ kind, name }) => ({ kind, path: `${table}.${row.id}.${name}` }));
}

/** The moves that a row has from its catalog's entry. */
export function movesOf({ moves = [] }: RowView): RowsItem["show"] {
  return moves.map((name) => ({ kind: "move", name }));
}

interface RowProps {
  list: RowsItem;
  row: RowView;
}

function Row({ list, row, boxed }: RowProps & { boxed: boolean }) {
  const controller = useController();
  const own = controller.mode === "build" ? [] : movesOf(row);
  const items = itemsOf(list.table, row, [...list.show, ...own]);
  const slots = items.map((item, index) => (
    <Item
      key={item.path}
      {...item}
      after={items.slice(0, index).map(({ path }) => path)}
      form={boxed ? "tile" : "slot"}
    />
  ));
  return (
    <li class="row">
      <button
        type="button"
        class="row-name"
        style={{ "--letters": String(row.name.length) }}
        aria-haspopup="dialog"
        onClick={() => controller.open({ kind: "row", list, row: row.id })}
      >
        <bdi>{row.name}</bdi>
        {controller.mode === "build" && <Icon name="pencil" />}
        {row.granted_by && controller.mode === "build" && <small> from {row.granted_by}</small>}
        {controller.mode !== "build" && <Grants row={row} />}
      </button>
      {controller.mode === "build" ? slots : <div class="slots">{slots}</div>}
      {controller.mode === "build" && <Grants row={row} />}
      {controller.mode === "build" && <InUse table={list.table} row={row} />}
      {controller.mode === "build" && <Levels row={row} />}
      <RowWarnings row={row} all={controller.mode === "build"} />
    </li>
  );
}

/** Lists the grants that act on a row's values, since its columns have no room for that. */
function Grants({ row: { grants = {} } }: { row: RowView }) {
  const inFull = useController().mode === "build";
  const told = Object.entries(grants).map(([name, does]) => (inFull ? `${name}: ${does}` : name));
  return told.length === 0 ? null : (
    <small class="row-grants">
      {" "}
      <bdi>{told.join(" · ")}</bdi>
    </small>
  );
}

/** A value followed by a roll, or by a move that rolls, makes one tile, which shows the first and rolls the second. */
function RowTiles({ list, row }: RowProps) {
  const game = useController().sheet.game.value;
  const [first, second] = columnsOf(game, list);
  const items = itemsOf(list.table, row, list.show);
  const rolls = second?.type === "dice" || moveAt(game, items[1]?.path ?? "")?.rolls;
  const isValue =
    first && (first.type !== "dice" || first.kind === "input") && first.type !== "flag";
  const [roll] = isValue && rolls ? items.splice(1, 1) : [];
  return (
    <>
      {items.map((item, index) => (
        <Item
          key={item.path}
          {...item}
          form="tile"
          {...(index === 0 && { label: row.name, roll: roll?.path })}
        />
      ))}
      {itemsOf(list.table, row, movesOf(row)).map((item) => (
        <Item key={item.path} {...item} form="tile" label={row.name} />
      ))}
      <RowWarnings row={row} named />
    </>
  );
}

/** A row's warnings. Calm ones are remarks on how it is built, and would clutter Play. */
export function RowWarnings({ row, all, named }: { row: RowView; all?: boolean; named?: boolean }) {
  const warnings = row.warnings?.filter(({ severity }) => all || severity !== "calm") ?? [];
  return (
    <>
      {warnings.map(({ text, severity }) => (
        <p key={text} class="row-warning" data-tone={severity}>
          {named && <bdi>{row.name}: </bdi>}
          {text}
        </p>
      ))}
    </>
  );
}
