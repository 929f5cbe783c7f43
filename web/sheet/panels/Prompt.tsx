import type { FieldView } from "../../generated/protocol";
import { Check, Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import type { Typed } from "../widgets/fieldState";
import { keyboardFor, useOptions } from "../widgets/Input";

interface Props {
  field: FieldView;
  value: Typed;
  onChange: (value: Typed) => void;
  first?: boolean;
  /** The ids of the rows that can answer it, where not all can. */
  among?: string[];
}

/** What the fields of these prompts hold before anything is typed. */
export function blankAnswers(prompts: [string, FieldView][]): Record<string, Typed> {
  return Object.fromEntries(
    prompts.map(([id, field]) => [id, field.default ?? (field.type === "flag" ? false : "")]),
  );
}

/** A field of any type, whose value is not the character's until its form is sent. */
export function Prompt({ field, value, onChange, first, among }: Props) {
  const options = useOptions(field)?.filter(({ id }) => !id || !among || among.includes(id));
  const { label, note, unit } = field;
  if (field.type === "flag") {
    return <Check label={label} note={note} checked={value === true} onChange={onChange} />;
  }
  return (
    <Field
      label={unit ? `${label} (${unit.trim()})` : label}
      hint={options?.length === 0 ? "Nothing on your sheet fits." : note}
    >
      {(control) =>
        options ? (
          <Select {...control} options={options} chosen={String(value)} choose={onChange} />
        ) : (
          <input
            {...control}
            {...keyboardFor(field)}
            class={field.type === "text" ? undefined : "figure-box"}
            dir="auto"
            autocomplete="off"
            data-autofocus={first || undefined}
            value={String(value)}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        )
      }
    </Field>
  );
}
