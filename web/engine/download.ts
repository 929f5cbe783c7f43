/**
 * Fetching the runtime's files. One that is cut or stalls goes on from the byte where it stopped.
 * Each is compressed already, since a range counts in bytes that the host has not compressed.
 */

import type { Download } from "./messages";
import { noteAdvance, unlessStalled } from "./stalls";

const PAUSES_MS = [500, 1000, 2000, 5000];
/** How many “busy” answers are retried before the download fails. */
const MOST_REFUSALS = 3;

export interface Watcher {
  arrived(bytes: number): void;
  /** Hears how many attempts in a row have brought no bytes. It throws to give up. */
  interrupted(fruitless: number): void;
}

export const DOWNLOAD_FAILED = "A download failed. Check your connection.";

/** The site has been replaced since the page was loaded, so asking again can't help. */
export class Gone extends Error {
  constructor(url: string) {
    super(`The site no longer has ${nameOf(url)}: it may have been updated. Reload the page.`);
  }
}

export class Damaged extends Error {
  constructor() {
    super("A download was damaged on its way. Check your connection.");
  }
}

const fetchFile = self.fetch.bind(self);

/**
 * The host's first answer, or nothing if it stalls. At low priority, the page's own small files get
 * through first.
 */
export async function request(url: string): Promise<Response | undefined> {
  try {
    return await ask(url, { priority: "low" });
  } catch {
    throw new Error(DOWNLOAD_FAILED);
  }
}

/** Hands `take` each byte of a file once and in order, starting with those of `first`. */
export async function readAll(
  first: Response | undefined,
  { url, size }: Download,
  watcher: Watcher,
  take: (bytes: Uint8Array) => void,
): Promise<void> {
  let [filled, fruitless, refusals] = [0, 0, 0];
  let rangesWork = true;

  /** Reads a body that starts at byte `at` of the file, for as long as it comes. */
  async function read({ body, headers, status }: Response, at: number): Promise<void> {
    // Some hosts answer for a missing file with their home page.
    const isPage = headers.get("Content-Type")?.startsWith("text/html");
    const wrongFile = () => (isPage ? new Gone(url) : new Damaged());
    const reader = (body ?? new Blob().stream()).getReader();
    try {
      for (;;) {
        const part = await unlessStalled(reader.read()).catch(() => undefined);
        if (!part) return;
        if (part.done) break;
        noteAdvance();
        const news = part.value.subarray(filled - at);
        at += part.value.length;
        if (at > size) throw wrongFile();
        if (!news.length) continue;
        filled = at;
        take(news);
        watcher.arrived(news.length);
      }
      if (at < size && status !== 206) throw wrongFile();
    } finally {
      reader.cancel().catch(() => {});
    }
  }

  for (let response = first; ; ) {
    const before = filled;
    const verdict = response ? judge(response, filled, size) : "silent";
    if (response && verdict === "whole") await read(response, 0);
    else if (response && verdict === "rest") await read(response, filled);
    else response?.body?.cancel().catch(() => {});
    if (filled === size) return;

    if (verdict === "gone") throw new Gone(url);
    if (verdict === "bad range" && !rangesWork) throw new Damaged();
    if (verdict === "bad range") rangesWork = false;
    refusals = verdict === "busy" ? refusals + 1 : 0;
    if (verdict === "refused" || refusals === MOST_REFUSALS) {
      throw new Error(`The site answered ${response?.status} for ${nameOf(url)}. Try again later.`);
    }
    fruitless = filled > before ? 0 : fruitless + 1;
    watcher.interrupted(fruitless);
    await pause(PAUSES_MS[fruitless] ?? PAUSES_MS.at(-1));
    const headers = filled && rangesWork ? { Range: `bytes=${filled}-` } : undefined;
    // Bypasses the cache, or Chromium would wait for its unfinished entry for the same file.
    response = await ask(url, { headers, cache: "no-store" }).catch(() => undefined);
  }
}

/** Has the browser drop its copy of a file, which it would otherwise give to every retry. */
export async function forget(url: string): Promise<void> {
  const response = await ask(url, { cache: "reload" }).catch(() => undefined);
  response?.body?.cancel().catch(() => {});
}

/** Classifies a response, given that the first `filled` bytes of the file are already here. */
function judge({ ok, status, headers }: Response, filled: number, size: number) {
  if (status === 404 || status === 410) return "gone";
  if (status === 408 || status === 429 || status >= 500) return "busy";
  if (status === 416) return "bad range";
  if (status !== 206) return ok ? "whole" : "refused";
  // Some hosts count in the bytes of their gzipped copy. Another origin shows only the length.
  const [range, length] = [headers.get("Content-Range"), headers.get("Content-Length")];
  const fits = range
    ? range.startsWith(`bytes ${filled}-`) && range.endsWith(`/${size}`)
    : length === String(size - filled);
  return fits && (headers.get("Content-Encoding") ?? "identity") === "identity"
    ? "rest"
    : "bad range";
}

async function ask(url: string, options: RequestInit): Promise<Response | undefined> {
  const stop = new AbortController();
  const response = await unlessStalled(fetchFile(url, { ...options, signal: stop.signal }));
  if (!response) stop.abort();
  return response;
}

function nameOf(url: string): string {
  return url.slice(url.lastIndexOf("/") + 1);
}

function pause(milliseconds?: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
