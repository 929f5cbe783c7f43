import { moveAt } from "../../engine/paths";
import type { RowsItem, RowView } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { Levels } from "../choices/Levels";
import { useController } from "../controller";
import { Description } from "../picker/Entry";
import { TextField } from "../widgets/Input";
import { Item } from "../widgets/Item";
import { itemsOf, movesOf, RowWarnings } from "../widgets/Rows";
import { PanelDialog } from "./PanelDialog";

interface Props {
  list: RowsItem;
  row: string;
}

/** All of one row. In Build it is renamed, moved and removed here. */
export function RowPanel({ list, row: id }: Props) {
  const { sheet, mode } = useController();
  const view = sheet.view.value;
  const row = view.rows[list.table]?.find((each) => each.id === id);
  const singular = sheet.game.value.tables[list.table]?.singular ?? "";
  if (!row) return <PanelDialog title="Removed">It is no longer on the sheet.</PanelDialog>;

  const editable = mode === "build" && !sheet.readOnly;
  const prefix = `${list.table}.${id}.`;
  const items = itemsOf(list.table, row, [...list.show, ...list.more, ...movesOf(row)]);
  const moves = items.filter(({ kind }) => kind === "move");
  const rolledBy = new Map(moves.map(({ path }) => [view.moves[path]?.roll ?? "", path]));
  const asks = (path = "") => Object.keys(moveAt(sheet.game.value, path)?.prompts ?? {}).length > 0;
  const listed = items.filter(({ kind }) => kind === "cell").map(({ path }) => path);
  // A move's button shows what it rolls, unless it asks first. Either way, a tap makes the move.
  const cells = [...new Set([...rolledBy.keys(), ...listed])].filter(
    (path) => path && (mode === "build" || !rolledBy.has(path) || asks(rolledBy.get(path))),
  );
  return (
    <PanelDialog title={editable ? `Edit ${singular}` : row.name}>
      {editable && <TextField path={`${prefix}name`} label="Name" />}
      <RowWarnings row={row} all />
      {row.entry && <Description table={list.table} entry={row.entry} />}
      <Levels row={row} />
      <div class="items as-list">
        {cells.map((path) => (
          <Item
            key={path}
            kind="cell"
            path={path}
            roll={mode === "build" ? undefined : rolledBy.get(path)}
            form="line"
          />
        ))}
      </div>
      {moves.length > 0 && (
        <div class="items as-buttons">
          {moves.map((move) => (
            <Item key={move.path} {...move} form="tile" />
          ))}
        </div>
      )}
      {editable && <Arrange list={list} row={id} stays={whyItStays(row)} />}
    </PanelDialog>
  );
}

function whyItStays({ fixed, granted_by }: RowView): string | undefined {
  if (granted_by) return `It comes with ${granted_by}.`;
  return fixed ? "The rules use it, so it stays." : undefined;
}

function Arrange({ list, row, stays }: Props & { stays?: string }) {
  const controller = useController();
  const { table } = list;
  const { rows, lists } = controller.sheet.view.value;
  const group = lists[list.key]?.find((each) => each.rows.includes(row))?.rows ?? [];
  const place = group.indexOf(row);

  /** Rows of other groups may lie between the two in the table. */
  function swapWith(neighbor?: string) {
    const to = rows[table]?.findIndex((each) => each.id === neighbor) ?? -1;
    const onClick = () => to >= 0 && controller.tap({ do: "move_row", table, row, to });
    return { "aria-disabled": to < 0, onClick };
  }

  function remove(): void {
    controller.close();
    controller.tap({ do: "remove_row", table, row });
  }

  return (
    <div class="cluster arrange">
      <Button icon="up" label="Move up" {...swapWith(group[place - 1])} />
      <Button icon="down" label="Move down" {...swapWith(group[place + 1])} />
      <span class="soft">{place >= 0 && `${place + 1} of ${group.length}`}</span>
      {stays ? (
        <span class="soft">{stays}</span>
      ) : (
        <Button kind="danger" icon="trash" onClick={remove}>
          Remove
        </Button>
      )}
    </div>
  );
}
