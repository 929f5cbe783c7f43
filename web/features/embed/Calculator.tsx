import { fieldAt } from "../../engine/paths";
import type { CalculatorInput, CalculatorView } from "../../generated/protocol";
import { useController } from "../../sheet/controller";
import { Dock } from "../../sheet/Dock";
import { Stages, Working } from "../../sheet/panels/Working";
import { SheetFrame } from "../../sheet/SheetFrame";
import { useAnswer } from "../../sheet/useAnswer";
import { AddRow } from "../../sheet/widgets/AddRow";
import { Input } from "../../sheet/widgets/Input";
import { Item } from "../../sheet/widgets/Item";
import { PartCounter } from "./limit";
import type { EmbeddedSheet } from "./sheet";

interface Props {
  sheet: EmbeddedSheet;
  first: CalculatorView;
}

/** One rule: the inputs that it reads, its value, and the working between them. */
export function Calculator(props: Props) {
  return (
    <SheetFrame sheet={props.sheet} mode="play">
      <Page {...props} />
      {props.sheet.history.value.done.at(-1)?.roll && <Dock />}
    </SheetFrame>
  );
}

function Page({ sheet, first }: Props) {
  // The frame's character has what is still being typed, so the working follows that too.
  const request = { character: useController().sheet.character.value, path: first.why.path };
  const { reply = first } = useAnswer(
    "wiki.calculator",
    sheet.usesPython.value ? request : undefined,
  );
  const { inputs, tables, grids, why } = reply;
  const counter = new PartCounter(sheet.game.value, sheet.view.peek());
  counter.data(reply);
  for (const path of [why.path, ...grids, ...inputs.map(({ path }) => path)]) counter.item(path);
  for (const table of tables) counter.table(table);
  return (
    <div class="page calculator">
      <div class="calculator-result items as-list" aria-live="polite">
        {/* A sheet may hide this value, but a calculator must always show its result. */}
        {sheet.view.value.cells[why.path]?.hidden ? (
          <div class="line">
            <bdi class="label">{why.label}</bdi>
            <bdi class="value words">{why.text}</bdi>
          </div>
        ) : (
          <Item kind="cell" path={why.path} form="line" label={why.label} />
        )}
      </div>
      <div class="items as-list">
        {inputs.map(({ path, label }) => (
          <CalculatorField key={path} path={path} label={label} />
        ))}
        {tables.map((table) => (
          <AddRow key={table} table={table} />
        ))}
      </div>
      <div class="stack">
        <Working why={why} />
        <Stages why={why} />
        {grids.map((name) => (
          <Item key={name} kind="grid" path={name} form="line" />
        ))}
      </div>
    </div>
  );
}

/** Always a field, where a sheet might draw a meter or dice to roll. */
function CalculatorField({ path, label }: CalculatorInput) {
  const { game, view } = useController().sheet;
  const field = fieldAt(game.value, path);
  if (!field || view.value.cells[path]?.hidden) return null;
  return (
    <Input path={path} field={field} name={label} atTable>
      {(control) => (
        <div class="line input-cell" data-type={field.type}>
          <bdi class="label">{label}</bdi>
          {control}
        </div>
      )}
    </Input>
  );
}
