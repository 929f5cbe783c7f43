import { type Signal, useSignal } from "@preact/signals";
import type { FormList, FormStarter } from "../generated/protocol";
import { Check } from "../ui/Field";
import { TextBox } from "../ui/Form";
import { EditDialog, Lines } from "./EditDialog";
import { useFormHost } from "./host";

interface Props {
  list: FormList;
  starter: FormStarter;
  onClose: () => void;
}

/** Asks what a new item is called or, in a plain list, what it is. */
export function AddDialog({ list, starter, onClose }: Props) {
  const { key, label, options } = list;
  const { asks } = starter;
  const { openForm, showView } = useFormHost();
  const name = useSignal("");
  const lines = useSignal("");
  const ticked = useSignal<string[]>([]);
  const hasOptions = options.length > 0;
  return (
    <EditDialog
      title={starter.label ? `New ${starter.label.toLowerCase()}` : `Add to ${label}`}
      action="Add"
      edit={() => ({
        do: "add",
        key,
        name: name.value,
        starter: starter.label,
        lines: [...ticked.value, ...lines.value.split("\n")],
      })}
      onDone={(made) => {
        if (list.opens) openForm(made);
        if (starter.view) showView?.(starter.view);
      }}
      onClose={onClose}
    >
      {hasOptions && asks === "value" && <Options list={list} ticked={ticked} />}
      {asks === "lines" ? (
        <Lines
          label={label}
          hint="One to a line, with totals if you like, as in “2-6: Rain”."
          text={lines}
          first
        />
      ) : (
        <TextBox
          label={asks === "name" ? "Name" : hasOptions ? "Or type it" : "What to add"}
          hint={asks === "value" ? list.help : undefined}
          text={name}
          first={!hasOptions}
          required={!ticked.value.length}
        />
      )}
      {starter.lines && (
        <Lines label={starter.lines} hint="One to a line. You can add more later." text={lines} />
      )}
    </EditDialog>
  );
}

function Options({ list, ticked }: { list: FormList; ticked: Signal<string[]> }) {
  return (
    <fieldset class="add-options" aria-label={`What to add to ${list.label}`}>
      {list.options.map(({ id, label }) => (
        <Check
          key={id}
          label={label}
          checked={ticked.value.includes(id)}
          onChange={(on) => {
            ticked.value = on ? [...ticked.value, id] : ticked.value.filter((each) => each !== id);
          }}
        />
      ))}
    </fieldset>
  );
}
