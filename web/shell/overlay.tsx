/** The one dialog that belongs to no page, such as an import that began with a dropped file. */

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Reasons } from "./Reasons";

const overlay = signal<VNode | undefined>(undefined);

export function Overlay() {
  const dialog = overlay.value;
  useLayoutEffect(() => {
    if (!dialog) return;
    // A dialog hands the focus back to its opener, but what it did may have removed that.
    return () =>
      queueMicrotask(() => {
        if (document.activeElement === document.body) document.querySelector("h1")?.focus();
      });
  }, [dialog]);
  return dialog;
}

export function closeOverlay(): void {
  overlay.value = undefined;
}

/** Returns a function that closes the dialog that is open now, but not one opened later. */
export function overlayCloser(): () => void {
  const dialog = overlay.peek();
  return () => {
    if (overlay.peek() === dialog) closeOverlay();
  };
}

export function showOverlay(dialog: VNode): void {
  overlay.value = dialog;
}

/** Does `work`, and says why if it fails. */
export async function attempt(title: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    showOverlay(
      <Dialog title={title} onClose={closeOverlay}>
        <Reasons error={error} />
      </Dialog>,
    );
  }
}
