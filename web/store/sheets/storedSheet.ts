/** The sheets of the library's characters. */

import { effect } from "@preact/signals";
import { engine } from "../../engine";
import type { Character, Copy } from "../../generated/protocol";
import { readTransaction } from "../database/connection";
import { readViews } from "../database/storedViews";
import { newId } from "../ids";
import { documentKey } from "../kinds";
import type { LiveSheet } from "../live";
import type { Action } from "../queue/task";
import { store } from "../store";
import { DocumentSheet, type OpenedSheet, type Place } from "./documentSheet";
import type { Drawn } from "./views";

export class StoredSheet extends DocumentSheet implements LiveSheet {
  /** Lets go of the lock on what is being typed. */
  private release?: () => void;

  /** Puts a provisional document in the library as it stands. */
  keep(): Promise<void> {
    return store.keep(this.document);
  }

  /** The character with every action done, or as far as it got if the engine is down. */
  async settled(): Promise<Character> {
    await store.settled();
    return this.character.peek();
  }

  /** Once Python is up and has no job waiting, readies it for the first tap. */
  prepare(): () => void {
    return effect(() => {
      if (engine.status.value.state !== "ready") return;
      store
        .settled()
        .then(() => this.views.prepare())
        .catch(() => {});
    });
  }

  /** The character as its game reads it, with its lineage. */
  copy(): Copy {
    return { ...this.document.copy(), data: { ...this.character.peek() } };
  }

  /**
   * Keeps unfinished typing in `localStorage`, the only storage that is sure to be written as a
   * page closes. A lock tells other tabs that this one is still typing.
   */
  hold(action?: Action): void {
    const key = this.heldKey();
    if (action && this.document.provisional.peek()) this.keep();
    unlessBlocked(() =>
      action ? localStorage.setItem(key, JSON.stringify(action)) : localStorage.removeItem(key),
    );
    if (!action) {
      this.release?.();
      this.release = undefined;
    } else if (!this.release) {
      const released = new Promise<void>((resolve) => {
        this.release = resolve;
      });
      navigator.locks?.request(key, () => released).catch(() => {});
    }
  }

  /**
   * Applies what was being typed when a page closed. Plain HTTP has no locks, so there it doesn't
   * wait.
   */
  takeHeld(): void {
    const key = this.heldKey();
    const take = () =>
      unlessBlocked(() => {
        const action = JSON.parse(localStorage.getItem(key) ?? "null");
        localStorage.removeItem(key);
        if (action) this.act(action).catch(() => {});
      });
    unlessBlocked(() => {
      if (!localStorage.getItem(key)) return;
      if (navigator.locks) navigator.locks.request(key, take).catch(take);
      else take();
    });
  }

  private heldKey(): string {
    return `pyrules-typing ${this.views.slot}`;
  }
}

/** A sheet that enters the library with its first action. `from` is the copy that it shows. */
export function provisionalSheet(
  opened: OpenedSheet,
  from: Partial<Copy> = {},
  origin: Drawn["origin"] = "current",
): StoredSheet {
  const { id = newId() } = from;
  const { saved: _, lineage: __, ...character } = opened.character;
  const document = store.openProvisional(documentKey("character", id), { ...character, id }, from);
  return new StoredSheet(store, document).show(opened, origin);
}

interface Opening extends Place {
  onWait?: (character: Character) => void;
  /** Without a stored view, Python works out only a summary at first. */
  summaryOnly?: boolean;
}

/**
 * A stored character's sheet, from its stored view. Without one this waits for Python, and tells
 * `onWait` first.
 */
export async function openSheet(
  key: string,
  { onWait, summaryOnly, ...place }: Opening = {},
): Promise<StoredSheet | undefined> {
  const document = await store.open(key);
  if (document.provisional.peek() && !place.at) return undefined;
  const sheet = new StoredSheet(store, document, place);
  const { views } = sheet;
  const character = views.source.peek();
  if (!character) return undefined;
  if (!views.drawn.peek()) await readTransaction((tx) => readViews(tx, views)).catch(() => {});
  if (!views.drawn.peek()) {
    onWait?.(character);
    // An older release's view is compared with the whole of the new one.
    await views.refresh(summaryOnly && !views.earlier);
    if (!views.drawn.peek()) throw views.fault.peek();
  }
  if (!summaryOnly) await views.complete();
  const isUnsaved = !views.saved && !views.drawn.peek()?.summaryOnly;
  if (views.stale.peek() || isUnsaved) store.sync([key]);
  sheet.takeHeld();
  return sheet;
}

function unlessBlocked(work: () => void): void {
  try {
    work();
  } catch {
    // The sheet says so itself when storage is blocked.
  }
}
