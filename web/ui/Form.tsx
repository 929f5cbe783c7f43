import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { Field, FieldError } from "./Field";
import { messageOf } from "./message";

interface FormProps {
  /** A refusal is shown, and what was typed stays. */
  onSubmit: () => Promise<unknown>;
  buttons: ComponentChildren;
  children: ComponentChildren;
}

export function Form({ onSubmit, buttons, children }: FormProps) {
  const error = useSignal("");
  const busy = useSignal(false);
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    event.stopPropagation(); // A dialog's form may be drawn inside another form.
    // While Python starts, an impatient second tap must not do it all twice.
    if (busy.value) return;
    busy.value = true;
    try {
      await onSubmit();
    } catch (refusal) {
      error.value = messageOf(refusal);
    }
    busy.value = false;
  }
  const forgive = () => {
    error.value = "";
  };
  return (
    <form class="stack" onSubmit={submit} onInput={forgive}>
      {children}
      <FieldError text={error.value} />
      <div class="form-buttons">{buttons}</div>
    </form>
  );
}

type TextProps = Pick<
  ComponentProps<"input">,
  "autocapitalize" | "inputMode" | "maxLength" | "placeholder" | "required"
> & {
  label: string;
  hint?: string;
  text: Signal<string>;
  first?: boolean;
};

export function TextBox({ label, hint, text, first, ...rest }: TextProps) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          {...rest}
          dir="auto"
          autocomplete="off"
          data-autofocus={first || undefined}
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
          }}
        />
      )}
    </Field>
  );
}
