/** A field of prose. It is saved at every letter, and follows changes from elsewhere as it is typed in. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { commonEnds } from "../../engine/patches";

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

/**
 * `save` gets the new text and the text that it replaced, and resolves to whether it was accepted.
 */
export function useProse(stored: string, save: (text: string, over: string) => Promise<boolean>) {
  // The latest typing, until it is saved. If it is refused it stays, so that it can be corrected.
  const typed = useSignal<{ text: string; over: string; refused?: boolean } | undefined>(undefined);
  const box = useRef<TextBox>(undefined);
  const value = typed.value?.text ?? stored;
  useKeptSelection(box.current, value);

  async function write(text: string): Promise<void> {
    const last = typed.peek();
    const keystroke = { text, over: last?.refused ? last.over : (last?.text ?? stored) };
    typed.value = keystroke;
    const taken = await save(text, keystroke.over);
    if (typed.peek() === keystroke)
      typed.value = taken ? undefined : { ...keystroke, refused: true };
  }

  function finish(): void {
    typed.value = undefined;
  }

  return { value, write, finish, box };
}

/** Keeps the selection when the value changes. A browser would move the cursor to the end. */
function useKeptSelection(box: TextBox | undefined, value: string): void {
  const selection =
    box?.matches(":focus") && box.value !== value
      ? [box.selectionStart, box.selectionEnd].map((at) => movedPosition(at ?? 0, box.value, value))
      : undefined;
  useLayoutEffect(() => {
    if (selection) box?.setSelectionRange(selection[0] ?? 0, selection[1] ?? 0);
  });
}

/** Where a position in one text lies in another that was made from it. */
function movedPosition(position: number, before: string, after: string): number {
  const { head, tail } = commonEnds(before, after);
  return position <= head ? position : after.length - Math.min(before.length - position, tail);
}
