import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inputTextAt, type Path, parsePath } from "../../engine/paths";
import type { FieldView } from "../../generated/protocol";
import { messageOf } from "../../ui/message";
import { type SheetController, useController, usePart } from "../controller";
import { useProse } from "./prose";

export type Typed = string | boolean;

/** What may be the start of a value, and so is no mistake yet. */
const UNFINISHED: Partial<Record<FieldView["type"], RegExp>> = {
  number: /^\s*$|[-+−.,/]\s*$/,
  dice: /^\s*\d*\s*$|[-+−a-z<>=]\s*$/i,
  text: /^\s*$/,
};

/** What the field at `path` holds, counting edits that Python has yet to see. */
function typedValue(
  { sheet, paths }: SheetController,
  path: string,
  { name, row = "" }: Path,
): Typed {
  const waiting = paths.edits[path];
  if (waiting) return (waiting.value ?? "") as Typed;
  if (name === "rulings") return paths.rulings[row] ?? paths.game.rulings[row]?.default ?? "";
  if (path === "name" || path === "notes") return sheet.character.value[path] ?? "";
  return inputTextAt(paths.view, path);
}

/**
 * The state of one field. A value is only previewed while it is typed, and is saved once it is
 * finished. Prose is whole at every letter, so it is saved as it is written.
 */
export function useFieldState(path: string, type: FieldView["type"] = "text") {
  const controller = useController();
  const { sheet, preview } = controller;
  const parsed = parsePath(path);
  const stored = usePart(path, () => typedValue(controller, path, parsed));
  const unsaved = useSignal<string | undefined>(undefined);
  const refusal = useSignal<{ text: string; history: unknown } | undefined>(undefined);
  const latest = useRef(0);
  const isProse = type === "text" && parsed.column !== "name";
  const prose = useProse(String(stored), save);
  /** What the field showed when the typing began. */
  const typedOver = useRef("");
  // A dialog may close, or the page be left, with the cursor still in the field.
  useLayoutEffect(() => (isProse ? prose.finish : finish), [controller, path]);

  function refuse(text: string): void {
    refusal.value = text ? { text, history: sheet.history.peek() } : undefined;
  }

  /** Shows any refusal, unless more was typed meanwhile. Resolves to whether the save succeeded. */
  async function report(saving: Promise<unknown>): Promise<boolean> {
    const turn = ++latest.current;
    const text = await saving.then(() => "", messageOf);
    if (turn === latest.current) refuse(text);
    return !text;
  }

  function save(value: Typed | null, over?: string): Promise<boolean> {
    return report(controller.act({ do: "set", path, value }, over));
  }

  async function send(value: Typed | null): Promise<void> {
    await save(value);
  }

  function write(text: string): void {
    if (unsaved.peek() === undefined) typedOver.current = String(stored);
    unsaved.value = text;
    latest.current++;
    controller.finishTyping = finish;
    if (UNFINISHED[type]?.test(text)) {
      preview.end();
      refuse("");
    } else {
      preview.show({ do: "set", path, value: text }, refuse);
    }
  }

  function finish(): void {
    const text = unsaved.peek();
    if (text === undefined) return;
    unsaved.value = undefined;
    preview.end(save(text, type === "text" ? typedOver.current : undefined));
  }

  function step(by: number): void {
    report(controller.act({ do: "adjust", path, by }));
  }

  // A refusal stops showing at the next step, or at Undo.
  const isTyping = isProse ? prose.value !== stored : unsaved.value !== undefined;
  // Only a field with a refusal reads the history, or every step would redraw every field.
  const refused = refusal.value;
  const error =
    refused && (isTyping || refused.history === sheet.history.value) ? refused.text : "";
  // Restore the cursor only in prose. Other fields differ from what is stored while they are typed
  // in.
  const field = { value: unsaved.value ?? stored, box: undefined, write, finish };
  return { error, send, step, ...(isProse ? prose : field) };
}

export type FieldState = ReturnType<typeof useFieldState>;
