/**
 * Starting Pyodide from our archives. All that the page asks of it beyond its stable API is here and
 * in `archive.js`, and tests/site/test_pyodide_pin.py fails when any of that changes.
 */

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { OPTIONS, unpack } from "./archive.js";
import type { Progress, Runtime } from "./messages";
import { downloadRuntime, orNever } from "./runtime";

/** Where Pyodide is told that its files are. Nothing is fetched from there. */
const SUPPLIED = "https://supplied.invalid/";

export async function startInterpreter(
  runtime: Runtime,
  report: (progress: Progress) => void,
): Promise<PyodideAPI> {
  const { wasm, archives, native, checked } = downloadRuntime(runtime, report);
  supply(wasm);
  const loaded = loadPyodide({
    ...OPTIONS,
    indexURL: SUPPLIED,
    createPyodideModule,
    async fsInit(fs) {
      for (const archive of await orNever(archives)) unpack(fs, archive);
    },
  });
  // When a part fails, `loadPyodide` only logs it and never settles.
  const [pyodide] = await Promise.all([loaded, checked]);
  unpack(pyodide.FS, await native);
  return pyodide;
}

/**
 * Pyodide takes only an address for its WebAssembly, and fetches that once, in silence. Answering
 * for it gives xz, progress, a cause of failure, resuming, and the single file, which has no address.
 */
function supply(wasm: Promise<Response>): void {
  const fetchFile = self.fetch.bind(self);
  self.fetch = async (url, options) => {
    if (!String(url).startsWith(SUPPLIED)) return fetchFile(url, options);
    return String(url).endsWith(".wasm") ? wasm : new Response(); // Its zipped library.
  };
}
