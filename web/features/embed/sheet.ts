/** The sheet behind an embed. It starts from the snippet's views, and stores nothing. */

import { computed, signal } from "@preact/signals";
import { dequal } from "dequal/lite";
import { engine } from "../../engine";
import type { Embedded, Opened } from "../../generated/protocol";
import type { LiveSheet } from "../../store/live";
import { messageOf } from "../../ui/message";
import { deferredSheet } from "./deferredSheet";
import { PartCounter } from "./limit";

export type EmbeddedSheet = ReturnType<typeof embeddedSheet>;

export function embeddedSheet({ character, options, drawn }: Embedded) {
  const readOnly = !options.try_it && !drawn.calculator && !drawn.roll;
  const inner = deferredSheet({ character, ...drawn }, readOnly);
  const whole = signal<Opened | undefined>(undefined);
  const usesPython = signal(false);
  const problem = signal("");
  const side = options.show === "card" ? "card" : "sheet";
  const untouched = () => inner.view.value === drawn.view;
  const live: LiveSheet = {
    character: inner.character,
    game: computed(() => (untouched() && whole.value?.game) || inner.game.value),
    view: computed(() => (untouched() && whole.value?.view) || inner.view.value),
    pending: inner.pending,
    stale: inner.stale,
    history: inner.history,
    readOnly,
    act: (action) => inner.act(action),
    undo: () => inner.undo(),
    redo: () => inner.redo(),
  };

  /** Starts Python, and replaces the snippet's partial views with this release's whole ones. */
  function startPython(): void {
    if (usesPython.peek()) return;
    usesPython.value = true;
    Promise.all([engine.call("sheet.load", { character }), inner.load()]).then(
      ([reply]) => {
        whole.value = reply;
      },
      (error) => {
        problem.value = messageOf(error);
      },
    );
  }

  /**
   * Throws when read if there is too much to draw. It counts again whenever the views change, since
   * those in a snippet may be smaller than Python's.
   */
  const withinLimit = computed(() => {
    const { layouts } = live.game.value;
    const sides = { sheet: [layouts.play, layouts.build], card: [layouts.card] };
    for (const sections of drawn.calculator || drawn.roll ? [[]] : sides[side]) {
      const counter = new PartCounter(live.game.value, live.view.value);
      counter.frame(live.character.value);
      counter.data(drawn.roll);
      counter.layout(sections);
    }
    return true;
  });

  const changed = computed(
    () => !dequal(live.character.value, (whole.value ?? { character }).character),
  );

  return { ...live, embedded: true, changed, usesPython, problem, startPython, withinLimit };
}
