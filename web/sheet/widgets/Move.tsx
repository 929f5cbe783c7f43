import { inFull, moveAt } from "../../engine/paths";
import { type Attempt, useController, usePart } from "../controller";
import { Chances } from "../odds/Chances";
import { Explained } from "./Explained";
import type { Placed } from "./placed";
import { Mark, Modified, Value } from "./Value";

export function Move({ path, form, label, after = [] }: Placed) {
  const controller = useController();
  const move = moveAt(controller.paths.game, path);
  const [state, cell, row] = usePart(path, () => {
    const { view } = controller.paths;
    const state = view.moves[path];
    // A move that asks first shows its dice when it asks.
    const asks = Object.keys(move?.prompts ?? {}).length > 0;
    const shown = !state?.dice && after.some((each) => view.moves[each]?.roll === state?.roll);
    return [
      state,
      asks || shown ? undefined : (state?.dice ?? view.cells[state?.roll ?? ""]),
      inFull(view, path, ""),
    ] as const;
  });
  if (!move || !state || state.hidden || (controller.sheet.readOnly && !cell)) return null;

  const attempt: Attempt = controller.sheet.readOnly
    ? { do: "roll", path: state.roll }
    : { do: "move", path };
  const onClick = () => {
    if (state.roll && cell?.needs) controller.open({ kind: "why", path: state.roll });
    else controller.attempt(attempt);
  };
  const name = label ?? move.label;
  const button = (
    <button
      type="button"
      class={`${form === "slot" ? "slot " : ""}${cell ? "roll" : "move screen-only"}`}
      data-move={path}
      data-once={move.rolls || move.asks || undefined}
      data-tone={state.warning ? (state.severity ?? "warning") : undefined}
      title={move.note}
      style={{ "--letters": String(name.length) }}
      onClick={onClick}
    >
      <span class="visually-hidden">{label ? `${move.label}: ` : row}</span>
      <span class="label">
        <bdi>{name}</bdi>
        {move.house_rule && <Mark kind="house" />}
        {state.hint && <span class="hint"> {state.hint}</span>}{" "}
      </span>
      {state.warning && <span class="move-warning">{state.warning} </span>}
      {cell && <Value path={state.roll} cell={cell} />}
      {cell && form !== "slot" && <Modified cell={cell} />}
      {(cell || form !== "slot") && <Chances chances={state.chances ?? cell?.chances} />}
    </button>
  );
  if (!state.roll || !cell) return button;
  return (
    <Explained path={state.roll} attempt={attempt} form={form} name={row + name} prominent>
      {button}
    </Explained>
  );
}
