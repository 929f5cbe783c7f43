/**
 * Chooses the one tab of a browser that speaks on a channel: the one last brought into view.
 *
 * Web Locks would leave that to a frozen tab, and are missing on plain HTTP. So the speaker holds a
 * lease in `localStorage`. Two tabs may overlap for a moment, which is harmless to a channel.
 */

import type { Signal } from "@preact/signals";

const QUESTION = "view?";
const RENEW_MS = 2_000;
/** A hidden tab's timers may run only once a minute, so it waits longer before taking over. */
const LEASE_MS = { visible: 3 * RENEW_MS, hidden: 90_000 };

/** Runs `start` in only one of the browser's tabs, and shares its `view` with the others. */
export function speakFromOneTab<View>(
  name: string,
  view: Signal<View>,
  start: (show: (latest: View) => void) => () => void,
): void {
  const otherTabs = new BroadcastChannel(`pyrules-${name}`);
  let isSpeaker = false;
  otherTabs.addEventListener("message", ({ data }) => {
    if (isSpeaker && data === QUESTION) otherTabs.postMessage({ latest: view.peek() });
    else if (!isSpeaker && data !== QUESTION) view.value = data.latest;
  });
  otherTabs.postMessage(QUESTION);
  whileSoleTab(name, () => {
    isSpeaker = true;
    const stop = start((latest) => {
      view.value = latest;
      otherTabs.postMessage({ latest });
    });
    return () => {
      isSpeaker = false;
      stop();
    };
  });
}

/** Calls `start` when this tab takes the lease, and the function that it returns on losing it. */
function whileSoleTab(name: string, start: () => () => void): () => void {
  const [key, tab] = [`pyrules-speaker ${name}`, String(Math.random())];
  let stop: (() => void) | undefined;

  function check(insists = false): void {
    const [holder, renewed] = (localStorage.getItem(key) ?? "").split(" ");
    const age = Math.abs(Date.now() - Number(renewed ?? 0));
    if (insists || holder === tab || age > LEASE_MS[document.visibilityState]) {
      renew();
      stop ??= start();
    } else fallSilent();
  }

  function renew(): void {
    try {
      localStorage.setItem(key, `${tab} ${Date.now()}`);
    } catch {
      // If storage is full, it is better that several tabs connect than none.
    }
  }

  function fallSilent(): void {
    stop?.();
    stop = undefined;
  }

  function release(): void {
    if (stop) localStorage.removeItem(key);
    fallSilent();
  }

  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener("storage", (event) => event.key === key && check(), options);
  addEventListener("pagehide", release, options);
  document.addEventListener("visibilitychange", () => document.hidden || check(true), options);
  const timer = setInterval(check, RENEW_MS);
  check(!document.hidden);
  return () => {
    listening.abort();
    clearInterval(timer);
    release();
  };
}
