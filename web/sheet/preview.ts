/** The numbers follow what is being typed, though nothing is saved until the entry is whole. */

import { computed, effect, signal } from "@preact/signals";
import { engine } from "../engine";
import { mergeView } from "../engine/partialViews";
import type { Character, SetValue, SheetView } from "../generated/protocol";
import type { LiveSheet } from "../store/live";
import { messageOf } from "../ui/message";

interface Previewed {
  /** It is out of date once the sheet has another character. */
  base: Character;
  character: Character;
  view: SheetView;
}

export class Preview {
  /** The sheet as it would be with the entry. */
  readonly sheet: LiveSheet;
  private readonly result = signal<Previewed | undefined>(undefined);
  private readonly waiting = signal(false);
  private stop = () => {};

  constructor(private readonly saved: LiveSheet) {
    const shown = computed(() =>
      this.result.value?.base === saved.character.value ? this.result.value : undefined,
    );
    const signals = {
      character: computed(() => shown.value?.character ?? saved.character.value),
      view: computed(() => shown.value?.view ?? saved.view.value),
      stale: computed(() => this.waiting.value || saved.stale.value),
    };
    this.sheet = new Proxy(saved, {
      get(_, name) {
        const found = Reflect.get(name in signals ? signals : saved, name);
        return typeof found === "function" ? found.bind(saved) : found;
      },
    });
  }

  /** Previews `action`, and again after any other change. `onAnswer` gets any refusal, or "". */
  show(action: SetValue, onAnswer: (refusal: string) => void): void {
    this.stop();
    this.waiting.value = true;
    this.stop = effect(() => {
      const base = this.saved.character.value;
      let wanted = true;
      const answer = (result: Previewed | undefined, refusal: string) => {
        if (!wanted) return;
        this.result.value = result;
        this.waiting.value = false;
        if (refusal) this.saved.hold?.();
        onAnswer(refusal);
      };
      engine.call("fields.preview", { character: base, action }).then(
        ({ character, view, partial }) =>
          answer(
            { base, character, view: partial ? mergeView(view, this.saved.view.peek()) : view },
            "",
          ),
        (error) => answer(undefined, messageOf(error)),
      );
      return () => {
        wanted = false;
      };
    });
    // This comes last, so that Python is at work meanwhile.
    this.saved.hold?.(action);
  }

  /** The numbers stay until `saving` settles, so that they don't flicker back. */
  end(saving?: Promise<unknown>): void {
    this.stop();
    this.saved.hold?.();
    this.waiting.value = false;
    const last = this.result.peek();
    const drop = () => {
      if (this.result.peek() === last) this.result.value = undefined;
    };
    if (saving) saving.then(drop, drop);
    else drop();
  }
}
