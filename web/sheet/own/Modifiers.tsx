import { nameOf } from "../../engine/paths";
import type { OwnModifier } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { type Panel, useController, usePart } from "../controller";
import { isShown, movesIn } from "../moves";
import { Section } from "../Section";
import { withSign } from "../wording";

export function useModifiers() {
  return usePart("", ({ character, view }) =>
    Object.entries(character.value.modifiers ?? {}).map(([id, modifier]) => ({
      id,
      modifier,
      effect: view.value.modifiers?.[id] ?? "",
    })),
  );
}

/** The player's own modifiers and overrides, each with its switch. */
export function Modifiers() {
  const controller = useController();
  const modifiers = useModifiers();
  const overrides = usePart("", ({ character, game, view }) =>
    Object.entries(character.value.overrides ?? {}).map(([path, each]) => ({
      path,
      each,
      target: nameOf(game.value, view.value, path),
    })),
  );
  const none = modifiers.length + overrides.length === 0;
  if (none && controller.sheet.readOnly) return null;
  return (
    <Section
      title="Your modifiers"
      screenOnly={none}
      digest={modifiers.map(({ modifier }) => modifier.label).join(" · ")}
    >
      {none && (
        <p class="no-rows">A blessing, a curse, a lucky charm: add it to any number or roll.</p>
      )}
      {modifiers.map(({ id, modifier: each, effect }) => (
        <Switch
          key={id}
          label={each.label}
          note={effect}
          on={each.on}
          onSwitch={(on) => controller.tap({ do: "switch", id, on })}
          editor={{ kind: "modifier", id }}
        />
      ))}
      {overrides.map(({ path, each, target }) => (
        <Switch
          key={path}
          label={each.label || "Override"}
          note={`${target} is ${each.value}`}
          on={each.on}
          onSwitch={(on) => controller.tap({ do: "override", path, override: { ...each, on } })}
          editor={{ kind: "override", path }}
        />
      ))}
      <AddOwn noun="modifier" editor={{ kind: "modifier" }} />
    </Section>
  );
}

interface SwitchProps {
  label: string;
  note: string;
  on?: boolean;
  onSwitch: (on: boolean) => void;
  editor: Panel;
}

function Switch({ label, note, on = true, onSwitch, editor }: SwitchProps) {
  const controller = useController();
  const { readOnly } = controller.sheet;
  return (
    <div class="line own">
      <Check label={label} note={note} checked={on} onChange={onSwitch} disabled={readOnly} />
      {!readOnly && (
        <Button
          kind="quiet"
          icon="pencil"
          label={`Edit ${label}`}
          onClick={() => controller.open(editor)}
        />
      )}
    </div>
  );
}

export function AddOwn({ noun, editor }: { noun: string; editor: Panel }) {
  const controller = useController();
  return controller.sheet.readOnly ? null : (
    <p class="add-own screen-only">
      <Button icon="plus" onClick={() => controller.open(editor)}>
        Add a {noun}
      </Button>
    </p>
  );
}

/** A modifier in brief, with how long it has left. */
export function ModifierChip({ modifier }: { modifier: OwnModifier }) {
  const { label, add, rounds, until } = modifier;
  const ending = usePart(until ?? "", ({ game }) => game.value.moves[until ?? ""]?.label);
  const limits = [
    rounds && `${rounds} left`,
    until === "roll" && "next roll",
    ending && `until ${ending}`,
  ].filter(Boolean);
  return (
    <span class="chip switch">
      <bdi>{label}</bdi> {add !== undefined && withSign(add)}
      {limits.length > 0 && <small> · {limits.join(", ")}</small>}
    </span>
  );
}

/** The same switches, one tap away among the conditions. */
export function ModifierChips() {
  const controller = useController();
  const modifiers = useModifiers();
  const hasRoundButton = usePart("", ({ game: { value: game }, view: { value: view } }) => {
    const { new_round, end_turn } = game.encounter;
    const path = [new_round, end_turn].find((each) => isShown(view, each));
    return movesIn(game.layouts.play, view).includes(path ?? "");
  });
  const countsRounds = !hasRoundButton && !controller.sheet.readOnly;
  return (
    <>
      {modifiers.map(({ id, modifier, effect }) => (
        <li key={id} class="screen-only">
          <button
            type="button"
            title={effect}
            aria-pressed={modifier.on !== false}
            disabled={controller.sheet.readOnly}
            onClick={() => controller.tap({ do: "switch", id, on: modifier.on === false })}
          >
            <ModifierChip modifier={modifier} />
          </button>
        </li>
      ))}
      {countsRounds && modifiers.some(({ modifier }) => modifier.rounds) && (
        <li class="screen-only">
          <button type="button" onClick={() => controller.tap({ do: "round" })}>
            <span class="chip">Next round</span>
          </button>
        </li>
      )}
    </>
  );
}
