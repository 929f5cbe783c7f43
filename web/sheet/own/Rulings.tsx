import { useContext, useId } from "preact/hooks";
import { Check, FieldError } from "../../ui/Field";
import { matches } from "../../ui/letters";
import { useController } from "../controller";
import { Section } from "../Section";
import { SearchContext } from "../search";
import { useFieldState } from "../widgets/fieldState";
import { Mark } from "../widgets/Value";

export function Rulings() {
  const query = useContext(SearchContext);
  const ids = Object.entries(useController().sheet.game.value.rulings)
    .filter(([, { label }]) => matches(query, `Rulings ${label}`))
    .map(([id]) => id);
  return ids.length === 0 ? null : (
    <Section
      title="Rulings"
      digest="Points that the book leaves open"
      note="Points that the book leaves open. Your table may switch any."
    >
      {ids.map((id) => (
        <RulingLine key={id} id={id} />
      ))}
    </Section>
  );
}

function RulingLine({ id }: { id: string }) {
  const controller = useController();
  const { value } = useFieldState(`rulings.${id}`);
  const ruling = controller.sheet.game.value.rulings[id];
  return (
    <button
      type="button"
      class="line ruling-line"
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "ruling", id })}
    >
      <span class="label">{ruling?.label} </span>
      <span class="value words">
        <span data-path={`rulings.${id}`}>
          {ruling?.options.find((option) => option.id === value)?.label}
        </span>
        {value !== ruling?.default && <Mark kind="ruling" />}
      </span>
    </button>
  );
}

/** A ruling's choices, each with where it comes from. */
export function RulingChoices({ id }: { id: string }) {
  const { game, readOnly } = useController().sheet;
  const { value, error, send } = useFieldState(`rulings.${id}`);
  const group = useId();
  const ruling = game.value.rulings[id];
  if (!ruling) return null;
  return (
    <fieldset class="choices" aria-label={ruling.label}>
      <p class="soft">{ruling.note}</p>
      {ruling.options.map((option) => (
        <Check
          key={option.id}
          group={group}
          label={option.id === ruling.default ? `${option.label} (default)` : option.label}
          note={option.note}
          checked={option.id === value}
          disabled={readOnly}
          onChange={() => send(option.id)}
        />
      ))}
      <FieldError text={error} />
    </fieldset>
  );
}
