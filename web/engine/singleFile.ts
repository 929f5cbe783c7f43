/** The whole app as one file, to hand out. */

import { isSingleFile, locate } from "./site";

export const SINGLE_FILE = "pyrules.html";

const START = /<meta name="pyrules-start" content="[^"]*"\s*\/?>/;

/** The file opens at `fragment` when its address has none. */
export async function singleFileWith(fragment = ""): Promise<Blob> {
  const start = Object.assign(document.createElement("meta"), { name: "pyrules-start" });
  start.content = fragment;
  const page = isSingleFile ? thisPage() : await fetchSingleFile();
  return new Blob([page.replace(START, () => start.outerHTML)], { type: "text/html" });
}

async function fetchSingleFile(): Promise<string> {
  const response = await fetch(locate(SINGLE_FILE)).catch(() => undefined);
  if (response?.ok) return response.text();
  throw new Error("The file comes from the site, which is out of reach. Try again when online.");
}

/** Rebuilds the file's text from the DOM, since a page on `file://` can't fetch itself. */
function thisPage(): string {
  const fixed = document.querySelectorAll("#unopened, script[data-file]");
  const body = Array.from(fixed, (element) => element.outerHTML).join("");
  return `<!doctype html><html lang="en">${document.head.outerHTML}<body><div id="app"></div>${body}</body></html>`;
}
