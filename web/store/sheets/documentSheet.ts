/** A character in a document, as a sheet that can be drawn and acted on. */

import { computed } from "@preact/signals";
import { fieldAt, parsePath } from "../../engine/paths";
import type { ActionReport, Character, GameView, SheetView } from "../../generated/protocol";
import { historyAt } from "../history/history";
import { newId } from "../ids";
import type { DocumentStore } from "../queue/documentStore";
import type { OpenDocument } from "../queue/openDocument";
import { type Action, refusal } from "../queue/task";
import { withoutLatest } from "../references";
import type { Drawn, SheetViews } from "./views";

export interface OpenedSheet {
  character: Character;
  game: GameView;
  view: SheetView;
}

export interface Place {
  /** Where the character is in its document, if that holds several. */
  at?: string[];
  /** The key of a document whose history lists this sheet's actions too. */
  log?: string;
}

/** The actions that may throw dice. They are steps of the history even if nothing changes. */
const THROWS = ["choose", "roll", "move", "follow"];

export class DocumentSheet {
  readonly views: SheetViews;
  readonly character = computed(() => this.drawn().character);
  readonly game = computed(() => this.drawn().game);
  readonly view = computed(() => this.drawn().view);
  readonly history = computed(() =>
    historyAt(this.document.history.value, this.document.key, this.at),
  );
  readonly pending = computed(() =>
    this.document.pending.value.flatMap((job) =>
      job.do === "act" && job.keys[0] === this.document.key && `${job.at}` === `${this.at}`
        ? job.action
        : [],
    ),
  );
  readonly stale = computed(() => {
    const waiting = this.at.length ? this.pending : this.document.pending;
    return waiting.value.length > 0 || this.views.stale.value;
  });
  /** Why the engine can't open this character. */
  readonly fault = computed(() => this.document.fault.value ?? this.views.fault.value);

  /** On a screen that logs it, a sheet shares its page with others. */
  readonly embedded: boolean;

  private readonly at: string[];
  private readonly keys: string[];

  constructor(
    protected readonly store: DocumentStore,
    readonly document: OpenDocument,
    { at = [], log }: Place = {},
    readonly readOnly = false,
  ) {
    this.at = at;
    this.embedded = log !== undefined;
    this.keys = log && log !== document.key ? [document.key, log] : [document.key];
    this.views = document.viewsAt(at);
  }

  act(taken: Action, over?: string): Promise<ActionReport> {
    if (this.readOnly && taken.do !== "roll")
      return Promise.reject(refusal("This sheet is read-only."));
    // The seed is fixed here, so that neither a restart nor a reload can roll again.
    const action = THROWS.includes(taken.do) ? ({ seed: newId(), ...taken } as Action) : taken;
    const prose = action.do === "set" && isProse(this.game.peek(), action.path);
    const typing = prose ? this.store.typingIn(`${this.views.slot}${action.path}`) : undefined;
    return this.store.enqueue(
      { do: "act", at: this.at, action, typing, over },
      this.keys,
    ) as Promise<ActionReport>;
  }

  undo(): Promise<void> {
    return this.store.undo(this.document.key, this.at);
  }

  redo(): Promise<void> {
    return this.store.redo(this.document.key, this.at);
  }

  /** Takes views that were worked out elsewhere as those of the document as it stands. */
  show(opened: OpenedSheet, origin: Drawn["origin"]): this {
    const source = this.views.source.peek() as Character;
    this.views.drawn.value = { ...opened, character: withoutLatest(source), source, origin };
    return this;
  }

  private drawn(): Drawn {
    return this.views.drawn.value as Drawn;
  }
}

/** Prose arrives a keystroke at a time. Anything else comes whole, and is a step of its own. */
function isProse(game: GameView, path: string): boolean {
  if (path === "name" || path === "notes") return true;
  return fieldAt(game, path)?.type === "text" && parsePath(path).column !== "name";
}
