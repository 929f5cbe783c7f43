import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import type { FormField, FormList } from "../generated/protocol";
import { type ControlProps, Field } from "../ui/Field";
import { messageOf } from "../ui/message";
import { Select } from "../ui/Select";
import { FormulaBox } from "./FormulaBox";
import { FieldText } from "./fieldText";
import { type Edit, mistakeAt, useFormHost } from "./host";

/** The option that turns a list of names into a text box. No name has this form. */
const TYPE_IT = "…";

/** One key of the game file, saved as it is typed. */
export function KeyField({ field }: { field: FormField }) {
  const { marks } = useFormHost();
  const [typing, setTyping] = useState(false);
  const { key, kind, text, options, was } = field;
  const { save, refusal } = useSave((text, over) => ({ do: "set", key, text, over }));
  const isFixed = kind === "flag" || kind === "choice";
  const isListed = options.length > 0 && (!text || options.some(({ id }) => id === text));
  const choices = [
    { id: "", label: isFixed ? "By default" : "None" },
    ...options,
    ...(isFixed ? [] : [{ id: TYPE_IT, label: "Type a name…" }]),
  ];
  const hint = was === undefined ? field.help : `Was: ${was || "empty"}`;
  return (
    <Field label={field.label} hint={hint} error={refusal || mistakeAt(marks, key)}>
      {(control) =>
        isFixed || (isListed && !typing) ? (
          <Select
            {...control}
            options={choices}
            chosen={text}
            choose={(id) => (id === TYPE_IT ? setTyping(true) : save(id))}
          />
        ) : (
          <Typed {...{ control, field, save }} focused={typing} onFocus={() => setTyping(true)} />
        )
      }
    </Field>
  );
}

interface TotalsProps {
  item: FormList["items"][number];
  totals: string;
  name: string;
}

/** The totals that give one result of a random table. They go only to the result that was shown. */
export function TotalsField({ item, totals, name }: TotalsProps) {
  const shown = useRef({ item, totals });
  const { save, refusal } = useSave((text) => {
    const { item } = shown.current;
    return { do: "totals", key: item.key, text, result: "text" in item ? item.text : undefined };
  });
  const text = useFieldText(save, item.key);
  function type(typed: string): void {
    if (refusal || !text.isBusy) shown.current = { item, totals };
    text.type(typed, true);
  }
  const hasMoved = refusal && shown.current.totals !== totals;
  return (
    <Field
      label={`Totals for ${name}`}
      error={hasMoved ? `${refusal} It is now ${totals}.` : refusal}
    >
      {(control) => (
        <input
          {...control}
          autocomplete="off"
          value={text.typed.value ?? totals}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            text.flush();
          }}
          onFocus={() => text.focus()}
          onBlur={() => text.blur()}
        />
      )}
    </Field>
  );
}

type Save = (text: string, over?: string) => Promise<boolean>;

function useSave(editFor: (text: string, over?: string) => Edit): { save: Save; refusal: string } {
  const host = useFormHost();
  const [refusal, setRefusal] = useState("");
  async function save(text: string, over?: string): Promise<boolean> {
    try {
      await host.edit(editFor(text, over));
      setRefusal("");
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    }
  }
  return { save, refusal };
}

/** `laidOut` is a new object each time that Python lays the form out. */
function useFieldText(save: Save, laidOut: object, saved?: string): FieldText {
  const { source, typingPauseMs } = useFormHost();
  const latestSave = useRef(save);
  latestSave.current = save;
  const [text] = useState(
    () =>
      new FieldText(
        (typed, over) => latestSave.current(typed, over),
        () => source.peek(),
        (texts) => engine.call("merging.text", texts),
        typingPauseMs,
      ),
  );
  useEffect(() => text.refresh(saved), [laidOut]);
  useEffect(() => {
    const listening = new AbortController();
    // Some browsers leave the focus in the field when Save is tapped, so a submit saves too.
    for (const event of ["pagehide", "submit"]) {
      addEventListener(event, () => text.flush(), { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
      text.flush();
    };
  }, []);
  return text;
}

interface TypedProps {
  control: ControlProps;
  field: FormField;
  save: Save;
  /** It takes the place of a list of names, and with it the focus. */
  focused: boolean;
  onFocus: () => void;
}

function Typed({ control, field, save, focused, onFocus }: TypedProps) {
  const text = useFieldText(save, field, field.text);
  useEffect(() => void (focused && document.getElementById(control.id)?.focus()), []);
  return (
    <FormulaBox
      {...{ control, field }}
      text={text.typed.value ?? field.text}
      // Commas turn the field into a list, so wait until all the names are typed.
      onChange={(typed) => text.type(typed, field.kind === "name" && typed.includes(","))}
      onEnter={() => text.flush()}
      onFocus={() => {
        text.focus();
        onFocus();
      }}
      onBlur={() => text.blur()}
    />
  );
}
