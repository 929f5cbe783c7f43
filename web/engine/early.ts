/** Inlined in the app's page, so that slow things begin while the app's own script still loads. */

import { fetched, isCached, siteData, startsAtOnce } from "./site";
import { spawn } from "./spawn";

if (startsAtOnce()) window.pyrulesEarly = spawn();

globalThis.pyrulesData = fetched;
for (const name of dataFor(location.hash)) siteData(name).catch(() => {});

// Text is laid out twice if its font is late, but on a first visit the script matters more.
if (isCached()) document.querySelector("link[as=font]")?.removeAttribute("media");

// The browser takes a while to open its storage, which the app is about to read.
(async () => indexedDB.databases())().catch(() => {});

/** The data files that a visitor's first route will need. Missing one only costs time. */
function dataFor(address: string): string[] {
  const [, route = "", game = "-", sample] = address.split("/");
  if (route === "") return ["catalog"];
  if (route === "c" && game !== "-") return [`games/${game}`, `new/${game}`];
  return route === "sample" ? [`games/${game}`, `samples/${game}/${sample}`] : [];
}
