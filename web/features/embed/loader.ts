/**
 * embed.js: the one script that a wiki adds to every page. It fetches the rest only where there is
 * an embed. MediaWiki takes nothing newer than ES2017, and no `import()`.
 *
 * The site's address comes from this script's own, never from a snippet: any editor can write those.
 */

declare const ELEMENT: { script: string; styles: string };

const TAG = "pyrules-sheet";
const TALLEST_FRAME = 20_000;

// Read through the prototype, since a wiki's `<img name="currentScript">` would shadow it.
const ownScript = Reflect.get(Document.prototype, "currentScript", document) as HTMLScriptElement;
const base = new URL(".", ownScript.src).href;
const seen = new WeakSet<Element>();
let loading: Promise<void> | undefined;

function load(): Promise<void> {
  const script = document.createElement("script");
  const ran = new Promise((onload, onerror) =>
    Object.assign(script, { onload, onerror, type: "module", src: base + ELEMENT.script }),
  );
  document.head.append(script);
  const styles = fetch(base + ELEMENT.styles).then((reply) =>
    reply.ok ? reply.text() : Promise.reject(),
  );
  return Promise.all([styles, ran]).then(([css]) => {
    dispatchEvent(new CustomEvent("pyrules-loaded", { detail: { base, css } }));
  });
}

function scan(): void {
  document.querySelectorAll<HTMLElement>(`[data-pyrules], ${TAG}`).forEach((host) => {
    // In a wiki's visual editor, whatever we changed would be saved into the article.
    if (seen.has(host) || host.closest("[contenteditable]")) return;
    seen.add(host);
    loading ??= load();
    loading.then(
      () => upgrade(host),
      () => complain(host),
    );
  });
}

/** Wraps a `<div>`'s static content in our element, for wikis that allow no custom tags. */
function upgrade(host: HTMLElement): void {
  if (host.localName === TAG || host.querySelector(TAG)) return;
  const element = document.createElement(TAG);
  element.dataset.pyrules = host.dataset.pyrules;
  element.append(...Array.from(host.childNodes));
  host.append(element);
}

function complain(host: HTMLElement): void {
  const note = document.createElement("p");
  note.textContent = `The live version did not load from ${base}. That site must be up, and allow other origins (CORS).`;
  host.prepend(note);
}

function frames(): HTMLIFrameElement[] {
  const all = Array.from(document.querySelectorAll("iframe"));
  return all.filter((frame) => frame.src.startsWith(`${base}embed`));
}

function start(): void {
  addEventListener("message", ({ data, source }) => {
    if (data?.pyrules !== "height" || !(data.height > 0)) return;
    const frame = frames().find((each) => each.contentWindow === source);
    if (frame) frame.style.height = `${Math.min(data.height, TALLEST_FRAME)}px`;
  });
  for (const frame of frames()) frame.contentWindow?.postMessage({ pyrules: "measure" }, "*");
  // Previews and single-page wikis add their articles later.
  new MutationObserver(scan).observe(document, { childList: true, subtree: true });
  scan();
}

// Each snippet may bring its own copy of this script.
const STARTED = Symbol.for("pyrules");
if (!(STARTED in window)) {
  Object.assign(window, { [STARTED]: true });
  start();
}

export {};
