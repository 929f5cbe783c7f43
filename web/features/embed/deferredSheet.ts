/** A sheet in memory that fetches the store's code when it is first needed. Most readers only read. */

import { computed, signal } from "@preact/signals";
import { NO_HISTORY } from "../../store/history/history";
import type { Action, LiveSheet, OpenedSheet } from "../../store/live";

export function deferredSheet(opened: OpenedSheet, readOnly: boolean) {
  const inner = signal<LiveSheet | undefined>(undefined);
  /** The actions that wait for the code. */
  const waiting = signal<Action[]>([]);
  let loading: Promise<LiveSheet> | undefined;

  /** Everything waits on one promise, so actions keep their order. */
  function load(): Promise<LiveSheet> {
    loading ??= import("../../store/live").then(
      ({ inMemory }) => {
        inner.value = inMemory(opened, { readOnly, foreign: true });
        return inner.value;
      },
      (error) => {
        loading = undefined;
        waiting.value = [];
        throw error;
      },
    );
    return loading;
  }

  const sheet: LiveSheet = {
    character: computed(() => inner.value?.character.value ?? opened.character),
    game: computed(() => inner.value?.game.value ?? opened.game),
    view: computed(() => inner.value?.view.value ?? opened.view),
    pending: computed(() => inner.value?.pending.value ?? waiting.value),
    stale: computed(() => inner.value?.stale.value ?? waiting.value.length > 0),
    history: computed(() => inner.value?.history.value ?? NO_HISTORY),
    readOnly,
    act(action) {
      if (!inner.peek()) waiting.value = [...waiting.peek(), action];
      return load().then((loaded) => loaded.act(action));
    },
    undo: () => load().then((loaded) => loaded.undo()),
    redo: () => load().then((loaded) => loaded.redo()),
  };
  return { ...sheet, load };
}
