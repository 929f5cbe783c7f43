/** Python's archives and WebAssembly, from the network or from the service worker's store. */

import { XzReadableStream } from "xz-decompress";
import { Damaged, DOWNLOAD_FAILED, forget, readAll, request, type Watcher } from "./download";
import { type Download, type Progress, type Runtime, UNZIPPED } from "./messages";

/** A file on its way, to be read as it comes. */
interface Arriving {
  /** Unzipped. It never ends if the download fails. */
  response: Promise<Response>;
  /** Its last byte has left the connection. */
  received: Promise<unknown>;
  /** All of it has been unzipped, and found whole. */
  checked: Promise<unknown>;
}

/** Once Python is up, a request waits for each download, so give up soon and refuse it. */
const IMPATIENT: Watcher = {
  arrived() {},
  interrupted(fruitless) {
    if (fruitless >= 3) throw new Error(DOWNLOAD_FAILED);
  },
};

export async function downloadFile(file: Download): Promise<Uint8Array> {
  const whole = new Uint8Array(file.size);
  let filled = 0;
  await readAll(await request(file.url), file, IMPATIENT, (bytes) => {
    whole.set(bytes, filled);
    filled += bytes.length;
  });
  return whole;
}

export function downloadArchive(archive: Download): Promise<Uint8Array> {
  return bytesOf(download(archive, IMPATIENT));
}

/**
 * What Python starts from. The interpreter starts without its extension modules, so those come
 * last, and it need not share the connection with them.
 */
export function downloadRuntime(runtime: Runtime, report: (progress: Progress) => void) {
  const watcher = progressOf([...runtime.boot, runtime.wasm, runtime.native], report);
  // One file is unzipped at a time, so the largest must not keep the others waiting.
  const boot = runtime.boot.map((archive) => download(archive, watcher));
  const archives = Promise.all(boot.map(bytesOf));
  const wasm = download(runtime.wasm, watcher, archives);
  const received = Promise.all([...boot, wasm].map((each) => each.received));
  const native = received.then(() => bytesOf(download(runtime.native, watcher)));
  const checked = Promise.all([archives, wasm.checked, native]);
  return { archives, wasm: wasm.response, native, checked };
}

/** Starts a download at once, and unzips it once it has its `turn`. */
function download(file: Download, watcher: Watcher, turn?: Promise<unknown>): Arriving {
  const started = request(file.url).then(async (first) => {
    // The response itself is handed on, since browsers keep compiled code beside it.
    if (first && isStored(first)) {
      watcher.arrived(file.size);
      return { response: first, received: undefined, unzipped: undefined };
    }
    const [packed, plain] = [buffer(), buffer()];
    const writer = packed.writable.getWriter();
    const take = (bytes: Uint8Array) => void writer.write(bytes).catch(() => {});
    const received = readAll(first, file, watcher, take).finally(() => {
      writer.close().catch(() => {});
    });
    const unzipped = Promise.allSettled([turn]).then(() =>
      new XzReadableStream(packed.readable)
        .pipeTo(plain.writable, { preventAbort: true })
        // A failed download also fails to unzip. Report the download's error, which says more.
        .catch(() => received.then(() => Promise.reject(new Damaged()))),
    );
    const response = new Response(plain.readable, { headers: { "Content-Type": UNZIPPED } });
    return { response, received, unzipped };
  });
  const checked = started
    .then(({ received, unzipped }) => Promise.all([received, unzipped]))
    .catch(async (error) => {
      if (error instanceof Damaged) await forget(file.url);
      throw error;
    });
  return {
    response: orNever(started.then(({ response }) => response)),
    received: orNever(started.then(({ received }) => received)),
    checked,
  };
}

/** Never settles on an error, since Pyodide would ignore it and go on. `checked` reports it. */
export function orNever<Result>(part: Promise<Result>): Promise<Result> {
  return part.catch(() => new Promise<never>(() => {}));
}

/** Holds whatever its reader is not yet ready for. */
function buffer(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({}, {}, { highWaterMark: Number.POSITIVE_INFINITY });
}

async function bytesOf({ response, checked }: Arriving): Promise<Uint8Array> {
  const [bytes] = await Promise.all([response.then((whole) => whole.arrayBuffer()), checked]);
  return new Uint8Array(bytes);
}

/** Reports each whole percent. */
function progressOf(files: Download[], report: (progress: Progress) => void): Watcher {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  let reported: number | undefined = 0;
  return {
    arrived(bytes) {
      arrived += bytes;
      const percent = Math.floor((100 * arrived) / total);
      if (percent !== reported) report({ fraction: percent / 100 });
      reported = percent;
    },
    interrupted() {
      report({ fraction: arrived / total, interrupted: true });
      reported = undefined;
    },
  };
}

/** The service worker keeps these files unzipped. */
function isStored(response: Response): boolean {
  return response.headers.get("Content-Type") === UNZIPPED;
}
