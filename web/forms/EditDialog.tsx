/** Dialogs that make one edit. */

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form, TextBox } from "../ui/Form";
import { type Edit, useFormHost } from "./host";

export interface Closing {
  /** Gets the key of what was made or changed. */
  onDone?: (key: string[]) => void;
  onClose: () => void;
}

interface Props extends Closing {
  title: string;
  action: string;
  edit: () => Edit;
  children: ComponentChildren;
}

export function EditDialog({ title, action, edit, onDone, onClose, children }: Props) {
  const host = useFormHost();
  async function submit(): Promise<void> {
    const key = await host.edit(edit());
    onClose();
    onDone?.(key);
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        onSubmit={submit}
        buttons={
          <Button kind="primary" type="submit">
            {action}
          </Button>
        }
      >
        {children}
      </Form>
    </Dialog>
  );
}

export function RenameDialog({ at, name, ...closing }: Closing & { at: string[]; name: string }) {
  const typed = useSignal(name);
  return (
    <EditDialog
      title={`Rename ${name}`}
      action="Rename"
      edit={() => ({ do: "rename", key: at, name: typed.value })}
      {...closing}
    >
      <TextBox
        label="New name"
        hint="The sheet and every formula follow, and players’ characters keep their values."
        text={typed}
        first
        required
      />
    </EditDialog>
  );
}

export function Lines({
  label,
  hint,
  text,
  first,
}: Record<"label" | "hint", string> & { text: Signal<string>; first?: boolean }) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea
          {...control}
          rows={5}
          data-autofocus={first}
          dir="auto"
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
          }}
        />
      )}
    </Field>
  );
}
