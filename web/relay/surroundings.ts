/** What a channel takes from the browser. A test supplies its own. */

import { socketAddress } from "./site";

export interface Surroundings {
  WebSocket: typeof WebSocket;
  socketAddress(relay: string): Promise<string>;
  now(): number;
  /** How long a second's wait lasts, in milliseconds. */
  second: number;
  /** The latest timestamp that this device has signed. It must outlast the page. */
  lastStamp: number;
  /**
   * Calls `listener` when connections may have died unnoticed. Returns a function that stops this.
   */
  onWake(listener: () => void): () => void;
}

const STAMP = "pyrules-relay-stamp";
let unstoredStamp = 0;

export const browser: Surroundings = {
  WebSocket: globalThis.WebSocket,
  socketAddress,
  now: () => Date.now(),
  second: 1_000,
  get lastStamp() {
    try {
      return Math.max(unstoredStamp, Number(localStorage.getItem(STAMP)) || 0);
    } catch {
      return unstoredStamp;
    }
  },
  set lastStamp(stamp) {
    unstoredStamp = stamp;
    try {
      localStorage.setItem(STAMP, String(stamp));
    } catch {
      // Storage is blocked or full. The relays will tell the next page how far this one got.
    }
  },
  // On iOS a socket that died while the page slept can still read as open.
  onWake(listener) {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener("visibilitychange", () => document.hidden || listener(), options);
    addEventListener("pageshow", (event) => event.persisted && listener(), options);
    addEventListener("online", listener, options);
    return () => listening.abort();
  },
};

/**
 * Of two events at one address a relay keeps the later, by whole seconds, so each stamp must be
 * above the last. Relays refuse stamps from the future. Starting a day back, as NIP-59's events
 * do, leaves room for bursts of taps and for a clock that runs fast.
 */
export function nextStamp(surroundings: Surroundings): number {
  const yesterday = Math.floor(surroundings.now() / 1_000) - 86_400;
  surroundings.lastStamp = Math.max(yesterday, surroundings.lastStamp + 1);
  return surroundings.lastStamp;
}
