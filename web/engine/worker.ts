/** The module worker that runs Python. Its other half is pyrules/site/in_pyodide/pyrules_worker.py. */

import type { PyodideAPI } from "pyodide";
import { unpack } from "./archive.js";
import { Gone } from "./download";
import { startInterpreter } from "./interpreter";
import type { FromWorker, Runtime, ToWorker } from "./messages";
import { downloadArchive, downloadFile } from "./runtime";

/** Warming up waits for a pause this long after a request. */
const QUIET_MS = 250;

interface PythonWorker {
  start(): void;
  answer(message: string): string | undefined;
  wanted(): string;
  arrived(archive: string): void;
  install_wheels(): Promise<void>;
  warm_up(): void;
}

type Ask = Extract<ToWorker, { kind: "ask" }>;

let runtime: Runtime;
let pyodide: PyodideAPI;
let python: PythonWorker;
let waiting: Ask[] | undefined = [];
let lastAsked = 0;

const tell = (message: FromWorker) => postMessage(message);
const describe = (error: unknown) => (error instanceof Error ? error.message : String(error));

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    runtime = data.runtime;
    start().catch((error) =>
      tell({ kind: "failed", reason: describe(error), gone: error instanceof Gone }),
    );
  } else if (waiting) waiting.push(data);
  else answer(data);
};

async function start(): Promise<void> {
  let loading = true;
  pyodide = await startInterpreter(runtime, (progress) => {
    if (loading) tell({ kind: "progress", ...progress });
  });
  python = pyodide.pyimport("pyrules_worker");
  python.start();
  loading = false;
  tell({ kind: "ready" });
  for (const ask of waiting ?? []) answer(ask);
  waiting = undefined;
  lastAsked = performance.now();
  whenQuiet(() => python.warm_up());
}

function answer(ask: Ask): void {
  const { id } = ask;
  try {
    const json = python.answer(ask.message);
    if (json === undefined) park(ask);
    else tell({ kind: "reply", id, json });
  } catch (error) {
    const survived = error instanceof pyodide.ffi.PythonError;
    const reason = describe(error);
    tell(survived ? { kind: "error", id, reason } : { kind: "crashed", reason });
  }
  lastAsked = performance.now();
}

function park(ask: Ask): void {
  const { id } = ask;
  tell({ kind: "parked", id });
  obtain(python.wanted()).then(
    () => answer(ask),
    (error) => tell({ kind: "unavailable", id, reason: describe(error) }),
  );
}

const obtained = new Map<string, Promise<void>>();

/** Requests share one download of an archive. If it fails, the next one tries again. */
function obtain(name: string): Promise<void> {
  const run = obtained.get(name) ?? install(name).then(() => python.arrived(name));
  obtained.set(name, run);
  run.catch(() => obtained.delete(name));
  return run;
}

async function install(name: string): Promise<void> {
  const archive = runtime.later[name];
  if (archive) return unpack(pyodide.FS, await downloadArchive(archive));
  // Anything else is in the games' wheels, and their installer is in the rest of the library.
  await obtain("library-later");
  for (const [file, wheel] of Object.entries(runtime.wheels)) {
    pyodide.FS.writeFile(`/tmp/${file}`, await downloadFile(wheel));
  }
  await python.install_wheels();
}

function whenQuiet(work: () => unknown): void {
  const remaining = () => lastAsked + QUIET_MS - performance.now();
  setTimeout(() => (remaining() > 0 ? whenQuiet(work) : work()), remaining());
}
