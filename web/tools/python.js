// Runs Python in Pyodide under Node. See `run_python` in pyrules/site/runtime.py.
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { json } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { loadPyodide } from "pyodide";
import { OPTIONS, unpack } from "../engine/archive.js";

const { code, archives, folders, building } = await json(process.stdin);
// A step of the build is over before optimizing Python's WebAssembly would pay.
if (building) setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
const fromArchives = {
  ...OPTIONS,
  stdLibURL: devNull,
  async fsInit(fs) {
    for (const archive of archives) unpack(fs, readFileSync(archive));
  },
};
const options = archives.length ? fromArchives : { env: {} };
const env = {
  ...options.env,
  // A fixed hash seed makes builds repeatable, so that players get no needless update.
  PYTHONHASHSEED: "0",
  // Bytecode is smaller without the columns of a source that is not published.
  ...(building && { PYTHONNODEBUGRANGES: "1" }),
};
const pyodide = await loadPyodide({ ...options, env });
for (const [inside, outside] of Object.entries(folders)) {
  pyodide.FS.mkdirTree(inside);
  pyodide.mountNodeFS(inside, outside);
}
try {
  await pyodide.runPythonAsync(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
