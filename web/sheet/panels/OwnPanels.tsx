/** The editors of what a player adds to a game: modifiers, overrides and counters. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { EngineProgress } from "../../engine/Progress";
import { fieldAt, nameOf } from "../../engine/paths";
import type { FieldView } from "../../generated/protocol";
import type { Action } from "../../store/live";
import { Button } from "../../ui/Button";
import { Form, TextBox } from "../../ui/Form";
import { useController } from "../controller";
import type { Typed } from "../widgets/fieldState";
import { PanelDialog } from "./PanelDialog";
import { Prompt } from "./Prompt";

interface EditorProps {
  title: string;
  save: () => Action;
  remove?: Action;
  children: ComponentChildren;
}

export function Editor({ title, save, remove, children }: EditorProps) {
  const controller = useController();
  const finish = () => controller.submit(() => controller.act(save()), "back");
  const discard = (action: Action) => {
    controller.back();
    controller.tap(action);
  };
  const buttons = (
    <>
      {remove && (
        <Button kind="danger" icon="trash" onClick={() => discard(remove)}>
          Remove
        </Button>
      )}
      <Button kind="primary" type="submit">
        Save
      </Button>
    </>
  );
  return (
    <PanelDialog title={title}>
      <Form onSubmit={finish} buttons={buttons}>
        {children}
      </Form>
      <EngineProgress />
    </PanelDialog>
  );
}

export function OverridePanel({ path }: { path: string }) {
  const { character, game, view } = useController().sheet;
  const old = character.value.overrides?.[path];
  const field: FieldView = {
    kind: "rule",
    type: "text",
    ...fieldAt(game.value, path),
    label: "Value",
  };
  const blank = field.type === "flag" ? false : "";
  const value = useSignal<Typed>(
    typeof old?.value === "boolean" ? old.value : old ? String(old.value) : blank,
  );
  const label = useSignal(old?.label ?? "");
  const save = (): Action => ({
    do: "override",
    path,
    override: { ...old, value: value.value, label: label.value.trim() || undefined },
  });
  return (
    <Editor
      title={`Override ${nameOf(game.value, view.value, path)}`}
      save={save}
      remove={old && { do: "override", path, override: null }}
    >
      <Prompt
        field={{ ...field, note: "It stands in for what the rules give, until you remove it." }}
        value={value.value}
        onChange={(typed) => {
          value.value = typed;
        }}
        first
      />
      <TextBox label="Reason (optional)" text={label} />
    </Editor>
  );
}

export function wholeNumber(text: string, label: string, least = -Infinity): number {
  const number = Number(text.replace("−", "-"));
  if (number < least) throw new Error(`${label} must be at least ${least}.`);
  if (Number.isInteger(number)) return number;
  throw new Error(`${label} must be a whole number, not “${text}”.`);
}

export function CounterPanel({ id }: { id?: string }) {
  const old = useController().sheet.character.value.counters?.[id ?? ""];
  const label = useSignal(old?.label ?? "");
  const value = useSignal(String(old?.value ?? ""));
  const max = useSignal(String(old?.max ?? ""));
  const save = (): Action => ({
    do: "counter",
    id,
    counter: {
      label: label.value.trim() || "Counter",
      value: wholeNumber(value.value, "The count"),
      max: max.value.trim() ? wholeNumber(max.value, "The maximum") : undefined,
    },
  });
  return (
    <Editor
      title={old ? "Edit counter" : "New counter"}
      save={save}
      remove={old && { do: "counter", id, counter: null }}
    >
      <TextBox label="Name" placeholder="such as Arrows" text={label} first />
      <div class="pair">
        <TextBox label="Count" text={value} />
        <TextBox label="Maximum" placeholder="none" inputMode="numeric" text={max} />
      </div>
    </Editor>
  );
}
