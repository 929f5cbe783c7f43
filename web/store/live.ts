/** The one interface between drawing a sheet and storing it. */

import type { ReadonlySignal } from "@preact/signals";
import type { ActionReport, Character, GameView, SheetView } from "../generated/protocol";
import type { History } from "./history/history";
import { documentKey } from "./kinds";
import { DocumentStore } from "./queue/documentStore";
import type { Action } from "./queue/task";
import { DocumentSheet, type OpenedSheet } from "./sheets/documentSheet";

export type { History, HistoryEntry } from "./history/history";
export type { Action } from "./queue/task";
export type { OpenedSheet } from "./sheets/documentSheet";

export interface LiveSheet {
  character: ReadonlySignal<Character>;
  game: ReadonlySignal<GameView>;
  /** The last computed or stored view. */
  view: ReadonlySignal<SheetView>;
  /** The actions that are queued, and that Python has not yet applied. */
  pending: ReadonlySignal<Action[]>;
  /** The view is not known to be current: actions are pending, or another engine made it. */
  stale: ReadonlySignal<boolean>;
  /** Rolls are steps too, so this is also the roll log. */
  history: ReadonlySignal<History>;
  /** Nothing but a roll is accepted. */
  readOnly: boolean;
  /** It shares its page with others, so it takes no keys and loads nothing ahead. */
  embedded?: boolean;
  /**
   * Queues an action. Rejects with a `Refusal`. A run of typing in one text is one entry. `over` is
   * the text that its field showed: what has changed since then is kept.
   */
  act(action: Action, over?: string): Promise<ActionReport>;
  /**
   * Notes an edit that is still being typed, or clears it. If the page closes first, it is applied.
   */
  hold?(action?: Action): void;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

interface Options {
  readOnly?: boolean;
  /** The views came from elsewhere, so the first action fetches this engine's. */
  foreign?: boolean;
}

/** A sheet that stores nothing, and starts no Python until its first action. */
export function inMemory(opened: OpenedSheet, { readOnly, foreign }: Options = {}): LiveSheet {
  const store = new DocumentStore();
  const document = store.openProvisional(documentKey("character", ""), opened.character);
  return new DocumentSheet(store, document, {}, readOnly).show(
    opened,
    foreign ? "foreign" : "current",
  );
}
