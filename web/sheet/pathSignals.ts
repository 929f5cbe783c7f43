/**
 * A sheet's values as one signal for each path. A sheet may have thousands of cells. If each read
 * the whole view, every tap would wake them all, only to find that nothing of theirs had changed.
 */

import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { GameView, SetValue, SheetView } from "../generated/protocol";
import type { LiveSheet } from "../store/live";

/** A record that can only be looked up in. Whoever does so depends on that entry alone. */
type Entries<Value> = Record<string, Value>;

export class PathSignals {
  readonly view: Pick<SheetView, "cells" | "moves" | "rows">;
  /** The options that the character has chosen, by ruling. */
  readonly rulings: Entries<string | undefined>;
  /** The last edit of each field that Python has yet to see. */
  readonly edits: Entries<SetValue | undefined>;

  private readonly games: Entries<GameView>;
  private readonly updates: (() => void)[] = [];

  constructor({ character, game, view, pending }: LiveSheet) {
    this.view = {
      cells: this.entries(view, ({ cells }, path) => cells[path]),
      moves: this.entries(view, ({ moves }, path) => moves[path]),
      rows: this.entries(view, ({ rows }, table) => rows[table]),
    } as PathSignals["view"];
    this.rulings = this.entries(character, ({ rulings }, id) => rulings?.[id]);
    this.edits = this.entries(pending, (actions, path) =>
      actions.findLast((action): action is SetValue => action.do === "set" && action.path === path),
    );
    this.games = this.entries(game, (whole) => whole);
  }

  /** The sheet's own `game` is computed from its view, so that one wakes its readers at each tap. */
  get game(): GameView {
    return this.games.current as GameView;
  }

  /** Keeps the signals up to date until the function that it returns is called. */
  follow(): () => void {
    const stops = this.updates.map((update) => effect(update));
    return () => {
      for (const stop of stops) stop();
    };
  }

  private entries<Whole, Value>(
    whole: ReadonlySignal<Whole>,
    pick: (whole: Whole, key: string) => Value,
  ): Entries<Value> {
    const signals = new Map<string, Signal<Value>>();
    this.updates.push(() => {
      const latest = whole.value;
      for (const [key, entry] of signals) entry.value = pick(latest, key);
    });
    const get = (_: object, key: string) => {
      if (!signals.has(key)) signals.set(key, signal(pick(whole.peek(), key)));
      return signals.get(key)?.value;
    };
    return new Proxy({}, { get });
  }
}
