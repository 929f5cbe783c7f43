/** Tells this tab and the others that something in the library changed. */

import type { HistoryEntry } from "./history/history";

/** `keys` is undefined when any document may have changed. */
type Listener = (keys: string[] | undefined, source?: object) => void;

const listeners = new Set<Listener>();
const channel = openChannel();

/** Firefox refuses one where cookies are blocked. Tabs then share no storage either. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("pyrules-documents");
  } catch {
    return undefined;
  }
}

function tell(keys?: string[], source?: object): void {
  for (const listener of listeners) listener(keys, source);
}

channel?.addEventListener("message", (event) => tell(event.data));
// A tab that was frozen in the background heard nothing.
globalThis.document?.addEventListener("visibilitychange", () => document.hidden || tell());

export function announce(keys?: string[], source?: object): void {
  channel?.postMessage(keys);
  tell(keys, source);
}

/** Returns the function that stops listening. */
export function onChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** With the name of the first document that lists it. */
export type NamedEntry = HistoryEntry & { name: string };

const stepListeners = new Set<(entries: NamedEntry[]) => void>();

/** Hears of each new entry once, in the one tab that saved it. Undo and Redo make none. */
export function onSteps(listener: (entries: NamedEntry[]) => void): () => void {
  stepListeners.add(listener);
  return () => stepListeners.delete(listener);
}

export function announceSteps(entries: NamedEntry[]): void {
  if (entries.length) for (const listener of stepListeners) listener(entries);
}
