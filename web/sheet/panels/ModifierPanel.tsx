import { useSignal } from "@preact/signals";
import { useContext, useState } from "preact/hooks";
import { fieldAt, inFull, keyOf, moveAt, nameOf, parsePath } from "../../engine/paths";
import type { OwnModifier } from "../../generated/protocol";
import type { Action } from "../../store/live";
import { Field } from "../../ui/Field";
import { TextBox } from "../../ui/Form";
import { Select } from "../../ui/Select";
import { useController } from "../controller";
import { WhoseSheet } from "../extension";
import { isShown, movesIn } from "../moves";
import { Editor, wholeNumber } from "./OwnPanels";

const OPERATIONS = [
  { id: "add", label: "Adds", hint: "Such as +2 or −1. A roll can also gain dice: 1d4." },
  { id: "advantage", label: "Advantage" },
  { id: "disadvantage", label: "Disadvantage" },
  { id: "times", label: "Multiplies by", hint: "Such as 2 or 1/2." },
  { id: "set", label: "Sets to", hint: "Other modifiers still add to it." },
  { id: "replace", label: "Replaces with", hint: "No other modifier counts, as in another form." },
  { id: "min", label: "At least", hint: "It is raised to this, after all else." },
  { id: "max", label: "At most", hint: "It is lowered to this, after all else." },
] satisfies { id: keyof OwnModifier; label: string; hint?: string }[];

/** No move can have this id. */
const ROUNDS = "#rounds";
const ANY_ROLL = "any roll";

export function ModifierPanel({ id, to }: { id?: string; to?: string }) {
  const { character, game, view } = useController().sheet;
  const onGmScreen = useContext(WhoseSheet) !== "";
  const old = character.value.modifiers?.[id ?? ""];
  const had = OPERATIONS.find((each) => old?.[each.id] !== undefined);
  const [operation, setOperation] = useState<string>(had?.id ?? "add");
  const [wanted, setLasts] = useState(old?.rounds ? ROUNDS : (old?.until ?? ""));
  const [target, setTarget] = useState(old?.to ?? to ?? "");
  const label = useSignal(old?.label ?? "");
  const amount = useSignal(had?.hint ? String(old?.[had.id]) : "");
  const rounds = useSignal(String(old?.rounds ?? ""));
  const hint = OPERATIONS.find((each) => each.id === operation)?.hint;
  const { end_turn, new_round, end_fight } = game.value.encounter;
  const byTheScreen = onGmScreen ? [end_turn, new_round, end_fight] : [];
  const endings = new Set([
    ...movesIn(game.value.layouts.play, view.value),
    ...byTheScreen.filter((path) => isShown(view.value, path)),
    old?.until,
  ]);
  const isRolled = !game.value.unrolled?.includes(keyOf(target));
  const durations = [
    { id: "", label: "Until I turn it off" },
    ...(isRolled || old?.until === "roll" ? [{ id: "roll", label: "For the next roll" }] : []),
    { id: ROUNDS, label: "For some rounds" },
    ...Object.entries(game.value.moves)
      .filter(([key]) => endings.has(key))
      .map(([key, move]) => ({ id: key, label: `Until: ${move.label}` })),
  ];
  const lasts = durations.some((each) => each.id === wanted) ? wanted : "";
  const inRounds = () => {
    const left = wholeNumber(rounds.value, "Rounds", 1);
    // Rounds that were typed anew run from the present turn.
    return { rounds: left, since: left === old?.rounds ? old.since : undefined };
  };
  const save = (): Action => ({
    do: "modifier",
    id,
    modifier: {
      label: label.value.trim() || "Modifier",
      to: target,
      [operation]: hint ? amount.value : true,
      on: old?.on,
      ...(lasts === ROUNDS ? inRounds() : { until: lasts || undefined }),
    },
  });
  return (
    <Editor
      title={old ? "Edit modifier" : "New modifier"}
      save={save}
      remove={old && { do: "modifier", id, modifier: null }}
    >
      <TextBox label="Name" placeholder="such as Blessed" text={label} first />
      <div class="pair">
        <Field label="Effect">
          {(control) => (
            <Select {...control} options={OPERATIONS} chosen={operation} choose={setOperation} />
          )}
        </Field>
        {hint && <TextBox label="Amount" text={amount} required />}
      </div>
      <p class="soft">{hint ?? "The dice are thrown twice. Advantage and disadvantage cancel."}</p>
      <Field label="Applies to">
        {(control) => (
          <select
            {...control}
            required
            value={target}
            onChange={(event) => setTarget(event.currentTarget.value)}
          >
            <Targets />
          </select>
        )}
      </Field>
      <div class="pair">
        <Field label="Lasts">
          {(control) => (
            <Select {...control} options={durations} chosen={lasts} choose={setLasts} />
          )}
        </Field>
        {lasts === ROUNDS && <TextBox label="Rounds" inputMode="numeric" text={rounds} required />}
      </div>
    </Editor>
  );
}

/** The game's groups, then every number and roll, under its table. */
function Targets() {
  const { sheet } = useController();
  const [game, view] = [sheet.game.value, sheet.view.value];
  const groups = new Map([["Groups", [ANY_ROLL, ...game.tags.map((tag) => tag.id)]]]);
  for (const path of Object.keys(view.cells)) {
    const field = fieldAt(game, path);
    if (field?.kind === "ladder" || (field?.type !== "number" && field?.type !== "dice")) continue;
    const title = game.tables[parsePath(path).name]?.label ?? "Numbers and rolls";
    if (!groups.get(title)?.push(path)) groups.set(title, [path]);
  }
  // A move that rolls a value of the sheet is not listed, since that value is.
  const moves = Object.entries(view.moves)
    .filter(([path, { roll, dice }]) => moveAt(game, path)?.takes_modifiers && (dice || !roll))
    .map(([path]) => path);
  if (moves.length > 0) groups.set("Moves", moves);
  const name = (target: string) => {
    if (target === ANY_ROLL) return "Any roll";
    const move = moves.includes(target) ? moveAt(game, target) : undefined;
    return move ? inFull(view, target, move.label) : nameOf(game, view, target);
  };
  return (
    <>
      <option value="">Choose…</option>
      {[...groups].map(([title, targets]) => (
        <optgroup key={title} label={title}>
          {targets.map((target) => (
            <option key={target} value={target}>
              {name(target)}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  );
}
