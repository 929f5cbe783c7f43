import { useController, usePart } from "../controller";
import { AddOwn } from "../own/Modifiers";
import { Section } from "../Section";
import { useAnswer } from "../useAnswer";

/** The foes that the player has jotted down, in a game whose moves can be aimed. */
export function Foes() {
  const controller = useController();
  const canAim = usePart("", ({ game }) =>
    [...Object.values(game.value.moves), ...Object.values(game.value.fields)].some(
      ({ target }) => target,
    ),
  );
  const foes = usePart("", () => controller.aiming.targets());
  const character = usePart("", ({ character }) => character.value.foes && character.value);
  const { reply: standings } = useAnswer("targets.standings", character && { character });
  if (!canAim || controller.sheet.readOnly || !controller.aiming.usesFoes) return null;
  return (
    <Section title="Foes" screenOnly digest={foes.map(({ name }) => name).join(" · ")}>
      {foes.length === 0 && (
        <p class="no-rows">Jot down a foe’s printed totals, and your attacks reach it.</p>
      )}
      {foes.map(({ id, name }) => (
        <div key={id} class="line">
          <button
            type="button"
            class="label"
            aria-haspopup="dialog"
            onClick={() => controller.open({ kind: "foe", id })}
          >
            <bdi>{name}</bdi>
          </button>
          <bdi class="soft">{standings?.[id]}</bdi>
        </div>
      ))}
      <AddOwn noun="foe" editor={{ kind: "foe" }} />
    </Section>
  );
}
