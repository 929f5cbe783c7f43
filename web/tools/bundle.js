// Bundles one stage of the site. See `bundle` in pyrules/site/pages.py.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join, parse, relative, sep } from "node:path";
import { json } from "node:stream/consumers";
import * as esbuild from "esbuild";

const task = await json(process.stdin);

const common = {
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome112", "firefox121", "safari16.4"],
  outdir: task.out,
  entryNames: "assets/[name]-[hash]",
  chunkNames: "assets/[name]-[hash]",
  assetNames: "assets/[name]-[hash]",
  loader: { ".woff2": "file", ".png": "file", ".svg": "dataurl" },
  define: {
    BUILD: JSON.stringify(task.build),
    // A constant of its own lets esbuild drop it where it is unused.
    "BUILD.singleFile": String(task.stage === "single"),
    VOCABULARY: JSON.stringify(task.vocabulary),
    "process.env.NODE_ENV": '"production"',
  },
  legalComments: "none", // The notices page has them in full.
  logLevel: "error",
};
const classic = { format: "iife", target: "es2017" };
// Pyodide and the xz reader name modules that they use only under Node.
const forNode = { external: ["node:*", "ws"], alias: { "stream/web": "./tools/empty.js" } };
const worker = { entryPoints: ["engine/worker.ts"], ...forNode };
const serviceWorker = { entryPoints: ["features/offline/sw.ts"], format: "iife", ...forNode };
// Each lazy chunk is made to import the entry, so that what every visit needs stays in one chunk.
const split = (entry) => ({ entryPoints: [entry], splitting: true, inject: [entry] });

const stages = {
  worker: [worker],
  offline: [serviceWorker],
  single: [
    worker,
    { entryPoints: ["pages/start.ts"], ...classic },
    {
      entryPoints: ["main.tsx"],
      loader: { ".woff2": "dataurl", ".png": "dataurl", ".svg": "dataurl" },
    },
  ],
  app: [
    { entryPoints: ["engine/early.ts", "pages/confine.ts"], ...classic },
    split("main.tsx"),
    ...(task.build?.preview ? [{ entryPoints: ["preview/reload.ts"] }] : []),
    split("features/embed/frame.tsx"),
    split("features/embed/element.tsx"),
  ],
};

const outputs = {};
const preloads = {};
const unused = new Set();
const packages = new Set();
const published = (path) => relative(task.out, path).replaceAll(sep, "/");

async function build(options) {
  const { metafile } = await esbuild.build({ ...common, ...options });
  for (const [path, { entryPoint, cssBundle, imports }] of Object.entries(metafile.outputs)) {
    if (!options.entryPoints.includes(entryPoint)) {
      if (cssBundle) unused.add(cssBundle); // The entry's style sheet covers its lazy chunks.
      continue;
    }
    preloads[parse(entryPoint).name] = imports
      .filter(({ kind, external }) => kind === "import-statement" && !external)
      .map((chunk) => published(chunk.path));
    for (const file of cssBundle ? [path, cssBundle] : [path]) {
      outputs[parse(entryPoint).name + extname(file)] = published(file);
    }
  }
  for (const input of Object.keys(metafile.inputs)) {
    const name = input.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
    if (name) packages.add(name);
  }
}

/** Chromium then compiles it off the page's thread, and the first frame comes a tenth sooner. */
function compileEagerly(file) {
  writeFileSync(file, `//# allFunctionsCalledOnLoad\n${readFileSync(file, "utf8")}`);
}

try {
  await Promise.all(stages[task.stage].map(build));
  if (task.stage === "app") {
    for (const chunk of preloads.main) compileEagerly(join(task.out, chunk));
    // Wikis link to the loader, so it keeps its name, and knows the names of the rest.
    const ELEMENT = JSON.stringify({
      script: outputs["element.js"],
      styles: outputs["element.css"],
    });
    await build({
      entryPoints: ["features/embed/loader.ts"],
      ...classic,
      entryNames: "embed",
      define: { ELEMENT },
    });
  }
} catch (error) {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has said why.
}
for (const file of unused) {
  if (!Object.values(outputs).includes(published(file))) rmSync(file);
}
console.log(JSON.stringify({ outputs, preloads, packages: [...packages].sort() }));
