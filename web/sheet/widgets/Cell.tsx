import { fieldAt, inFull, parsePath } from "../../engine/paths";
import type { CellView, FieldView, GameView } from "../../generated/protocol";
import { Stepper } from "../../ui/Stepper";
import { type Attempt, useController, usePart } from "../controller";
import { Chances } from "../odds/Chances";
import { Explained } from "./Explained";
import { Input } from "./Input";
import { Meter, Track } from "./Meter";
import { hasPips, Pips } from "./Pips";
import type { Form, Placed } from "./placed";
import { Modified, Value } from "./Value";

interface Drawn extends Placed {
  label: string;
  /** The full label, with its row and column, for screen readers. */
  name: string;
  field: FieldView;
  cell: CellView;
}

/** One value: as a field, as a roll, or as a number that explains itself. */
export function Cell({ path, form, label, roll }: Placed) {
  const controller = useController();
  const { paths } = controller;
  const field = fieldAt(paths.game, path);
  const [cell, name] = usePart(path, () => {
    const full = inFull(paths.view, path, fieldAt(paths.game, path)?.label ?? "");
    return [paths.view.cells[path], full] as const;
  });
  if (!field || !cell || cell.hidden) {
    // Build's rows stand under column headings, so keep an empty slot there.
    return form === "slot" && controller.mode === "build" ? <span class="slot" /> : null;
  }

  const brief = form === "line" || controller.mode === "build" ? undefined : field.short;
  const drawn = { path, form, roll, label: label ?? brief ?? field.label, name, field, cell };
  const rolls =
    (roll || field.type === "dice") && controller.mode !== "build" && !cell.needs && !cell.fault;
  const typedHere =
    controller.mode === "build" ||
    (form === "tile" ? field.type === "flag" : controller.mode === "play" && !cell.of && !rolls);
  if (field.kind === "input" && typedHere && !controller.sheet.readOnly)
    return <InputCell {...drawn} />;
  return rolls ? <RollCell {...drawn} /> : <ValueCell {...drawn} />;
}

function ValueCell({ path, form, label, name, field, cell }: Drawn) {
  const controller = useController();
  const tapped = hasPips(field, cell) && !controller.sheet.readOnly;
  const box = {
    class: `${form} value-cell`,
    "data-type": field.type,
    "data-meter": cell.of === undefined ? undefined : (field.meter ?? "bar"),
    "data-tone": cell.track?.severity,
  };
  const button = (
    <button
      type="button"
      {...(tapped ? { class: "over-pips" } : box)}
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "why", path })}
    >
      <Label text={label} name={name} form={form} />
      <Value path={path} field={field} cell={briefly(controller.paths.game, path, cell)} />
      {cell.of !== undefined && !tapped && (
        <Meter shape={field.meter} value={cell.number} of={cell.of} />
      )}
      {cell.track && form !== "slot" && <Track track={cell.track} />}
      {form !== "slot" && <Modified cell={cell} />}
    </button>
  );
  return tapped ? (
    <div {...box}>
      {button}
      {field.meter === "clock" ? (
        <Stepper name={name} onStep={(by) => controller.tap({ do: "adjust", path, by })}>
          <Meter shape="clock" value={cell.number} of={cell.of ?? 0} />
        </Stepper>
      ) : (
        <Pips path={path} name={name} cell={cell} />
      )}
    </div>
  ) : (
    button
  );
}

/** What a row lacks is said without the row's name, which stands beside it. */
function briefly(game: GameView, path: string, cell: CellView): CellView {
  const [own, needed] = [parsePath(path), parsePath(cell.needs ?? "")];
  const inRow = own.row && own.name === needed.name && own.row === needed.row;
  const lacking = inRow && fieldAt(game, cell.needs ?? "");
  return lacking ? { ...cell, text: `needs ${lacking.label}` } : cell;
}

function RollCell({ path, roll = path, form, label, name, field, cell }: Drawn) {
  const controller = useController();
  const {
    empty,
    modified = [],
    chances,
    text,
    attempt,
  } = usePart(`${path} ${roll}`, ({ readOnly }) => {
    const { view } = controller.paths;
    const move = view.moves[roll];
    const dice = move?.dice ?? view.cells[move?.roll ?? roll];
    const attempt: Attempt =
      move && !readOnly ? { do: "move", path: roll } : { do: "roll", path: move?.roll ?? roll };
    return {
      text: move?.roll === path ? dice?.text : undefined,
      empty: dice?.empty,
      modified: dice?.modified,
      chances: move?.chances ?? dice?.chances,
      attempt,
    };
  });
  // The value may stand for a roll that has modifiers of its own.
  const shown = {
    ...cell,
    text: text ?? cell.text,
    modified: [...new Set([...(cell.modified ?? []), ...modified])],
  };
  return (
    <Explained path={path} attempt={attempt} name={name} form={form}>
      <button
        type="button"
        class={form === "slot" ? "slot roll" : "roll"}
        data-empty={empty}
        data-once
        data-move={attempt.do === "move" ? roll : undefined}
        onClick={() => controller.attempt(attempt)}
      >
        <span class="visually-hidden">Roll </span>
        <Label text={label} name={name} form={form} />
        <Value path={path} field={field} cell={shown} />
        {form !== "slot" && <Modified cell={shown} />}
        <Chances chances={chances} />
        {empty && <span class="modified no-dice"> No dice</span>}{" "}
      </button>{" "}
    </Explained>
  );
}

function InputCell({ path, form, label, name, field, cell }: Drawn) {
  const controller = useController();
  const explain = () => controller.open({ kind: "why", path });
  const altered = cell.overridden || Boolean(cell.modified?.length);
  return (
    <Input path={path} field={field} name={name} atTable={controller.mode === "play"}>
      {(control) => (
        <div class={`${form} input-cell`} data-type={field.type} style={widthOf(field)}>
          {form !== "slot" && (
            <button type="button" class="label" aria-haspopup="dialog" onClick={explain}>
              <span class="visually-hidden">About </span>
              <bdi>{label}</bdi>
              {field.unit && <small> ({field.unit.trim()})</small>}
            </button>
          )}
          {control}
          {altered && (
            <button type="button" class="counts-as" aria-haspopup="dialog" onClick={explain}>
              <span class="visually-hidden">{name} counts as </span>
              <Value field={field} cell={cell} />
            </button>
          )}
        </div>
      )}
    </Input>
  );
}

/** A choice needs no more room than its longest option. */
function widthOf({ options, type }: FieldView) {
  if (type !== "choice" || !options) return undefined;
  return { "--letters": String(Math.max(...options.map(({ label }) => label.length))) };
}

function Label({ text, name, form }: { text: string; name: string; form: Form }) {
  return (
    <>
      {form === "slot" && <span class="visually-hidden">{name} </span>}
      <bdi class="label" aria-hidden={form === "slot"}>
        {text}{" "}
      </bdi>
    </>
  );
}
