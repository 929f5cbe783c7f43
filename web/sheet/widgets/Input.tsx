import "./inputs.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { parsePath } from "../../engine/paths";
import type { FieldView, Option } from "../../generated/protocol";
import { Field, FieldError } from "../../ui/Field";
import { Segments, Select } from "../../ui/Select";
import { Stepper } from "../../ui/Stepper";
import { useController, usePart } from "../controller";
import { type FieldState, useFieldState } from "./fieldState";
import type { TextBox } from "./prose";

/** As many as fit side by side on a phone. */
const MAX_SEGMENTS = 4;

interface Props {
  path: string;
  field: FieldView;
  name: string;
  /** Prefers one tap to typing: steppers for numbers, and options side by side. */
  atTable?: boolean;
  /** Places the control. What is wrong with it follows, where it has a whole line. */
  children?: (control: ComponentChildren) => ComponentChildren;
}

/** The control for one of a character's inputs. */
export function Input({ path, field, name, atTable, children = (control) => control }: Props) {
  const fieldState = useFieldState(path, field.type);
  const options = useOptions(field);
  const { view } = useController().paths;
  const workedOut = usePart(path, () => view.cells[path]?.worked_out);
  const id = useId();
  const shared = {
    "data-path": path,
    "aria-label": name,
    "aria-invalid": Boolean(fieldState.error),
    "aria-describedby": fieldState.error ? id : undefined,
  };

  function control() {
    if (field.type === "flag") {
      const toggle = ({ currentTarget: box }: { currentTarget: HTMLInputElement }) =>
        keepFocus(box, fieldState.send(box.checked));
      return (
        <label class="flag">
          <input
            {...shared}
            type="checkbox"
            checked={fieldState.value === true}
            onChange={toggle}
          />
        </label>
      );
    }
    if (options) {
      const chosen = String(fieldState.value);
      const choose = (option: string) => fieldState.send(option || null);
      return atTable && options.length > 1 && options.length <= MAX_SEGMENTS ? (
        <Segments aria-label={name} data-path={path} {...{ options, chosen, choose }} />
      ) : (
        <Select {...shared} {...{ options, chosen, choose }} repeated={!!parsePath(path).row} />
      );
    }
    if (field.type === "text" && parsePath(path).column !== "name") {
      return <textarea {...shared} {...typingProps(fieldState, "text")} rows={2} />;
    }
    const box = (
      <input
        data-worked-out={workedOut}
        title={workedOut ? "Worked out by the rules, until you type a value" : undefined}
        data-zero={fieldState.value === "0"}
        placeholder={field.type === "dice" ? "dice" : undefined}
        {...shared}
        {...keyboardFor(field)}
        {...typingProps(fieldState, field.type)}
      />
    );
    return atTable && field.type === "number" ? (
      <Stepper name={name} onStep={fieldState.step}>
        {box}
      </Stepper>
    ) : (
      box
    );
  }

  return (
    <>
      {children(control())}
      {/* The error names its field, since among tiles it may be drawn some rows below it. */}
      <FieldError id={id} text={fieldState.error && `${name}: ${fieldState.error}`} />
    </>
  );
}

/** A tick may move its row to another list. The keyboard's focus goes with it. */
async function keepFocus(box: HTMLElement, saving: Promise<void>): Promise<void> {
  const sheet = box.matches(":focus-visible") ? box.closest(".sheet") : null;
  await saving;
  await new Promise(requestAnimationFrame);
  if (box.isConnected) return;
  sheet?.querySelector<HTMLElement>(`input[data-path="${box.dataset.path}"]`)?.focus();
}

/** A name or notes: text that belongs to no game. */
export function TextField({ path, label, long }: { path: string; label: string; long?: boolean }) {
  const fieldState = useFieldState(path);
  return (
    <Field label={label} error={fieldState.error}>
      {(control) =>
        long ? (
          <textarea {...control} {...typingProps(fieldState, "text")} data-path={path} rows={6} />
        ) : (
          <input {...control} {...typingProps(fieldState, "text")} data-path={path} />
        )
      }
    </Field>
  );
}

export function typingProps(fieldState: FieldState, type: FieldView["type"]) {
  type On<Happening> = Happening & { currentTarget: TextBox };
  return {
    value: String(fieldState.value),
    dir: type === "text" ? ("auto" as const) : undefined,
    autocomplete: "off",
    onInput: (event: On<Event>) => fieldState.write(event.currentTarget.value),
    onFocus({ currentTarget: box }: On<Event>) {
      if (fieldState.box) fieldState.box.current = box;
      if (type === "number") box.select();
    },
    // Switching windows also blurs the field, but must not count as finishing the entry.
    onBlur: ({ currentTarget: field }: On<Event>) =>
      (field.getRootNode() as Document).activeElement === field || fieldState.finish(),
    onKeyDown(event: On<KeyboardEvent>) {
      if (event.key === "Enter" && !event.isComposing) fieldState.finish();
      if (type === "number" && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
        event.preventDefault();
        fieldState.step(event.key === "ArrowUp" ? 1 : -1);
      }
    },
  };
}

/** An iPhone's number pads have no minus sign, so only what can't be negative gets one. */
export function keyboardFor({ type, min, fractions }: FieldView) {
  if (type === "dice") return { autocapitalize: "off", spellcheck: false } as const;
  if (type !== "number" || min === undefined || min < 0) return {};
  return { inputMode: fractions ? "decimal" : "numeric" } as const;
}

/** A choice's options, or a table's rows. No row at all is the option with an empty id. */
export function useOptions(field: FieldView): Option[] | undefined {
  const { table, none } = field;
  const { view } = useController().paths;
  const rows = usePart(table ?? "", () =>
    view.rows[table ?? ""]?.map(({ id, name }) => ({ id, label: name })),
  );
  const options = field.type === "row" ? (rows ?? field.options ?? []) : field.options;
  return options && none ? [{ id: "", label: none }, ...options] : options;
}
