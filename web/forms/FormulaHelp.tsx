import { useState } from "preact/hooks";
import { engine } from "../engine";
import type { Condition, FormField, FunctionExample } from "../generated/protocol";
import { Pending } from "../shell/Pending";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";
import { useLoaded } from "../ui/useLoaded";
import { useFormHost } from "./host";

/** With `isWhole`, the formula takes the place of the field's text. Otherwise it goes at the cursor. */
type Write = (formula: string, isWhole: boolean) => void;

interface Props {
  field: FormField;
  text: string;
  onWrite: Write;
  onClose: () => void;
}

const BLANK = /\{(\w+)\}/g;

/** Conditions to fill in, and every function with an example. */
export function FormulaHelp({ field, text, onWrite, onClose }: Props) {
  const { source } = useFormHost();
  const { result, error } = useLoaded(
    () => engine.call("forms.formula_help", { ...source.peek(), key: field.key }),
    [],
  );
  const conditions = (field.is_condition && result?.conditions) || [];
  return (
    <Dialog title={field.is_condition ? "Build a condition" : "Write a formula"} onClose={onClose}>
      {!result && <Pending error={error} />}
      {conditions.length > 0 && <Conditions {...{ conditions, text, onWrite }} />}
      {result && (
        <details open={!conditions.length}>
          <summary>Everything that a formula can have</summary>
          <Functions examples={result.functions} onWrite={onWrite} />
        </details>
      )}
    </Dialog>
  );
}

interface ConditionsProps extends Pick<Props, "text" | "onWrite"> {
  conditions: Condition[];
}

function Conditions({ conditions, text, onWrite }: ConditionsProps) {
  const [chosen, choose] = useState("0");
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const { formula, blanks } = conditions[Number(chosen)] as Condition;
  const texts = Object.fromEntries(blanks.map(({ id, text }) => [id, answers[id] ?? text]));
  const built = formula.replace(BLANK, (_, id: string) => texts[id] ?? "");
  const options = conditions.map(({ sentence }, index) => ({
    id: String(index),
    label: sentence.replace(BLANK, "…"),
  }));
  const hasCondition = !["", "true", "false"].includes(text.trim());
  const joined = (word: string) =>
    `${/\bor\b|\bif\b/.test(text) ? `(${text})` : text} ${word} ${built}`;
  const buttons = (
    <>
      {hasCondition &&
        ["and", "or"].map((word) => (
          <Button key={word} onClick={() => onWrite(joined(word), true)}>
            Add with “{word}”
          </Button>
        ))}
      <Button kind="primary" type="submit">
        Use it
      </Button>
    </>
  );
  return (
    <Form onSubmit={async () => onWrite(built, true)} buttons={buttons}>
      <Field label="It holds when">
        {(control) => <Select {...control} {...{ options, chosen, choose }} />}
      </Field>
      <div class="blanks">
        {blanks.map(({ id, label, options }) => {
          const [value = "", answer] = [
            texts[id],
            (to: string) => setAnswers({ ...answers, [id]: to }),
          ];
          return (
            <Field key={id} label={label}>
              {(control) =>
                options.length ? (
                  <Select {...control} options={options} chosen={value} choose={answer} />
                ) : (
                  <input
                    {...control}
                    required
                    autocomplete="off"
                    value={value}
                    onInput={(event) => answer(event.currentTarget.value)}
                  />
                )
              }
            </Field>
          );
        })}
      </div>
      <p class="soft">
        As a formula: <code>{built}</code>
      </p>
    </Form>
  );
}

function Functions({ examples, onWrite }: { examples: FunctionExample[]; onWrite: Write }) {
  const headings = [...new Set(examples.map(({ heading }) => heading))];
  return (
    <div class="stack function-list">
      <p class="soft">
        Numbers, dice such as <code>2d6</code>, and the sheet’s values by name, joined by{" "}
        <code>+ - * /</code>. Compare with <code>{"== != < <= > >="}</code>, and choose with{" "}
        <code>2 if tired else 0</code>. Tap an example to put it in, and then give it your own
        names.
      </p>
      {headings.map((heading) => (
        <section key={heading}>
          <h3 class="ruled">{heading}</h3>
          {examples
            .filter((each) => each.heading === heading)
            .map(({ example, help }) => (
              <button key={example} type="button" onClick={() => onWrite(example, false)}>
                <code>{example}</code> <span class="soft">{help}</span>
              </button>
            ))}
        </section>
      ))}
    </div>
  );
}
