/**
 * The browser's history. Each page has an entry, and so does each dialog over it, so that Back
 * closes the dialog. A dialog that is closed another way leaves its entry behind, and Back skips
 * that. Removing the entry would race with any navigation that the dialog started.
 */

import { backHandlers } from "../ui/back";
import type { Place } from "../ui/place";

interface BrowserEntry {
  place: string;
  dialogs: number;
}

/** A place as it was left. */
export interface Left {
  values: Place;
  scroll: number;
}

interface Listener {
  leaving(): Left;
  arrived(left: Left, newAddress: boolean): void;
}

const PLACES = "pyrules.places";
/** Browsers keep about this many history entries. */
const MAX_PLACES = 50;

let entry: BrowserEntry;
let address: string;
let listener: Listener;
let places: Map<string, Left>;

export function startHistory(heard: Listener): void {
  listener = heard;
  places = storedPlaces();
  history.scrollRestoration = "manual";
  addEventListener("popstate", traverse);
  addEventListener("pagehide", leave);
  backHandlers.subscribe(() => queueMicrotask(addDialogEntries));
  arrive();
}

/** Makes what follows a new place on the same page, so that Back returns to this one. */
export function pushPlace(): void {
  leave();
  entry = newEntry();
  history.pushState(entry, "");
}

export function replaceAddress(replacement: string): void {
  history.replaceState(entry, "", replacement || location.href.replace(/#.*/, ""));
  address = location.hash;
}

function traverse({ state }: { state: BrowserEntry | null }): void {
  if (state?.place !== entry.place) {
    leave();
    arrive();
    return;
  }
  const forward = state.dialogs > entry.dialogs;
  entry = state;
  // The page may have got a new address since this entry was made.
  replaceAddress(address);
  const open = backHandlers.peek();
  if (forward) history.forward();
  else if (open.length <= entry.dialogs) history.back();
  else {
    open.at(-1)?.current?.();
    setTimeout(addDialogEntries);
  }
}

function arrive(): void {
  const newAddress = location.hash !== address;
  entry = history.state?.place ? history.state : newEntry();
  replaceAddress(location.hash);
  listener.arrived(places.get(entry.place) ?? { values: {}, scroll: 0 }, newAddress);
}

function leave(): void {
  places.delete(entry.place);
  places.set(entry.place, listener.leaving());
  try {
    sessionStorage.setItem(PLACES, JSON.stringify([...places].slice(-MAX_PLACES)));
  } catch {
    // Without storage, places last until a reload.
  }
}

function storedPlaces(): Map<string, Left> {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(PLACES) ?? "[]"));
  } catch {
    return new Map();
  }
}

function addDialogEntries(): void {
  while (entry.dialogs < backHandlers.peek().length) {
    entry = { ...entry, dialogs: entry.dialogs + 1 };
    history.pushState(entry, "");
  }
}

function newEntry(): BrowserEntry {
  return { place: Math.random().toString(36).slice(2), dialogs: 0 };
}
