/** The page's side of the worker: typed calls, loading state, and a restart when it dies. */

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Operations } from "../generated/protocol";
import { type Games, lookUpIn, withGames, withReferences } from "./games";
import { jsonOf } from "./json";
import { BROWSERS_NEEDED, type FromWorker, type Progress, type ToWorker } from "./messages";
import { isOwnPage, setSiteBase } from "./site";
import { type Spawned, spawn } from "./spawn";

export interface EngineStatus {
  state: "idle" | "loading" | "ready" | "failed";
  /** The share of the runtime's bytes that has arrived, from 0 to 1. */
  progress: number;
  /** A download was cut or has stalled, and is being tried again. */
  interrupted?: boolean;
  /** The site no longer has this page's files, so only a reload can help. */
  gone?: boolean;
  /** The state as a sentence for the player. */
  message: string;
}

export interface Problem {
  message: string;
  path: string;
  /** Its kind, as `Code` of pyrules/errors.py names it. */
  code?: string;
}

/** Input that Python refused, with reasons meant for the player. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
  }
}

/** Nothing is wrong with the request, but what it needs could not be downloaded. */
export class Unavailable extends Refusal {}

interface Call {
  message: string;
  resolve(reply: unknown): void;
  reject(error: Error): void;
  parked?: boolean;
  retried?: boolean;
}

/** How long the worker may stay silent, while loading and while answering. */
const PATIENCE_MS = { loading: 60_000, ready: 20_000 };
/** The worker gets 3 s more for each megabyte of a request, so a slow phone can read a backup. */
const PATIENCE_MS_PER_LETTER = 0.003;

const status = signal<EngineStatus>({ state: "idle", progress: 0, message: "" });
const calls = new Map<number, Call>();
let lastId = 0;
let current: Spawned | undefined;
let watchdog: ReturnType<typeof setTimeout> | undefined;

export const engine = {
  status: status as ReadonlySignal<EngineStatus>,

  /** Starts Python, once. A page that is not ours gives the site's address. */
  start(siteBase?: string): void {
    if (siteBase) setSiteBase(siteBase);
    if (status.peek().state === "idle") launch();
  },

  retry(): void {
    if (status.peek().state === "failed") launch();
  },

  /** Waits until Python is ready, through a failure and a retry if need be. */
  async call<Op extends keyof Operations>(
    op: Op,
    whole: Operations[Op]["request"],
  ): Promise<Operations[Op]["reply"]> {
    const games: Games = {};
    const request = withReferences(whole, games);
    const hashes = Object.keys(games);
    if (!hashes.length) return ask({ op, request });
    // Send only the hashes at first. The worker remembers recent games, and asks for any it lacks.
    const unsent = Object.fromEntries(hashes.map((hash) => [hash, null]));
    const reply = await ask<Op>({ op, request, games: unsent }).catch((error) => {
      if (!(error instanceof Refusal) || error.problems[0]?.code !== "game_not_sent") throw error;
      return ask<Op>({ op, request, games });
    });
    return withGames(reply, lookUpIn(games));
  },
};

function ask<Op extends keyof Operations>(envelope: { op: Op; request: unknown; games?: object }) {
  return new Promise<unknown>((resolve, reject) => {
    engine.start();
    const call = { message: jsonOf(envelope), resolve, reject };
    calls.set(++lastId, call);
    send(lastId, call);
    if (watchdog === undefined) watch();
  }) as Promise<Operations[Op]["reply"]>;
}

function launch(): void {
  stop();
  // Trust `pyrulesEarly` only on our own page. On a wiki, an element can have that name.
  const spawned = (isOwnPage() && window.pyrulesEarly) || spawn();
  delete window.pyrulesEarly;
  current = spawned;
  showProgress({ fraction: 0 });
  for (const [id, call] of calls) send(id, call);
  watch();
  spawned.listener = (message) => {
    if (spawned === current) hear(message);
  };
  for (const message of spawned.unheard) spawned.listener(message);
}

function stop(): void {
  current?.worker?.terminate();
  current = undefined;
}

function send(id: number, call: Call): void {
  call.parked = false;
  current?.worker?.postMessage({ kind: "ask", id, message: call.message } satisfies ToWorker);
}

function hear(message: FromWorker): void {
  if (message.kind === "progress") showProgress(message);
  else if (message.kind === "ready") show({ state: "ready", progress: 1, message: "Ready." });
  else if (message.kind === "failed") fail(message.reason, message.gone);
  else if (message.kind === "crashed") recover(message.reason);
  else settle(message);
  watch();
}

function settle(message: Extract<FromWorker, { id: number }>): void {
  const call = calls.get(message.id);
  if (!call) return;
  call.parked = message.kind === "parked";
  if (message.kind === "parked") return;
  calls.delete(message.id);
  if (message.kind === "error") {
    call.reject(new Error(message.reason));
    return;
  }
  if (message.kind === "unavailable") {
    call.reject(new Unavailable([{ message: message.reason, path: "" }]));
    return;
  }
  const reply = JSON.parse(message.json);
  if (reply.problems) call.reject(new Refusal(reply.problems));
  else call.resolve(reply.ok);
}

/** The call that the worker is busy with. */
function running(): [number, Call] | undefined {
  for (const entry of calls) if (!entry[1].parked) return entry;
  return undefined;
}

/**
 * Restarts the worker and repeats its calls, which are pure. A call that kills two workers fails.
 */
function recover(reason: string): void {
  if (status.peek().state !== "ready") {
    fail(reason);
    return;
  }
  const [id, call] = running() ?? [];
  if (id && call?.retried) {
    calls.delete(id);
    const message = "The rules engine could not finish this. Nothing was changed.";
    call.reject(new Refusal([{ message, path: "" }]));
  } else if (call) {
    call.retried = true;
  }
  launch();
}

function watch(): void {
  clearTimeout(watchdog);
  watchdog = undefined;
  const { state, progress } = status.peek();
  // Pyodide falls silent where a browser can't compile it.
  const reason = `It stopped responding. ${progress < 1 ? "Check your connection." : BROWSERS_NEEDED}`;
  if (state === "loading" || (state === "ready" && running())) {
    watchdog = setTimeout(
      () => hear({ kind: "crashed", reason }),
      PATIENCE_MS[state] + (running()?.[1].message.length ?? 0) * PATIENCE_MS_PER_LETTER,
    );
  }
}

function fail(reason: string, gone = false): void {
  stop();
  const message = `The rules engine did not start. ${reason}`;
  show({ state: "failed", progress: 0, message, gone });
}

function showProgress({ fraction, interrupted }: Progress): void {
  const doing = fraction < 1 ? "Loading the rules engine…" : "Starting the rules engine…";
  const message = interrupted ? "The download was interrupted. Trying again…" : doing;
  show({ state: "loading", progress: fraction, message, interrupted });
}

function show(next: EngineStatus): void {
  if (isOwnPage()) document.documentElement.dataset.engine = next.state;
  status.value = next;
}
