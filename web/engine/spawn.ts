import { BROWSERS_NEEDED, type Download, type FromWorker, type ToWorker } from "./messages";
import { build, locate } from "./site";

/** A worker that is loading Python. What it says waits in `unheard` until someone listens. */
export interface Spawned {
  worker?: Worker;
  unheard: FromWorker[];
  listener?: (message: FromWorker) => void;
}

declare global {
  interface Window {
    /** Left by `early.ts` for the client to take over. */
    pyrulesEarly?: Spawned;
  }
}

const TOO_OLD = `This browser is too old, or has WebAssembly turned off. ${BROWSERS_NEEDED}`;
const NO_SCRIPT = "Its script did not load. If your connection is good, reload the page.";

export function spawn(): Spawned {
  const spawned: Spawned = { unheard: [] };
  const hear = (message: FromWorker) =>
    spawned.listener ? spawned.listener(message) : spawned.unheard.push(message);
  try {
    if (!("WebAssembly" in self && "DecompressionStream" in self)) throw new Error(TOO_OLD);
    const worker = new Worker(workerAddress(), { type: "module" });
    worker.onmessage = (event) => hear(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: "crashed", reason: event.message || NO_SCRIPT });
    };
    worker.postMessage({ kind: "start", runtime: locateRuntime() } satisfies ToWorker);
    spawned.worker = worker;
  } catch (error) {
    hear({ kind: "failed", reason: (error as Error).message });
  }
  return spawned;
}

function locateRuntime() {
  const { wasm, boot, native, later, wheels } = build.runtime;
  return {
    wasm: locateDownload(wasm),
    boot: boot.map(locateDownload),
    native: locateDownload(native),
    later: allLocated(later),
    wheels: allLocated(wheels),
  };
}

function locateDownload(download: Download): Download {
  return { size: download.size, url: locate(download.url) };
}

function allLocated(files: Record<string, Download>): Record<string, Download> {
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [name, locateDownload(file)]),
  );
}

/** A worker must come from its page's origin. Other pages reach ours through a data URL. */
function workerAddress(): string {
  const url = locate(build.worker);
  if (url.startsWith("data:") || url.startsWith(`${self.origin}/`)) return url;
  return `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(url)}`)}`;
}
