import { MAX_CREATURES_AT_ONCE, MAX_LABEL } from "../../generated/limits";
import "./stat-block.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../../engine";
import type { BlockField, BlockForm, BlockRow, StatBlock } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { Select } from "../../ui/Select";
import { keyboardFor } from "../widgets/Input";

interface Props {
  form: BlockForm;
  isNew: boolean;
  onSave: (block: StatBlock, count: number) => Promise<void>;
  /** A block that takes the place of what was typed, each time that it changes. */
  preset?: StatBlock;
  /** What goes above the totals. */
  children?: ComponentChildren;
  footer: ComponentChildren;
}

/** A creature's totals, laid out as a book prints them. */
export function StatBlockForm({ form, isNew, onSave, preset, children, footer }: Props) {
  const [typed, setTyped] = useState<StatBlock>({ ...form.block, totals: {} });
  const block = blockFor(form, typed);
  const setRows = (rows: BlockRow[]) =>
    setTyped({ ...typed, rows: [...rows, ...typed.rows.filter((row) => !form.tables[row.table])] });
  const [count, setCount] = useState("1");
  const [errors, setErrors] = useState<Record<string, string>>({});
  const holder = useRef<HTMLDivElement>(null);
  const focusWanted = useRef("name");
  useLayoutEffect(() => {
    holder.current?.querySelector<HTMLElement>(`[name="${focusWanted.current}"]`)?.focus();
    focusWanted.current = "";
  });

  useLayoutEffect(() => {
    if (!preset) return;
    setTyped(preset);
    setErrors({});
  }, [preset]);

  async function submit(): Promise<void> {
    try {
      if (
        !/^\s*\d+\s*$/.test(count) ||
        Number(count) < 1 ||
        Number(count) > MAX_CREATURES_AT_ONCE
      ) {
        throw new Refusal([{ message: `From 1 to ${MAX_CREATURES_AT_ONCE}.`, path: "count" }]);
      }
      const rows = block.rows.map((row) => ({
        ...row,
        totals: only(row.totals, form.tables[row.table]?.columns ?? {}),
      }));
      await onSave({ ...block, rows }, Number(count));
    } catch (error) {
      const problems = error instanceof Refusal ? error.problems : [];
      if (!holder.current?.querySelector(`[name="${problems[0]?.path}"]`)) throw error;
      focusWanted.current = problems[0]?.path ?? "";
      setErrors(Object.fromEntries(problems.map(({ path, message }) => [path, message])));
    }
  }

  const box = (
    name: string,
    label: string,
    text: string,
    write: (text: string) => void,
    field?: BlockField,
  ) => (
    <Field key={name} label={label} error={errors[name]}>
      {(control) =>
        field?.options ? (
          <Select
            {...control}
            name={name}
            options={[{ id: "", label: "By the rules" }, ...field.options]}
            chosen={text}
            choose={write}
          />
        ) : (
          <input
            {...control}
            {...(field && keyboardFor(field))}
            name={name}
            dir="auto"
            autocomplete="off"
            maxLength={MAX_LABEL}
            placeholder={field && placeholderFor(field)}
            value={text}
            onInput={(event) => {
              write(event.currentTarget.value);
              setErrors({ ...errors, [name]: "" });
            }}
          />
        )
      }
    </Field>
  );

  function rowFields(row: BlockRow, index: number) {
    const table = form.tables[row.table];
    const revise = (change: Partial<BlockRow>) =>
      setRows(block.rows.map((each) => (each === row ? { ...row, ...change } : each)));
    return (
      <fieldset key={index} class="stat-row" aria-label={`${table?.singular} ${index + 1}`}>
        {box(`rows.${index}.name`, "Name", row.name, (name) => revise({ name }))}
        <Button
          kind="quiet"
          icon="trash"
          label={`Remove ${row.name || table?.singular}`}
          onClick={() => {
            setRows(block.rows.filter((each) => each !== row));
            setErrors({});
          }}
        />
        {Object.entries(table?.columns ?? {}).map(([column, field]) =>
          box(
            `rows.${index}.${column}`,
            field.short ?? field.label,
            row.totals[column] ?? "",
            (text) => revise({ totals: { ...row.totals, [column]: text } }),
            field,
          ),
        )}
      </fieldset>
    );
  }

  const button = (
    <Button kind="primary" type="submit">
      {isNew ? "Add to the screen" : "Save"}
    </Button>
  );
  return (
    <Form onSubmit={submit} buttons={button}>
      {children}
      <div class="stat-block stack" ref={holder}>
        <div class="stat-name">
          {box("name", "Name", block.name, (name) => setTyped({ ...typed, name }))}
          {isNew &&
            box("count", "How many", count, setCount, {
              label: "",
              kind: "input",
              type: "number",
              min: 1,
            })}
        </div>
        <p class="soft">Type the totals as printed. What you leave empty follows the rules.</p>
        <div class="stat-totals">
          {Object.entries(form.fields).map(([path, field]) =>
            box(
              path,
              field.label,
              block.totals[path] ?? "",
              (text) => setTyped({ ...typed, totals: { ...typed.totals, [path]: text } }),
              field,
            ),
          )}
        </div>
        {Object.entries(form.tables).map(([table, { label, singular }]) => (
          <section key={table} class="stack">
            <h3 class="ruled">{label}</h3>
            {block.rows.map((row, index) => row.table === table && rowFields(row, index))}
            <div>
              <Button
                kind="quiet"
                icon="plus"
                onClick={() => {
                  focusWanted.current = `rows.${block.rows.length}.name`;
                  setRows([...block.rows, { table, name: "", totals: {} }]);
                }}
              >
                Add {singular}
              </Button>
            </div>
          </section>
        ))}
      </div>
      {footer}
    </Form>
  );
}

/** What was typed for fields that these rules lack is left out, and comes back with those fields. */
function blockFor(form: BlockForm, typed: StatBlock): StatBlock {
  return {
    name: typed.name,
    totals: { ...form.block.totals, ...only(typed.totals, form.fields) },
    rows: typed.rows.filter((row) => form.tables[row.table]),
  };
}

function only(totals: Record<string, string>, fields: Record<string, BlockField>) {
  return Object.fromEntries(Object.entries(totals).filter(([path]) => fields[path]));
}

function placeholderFor({ type, unit, usual_dice, default: usual }: BlockField): string {
  if (type === "number" && usual && usual !== "0") return `${usual} if empty`;
  if (type === "dice") return usual_dice ? `${usual_dice}+…` : "dice";
  return unit?.trim() || "number";
}
