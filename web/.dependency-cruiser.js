// Imports point only down this list, type imports included, no feature imports another, and
// no files import each other in a circle.
const LAYERS = ["app", "features", "forms", "shell", "sheet", "store", "relay", "engine", "ui"];

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) => ({
      name: `${layer}-imports-only-lower-layers`,
      severity: "error",
      from: { path: `^${layer}/` },
      to: { path: `^(${LAYERS.slice(0, index + 1).join("|")})/` },
    })),
    {
      name: "features-are-independent",
      severity: "error",
      from: { path: "^features/([^/]+)/" },
      to: { path: "^features/", pathNot: "^features/$1/" },
    },
    {
      name: "no-circles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "every-import-is-found",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, path: "^\\." },
    },
  ],
  options: {
    // It parses with the package `typescript`, which is kept at 6: version 7 has no API.
    tsPreCompilationDeps: true,
    exclude: { path: "node_modules" },
    skipAnalysisNotInRules: true,
  },
};
