import type { GameView, RowView } from "../../generated/protocol";
import { useController } from "../controller";
import { useFieldState } from "./fieldState";

/** Build's inputs that name one row of a table, or none: the armor that is worn, say. */
function inputsNaming(game: GameView, table: string): string[] {
  const paths = game.layouts.build.flatMap(({ items }) =>
    items.flatMap((item) => (item.kind === "cell" ? item.name : [])),
  );
  return paths.filter((path) => {
    const field = game.fields[path];
    return field?.kind === "input" && field.table === table && field.none;
  });
}

/** Lets a row be put to use from where it stands, since the input that names it may be far off. */
export function InUse({ table, row }: { table: string; row: RowView }) {
  const { game } = useController().paths;
  return (
    <>
      {inputsNaming(game, table).map((path) => (
        <Use key={path} path={path} row={row} />
      ))}
    </>
  );
}

function Use({ path, row }: { path: string; row: RowView }) {
  const { sheet, paths } = useController();
  const { value, send } = useFieldState(path, "row");
  return (
    <label class="check in-use">
      <input
        type="checkbox"
        checked={value === row.id}
        disabled={sheet.readOnly}
        onChange={({ currentTarget }) => send(currentTarget.checked ? row.id : null)}
      />
      <span class="visually-hidden">{row.name}: </span>
      {paths.game.fields[path]?.label}
    </label>
  );
}
