import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { RowsItem } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { messageOf } from "../../ui/message";
import { useController, usePart } from "../controller";

interface Props {
  table: string;
  /** The list that it stands under, which may have only some of the table's rows. */
  list?: RowsItem;
}

export function AddRow({ table, list }: Props) {
  const controller = useController();
  const name = useSignal("");
  const field = useRef<HTMLInputElement>(null);
  const error = useSignal("");
  const added = useSignal("");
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
    added.value = typed;
    controller.act({ do: "add_row", table, name: typed }).catch((refusal) => {
      added.value = "";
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
      <div role="status">
        {list && added.value && <Whereabouts list={list} name={added.value} />}
      </div>
    </form>
  );
}

/** Says where the row of this name is, for as long as that is in another list. */
function Whereabouts({ list, name }: { list: RowsItem; name: string }) {
  const controller = useController();
  const found = usePart(`${list.key} ${name}`, ({ game, view: { value: view } }) => {
    const row = view.rows[list.table]?.findLast((each) => each.name === name);
    const has = ({ key }: RowsItem) =>
      view.lists[key]?.some(({ rows }) => rows.includes(row?.id ?? ""));
    if (!row || has(list)) return undefined;
    const home = game.value.layouts.build.find(({ items }) =>
      items.some((item) => item.kind === "rows" && item.table === list.table && has(item)),
    );
    return { row: row.id, title: home?.title };
  });
  if (!found) return null;
  return (
    <>
      <bdi>{name}</bdi> was added
      {found.title ? (
        <>
          {" "}
          under <bdi>{found.title}</bdi>.
        </>
      ) : (
        ", but is not in this list."
      )}
      <Button
        kind="quiet"
        icon="pencil"
        aria-haspopup="dialog"
        onClick={() => controller.open({ kind: "row", list, row: found.row })}
      >
        Edit it
      </Button>
    </>
  );
}
