/**
 * The service worker. It installs only if every file of its release arrives with the right hash,
 * and keeps the files that the release before it already had.
 */

import { cacheNames, clientsClaim, setCacheNameDetails } from "workbox-core";
import {
  addPlugins,
  createHandlerBoundToURL,
  matchPrecache,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import { XzReadableStream } from "xz-decompress";
import { UNZIPPED } from "../../engine/messages";

declare const BUILD: PrecacheEntry[];
declare function skipWaiting(): Promise<void>;

type Installing = Event & { addRoutes?(routes: object[]): Promise<void> };
type Lasting = MessageEvent & { waitUntil(work: Promise<void>): void };

// Workbox adds the scope, so two sites on one origin have a cache each.
setCacheNameDetails({ prefix: "pyrules" });
addPlugins([
  {
    async cacheWillUpdate({ request, response }) {
      if (!response.ok) return null;
      if (!request.url.endsWith(".pack")) {
        // With a host's `Vary: Origin`, a static route would miss what is stored for it.
        const headers = new Headers(response.headers);
        headers.delete("Vary");
        return new Response(response.body, { headers });
      }
      // Unzipping Python's files once saves doing it at every start.
      const files = new XzReadableStream((await response.blob()).stream());
      return new Response(files, { headers: { "Content-Type": UNZIPPED } });
    },
    // A file that left the cache and has since changed on the host fails its hash. Serve it anyway.
    handlerDidError: async ({ event, request }) =>
      event.type === "fetch" ? fetch(request) : undefined,
  },
]);

// Chat apps add tracking parameters to the links that people open.
precacheAndRoute(BUILD, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// Static routes, where supported, serve unchanging files without waking this script.
addEventListener("install", (event) => {
  const folders = BUILD.flatMap(({ url, revision }) => (revision ? [] : url.split("/", 1)));
  const source = { cacheName: cacheNames.precache };
  const routes = [...new Set(folders)].map((name) => ({
    condition: { urlPattern: `${name}/*` },
    source,
  }));
  (event as Installing).addRoutes?.(routes).catch(() => {});
});

addEventListener("message", (event) => {
  if (event.data === "take over") void skipWaiting();
  if (event.data === "repair") (event as Lasting).waitUntil(repair(event).catch(() => {}));
});

/**
 * Restores missing files, since other apps on an origin often delete every cache but their own. The
 * hashes stop another release's files from getting in.
 */
async function repair(event: Event): Promise<void> {
  for (const { url, integrity } of BUILD) {
    if (await matchPrecache(url)) continue;
    await createHandlerBoundToURL(url)({ event, params: { integrity } } as never);
  }
}
