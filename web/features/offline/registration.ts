/** The page's side of the service worker: whether it works offline, and taking an update. */

import { effect } from "@preact/signals";
import { engine } from "../../engine";
import { build, isCached, isSingleFile } from "../../engine/site";
import { offline, takeUpdate } from "../../shell/installation";
import { anythingUnsaved } from "../../store";

const HANDOVER_MS = 700;
/** Installing, or looking for an update, can wait until the first taps are answered. */
const SETTLE_MS = 500;

let registration: ServiceWorkerRegistration | undefined;

export function startOffline(): void {
  if (isSingleFile) return;
  if (build.preview) {
    offline.value = "unavailable";
    return;
  }
  try {
    reloadWithEachRelease(navigator.serviceWorker);
  } catch {
    // Service workers are unavailable over plain HTTP, and where storage is blocked.
    offline.value = "unavailable";
    return;
  }
  if (isCached()) offline.value = "ready";
  // Wait for Python, so that the service worker finds the runtime in the browser's cache.
  effect(() => {
    const { state } = engine.status.value;
    if (state === "ready" || state === "failed") setTimeout(check, SETTLE_MS);
  });
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

/** Switches every open tab to the waiting release. */
function applyUpdate(): void {
  registration?.waiting?.postMessage("take over");
  setTimeout(hurryUpdate, HANDOVER_MS);
}

/**
 * A fetch during the handover restarts the old worker, and Chromium then waits for it to idle, for
 * up to five minutes. Any navigation within the site makes it try again.
 */
function hurryUpdate(): void {
  if (!registration?.waiting) return;
  const frame = Object.assign(document.createElement("iframe"), {
    src: "icons/icon.svg",
    hidden: true,
    onload() {
      frame.remove();
      setTimeout(hurryUpdate, HANDOVER_MS);
    },
  });
  document.body.append(frame);
}

/**
 * Reloads when a new release takes over, since the old files are gone. Unsaved work delays that.
 */
function reloadWithEachRelease(workers: ServiceWorkerContainer): void {
  let controlled = isCached();
  workers.addEventListener("controllerchange", () => {
    if (controlled) anythingUnsaved.subscribe((unsaved) => unsaved || location.reload());
    controlled = isCached();
  });
}

async function check(): Promise<void> {
  // Installing now would download the runtime a second time, beside the worker.
  if (engine.status.peek().state === "loading") return;
  try {
    const found = await navigator.serviceWorker.register("sw.js");
    registration = found;
    found.onupdatefound = report;
    report();
    found.active?.postMessage("repair");
    if (found.active && !found.installing) await found.update();
  } catch {
    // The host is out of reach or the browser refuses. What is installed goes on working.
    if (offline.peek() !== "ready") offline.value = "unavailable";
  }
}

function report(): void {
  const { installing, waiting, active } = registration ?? {};
  for (const worker of [installing, waiting]) worker?.addEventListener("statechange", report);
  offline.value = active ? "ready" : installing || waiting ? "preparing" : "unavailable";
  takeUpdate.value = active && waiting ? applyUpdate : undefined;
}
