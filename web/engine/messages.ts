/** What the page and its worker say to each other. */

export const BROWSERS_NEEDED = "It needs Chrome 112, Firefox 121 or Safari 16.4.";

/**
 * The type of any file of the runtime once it is unzipped. Only this type can be compiled as it
 * arrives, and an archive's type matters to nobody.
 */
export const UNZIPPED = "application/wasm";

export interface Download {
  url: string;
  size: number;
}

export interface Runtime {
  wasm: Download;
  /** Archives that Python starts from. */
  boot: Download[];
  /** The archive of extension modules, which our code needs and the interpreter does not. */
  native: Download;
  /** The others, by name. Each is fetched when a module in it is first imported. */
  later: Record<string, Download>;
  /** Games' wheels, by file name. They are installed when such a game opens. */
  wheels: Record<string, Download>;
}

export interface Progress {
  /** The share of the runtime's bytes that has arrived, from 0 to 1. */
  fraction: number;
  /** A download was cut or has stalled, and is being tried again. */
  interrupted?: boolean;
}

export type ToWorker =
  { kind: "start"; runtime: Runtime } | { kind: "ask"; id: number; message: string };

export type FromWorker =
  | ({ kind: "progress" } & Progress)
  | { kind: "ready" }
  /** The runtime did not load. If it is `gone` from the site, only a reload can help. */
  | { kind: "failed"; reason: string; gone?: boolean }
  /** The interpreter died, and the worker is of no more use. */
  | { kind: "crashed"; reason: string }
  /** The request waits for a download, and later ones may overtake it. */
  | { kind: "parked"; id: number }
  /** That download failed. */
  | { kind: "unavailable"; id: number; reason: string }
  | { kind: "reply"; id: number; json: string }
  | { kind: "error"; id: number; reason: string };
