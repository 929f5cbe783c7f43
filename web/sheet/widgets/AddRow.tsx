import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { messageOf } from "../../ui/message";
import { useController, usePart } from "../controller";

export function AddRow({ table }: { table: string }) {
  const controller = useController();
  const name = useSignal("");
  const field = useRef<HTMLInputElement>(null);
  const error = useSignal("");
  const waiting = usePart(table, ({ pending }) =>
    pending.value.flatMap((action) =>
      action.do === "add_row" && action.table === table ? [action.name ?? "a row"] : [],
    ),
  );
  const definition = controller.sheet.game.value.tables[table];
  if (!definition) return null;
  const noun = definition.singular;

  function add() {
    const typed = name.value.trim();
    if (!typed) return field.current?.focus();
    name.value = "";
    error.value = "";
    controller.act({ do: "add_row", table, name: typed }).catch((refusal) => {
      name.value ||= typed;
      error.value = messageOf(refusal);
    });
  }

  return (
    <form
      class="add-row screen-only"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      {waiting.length > 0 && <p class="no-rows when-pending">Adding {waiting.join(", ")}…</p>}
      {definition.catalog && (
        <Button
          icon="search"
          aria-label={`Pick a ready-made ${noun}`}
          aria-haspopup="dialog"
          onClick={() => controller.open({ kind: "picker", table })}
        >
          Pick…
        </Button>
      )}
      <input
        ref={field}
        dir="auto"
        autocomplete="off"
        aria-label={`Name of a new ${noun}`}
        placeholder={`New ${noun}`}
        value={name.value}
        onInput={(event) => {
          name.value = event.currentTarget.value;
        }}
      />
      <Button type="submit" icon="plus" aria-label={`Add ${noun}`}>
        Add
      </Button>
      <FieldError text={error.value} />
    </form>
  );
}
