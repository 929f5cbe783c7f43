/** Where this build's files are: beside the page, on another site, or inside the page itself. */

import type { Runtime } from "./messages";

declare const BUILD: {
  engineKey: string;
  singleFile: boolean;
  preview: boolean;
  worker: string;
  runtime: Runtime;
};

export const build = BUILD;

/** Changes whenever the Python code or a game does. A stored view is current only under it. */
export const engineKey = BUILD.engineKey;

export const isSingleFile = BUILD.singleFile;

let hostedBase: string | undefined;

/** For a page that is not ours: names the site, before anything is loaded from it. */
export function setSiteBase(url: string): void {
  hostedBase = url;
}

export function isOwnPage(): boolean {
  return hostedBase === undefined;
}

/** Whether this site's own service worker is in control, and not a parent folder's. */
export function isCached(): boolean {
  try {
    const ours = new URL("sw.js", document.baseURI).href;
    return isOwnPage() && navigator.serviceWorker.controller?.scriptURL === ours;
  } catch {
    return false; // Plain HTTP, or storage that is blocked.
  }
}

/**
 * Whether to start Python before the first frame. It waits where the two would compete: on two
 * cores, or for the connection while a character's link loads.
 */
export function startsAtOnce(): boolean {
  return isCached() ? navigator.hardwareConcurrency > 2 : !location.hash.startsWith("#/c/");
}

/** The absolute address of one of the site's files. The single file holds them as data URLs. */
export function locate(path: string): string {
  if (hostedBase) return new URL(path, hostedBase).href;
  const inlined = document.querySelector(`script[data-file="${CSS.escape(path)}"]`);
  return inlined?.textContent ?? new URL(path, document.baseURI).href;
}

/** The address of the site's page, for links to it. */
export function siteAddress(): string {
  return locate(isSingleFile ? "" : "./").replace(/#.*/, "");
}

/** The site's address for other people. A `file://` one is masked, as it reveals local folders. */
export function sharedAddress(): string {
  return location.protocol === "file:" ? "file:///pyrules.html" : siteAddress();
}

declare global {
  /** What `early.ts` has asked the site for. */
  var pyrulesData: Map<string, Promise<unknown>> | undefined;
}

/** The type is checked because a wiki's editor could shadow this global with an element's id. */
export const fetched: Map<string, Promise<unknown>> = globalThis.pyrulesData instanceof Map
  ? globalThis.pyrulesData
  : new Map();

/** Something that the build computed, such as "catalog". Callers share it, so don't change it. */
export function siteData<T>(name: string): Promise<T> {
  const data = fetched.get(name) ?? fetchData(name);
  fetched.set(name, data);
  data.catch(() => fetched.delete(name));
  return data as Promise<T>;
}

async function fetchData(name: string): Promise<unknown> {
  const parts = name.split("/").map(encodeURIComponent);
  // Names come from the address bar and the data is trusted, so stay inside the data folder.
  const path = parts.includes("..") ? undefined : `data/${engineKey}/${parts.join("/")}.json`;
  const response = path ? await fetch(locate(path)) : undefined;
  if (!response?.ok) throw new Error(`This site has no “${name}”.`);
  return response.json();
}
