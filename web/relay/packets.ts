/**
 * A slot's value, as the contents of events. A small value is one head. A large one has a base,
 * which is sent once in pieces, and its head names that by hash and says what has changed since.
 */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { inflate } from "../engine/packing";
import { applyPatches, forwardPatches, type Patch } from "../engine/patches";
import { MAX_MESSAGE_BYTES } from "../generated/limits";

/** As events, a head is under 2 KB, and a piece under the 16 KB that the strictest relays take. */
const [HEAD_BYTES, PIECE_BYTES] = [1_080, 11_000];
const MAX_PIECES = Math.ceil(MAX_MESSAGE_BYTES / PIECE_BYTES);
/** Each patch copies the objects on its path, so a reader applies only this many. */
const MAX_PATCHES = 200;

export interface Head {
  slot: string;
  base?: { hash: string; pieces: number };
  patches: Patch[];
}

export interface Base {
  hash: string;
  pieces: number;
  value: unknown;
}

export interface Packets {
  head: Uint8Array;
  base?: Base;
  /** Empty unless the base is new. */
  pieces: Uint8Array[];
}

export function pieceName(slot: string, index: number): string {
  return `${index} ${slot}`;
}

export async function pack(slot: string, value: unknown, base?: Base): Promise<Packets> {
  const patches = forwardPatches(base?.value, value);
  const head = await packHead(slot, patches, base);
  if (head.length <= HEAD_BYTES && patches.length <= MAX_PATCHES) return { head, base, pieces: [] };
  const whole = await deflate(value);
  const pieces = Array.from({ length: Math.ceil(whole.length / PIECE_BYTES) }, (_, index) =>
    whole.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
  );
  const next = { hash: hashOf(whole), pieces: pieces.length, value };
  return { head: await packHead(slot, [], next), base: next, pieces };
}

/** Rejects if it is not a head. */
export async function readHead(bytes: Uint8Array): Promise<Head> {
  const head = (await unpack(bytes)) as Head;
  const pieces = head.base?.pieces ?? 0;
  const isBounded = pieces <= MAX_PIECES && head.patches.length <= MAX_PATCHES;
  if (typeof head.slot !== "string" || !isBounded) throw new Error("Not a head.");
  return head;
}

/** Undefined while a piece is missing, or is still that of another base. */
export async function readBase(
  pieces: (Uint8Array | undefined)[],
  hash: string,
): Promise<Base | undefined> {
  if (pieces.includes(undefined)) return undefined;
  const whole = concatBytes(...(pieces as Uint8Array[]));
  if (hashOf(whole) !== hash) return undefined;
  return { hash, pieces: pieces.length, value: await unpack(whole) };
}

export function valueIn(head: Head, base?: Base): unknown {
  return applyPatches(base?.value, head.patches, "redo");
}

function packHead(slot: string, patches: Patch[], base?: Base): Promise<Uint8Array> {
  const named = base && { hash: base.hash, pieces: base.pieces };
  return deflate({ slot, base: named, patches } satisfies Head);
}

function hashOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes).slice(0, 16));
}

async function deflate(value: unknown): Promise<Uint8Array> {
  const text = new Response(JSON.stringify(value)).body as ReadableStream;
  const deflated = text.pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(deflated).arrayBuffer());
}

async function unpack(bytes: Uint8Array): Promise<unknown> {
  const deflated = new Blob([bytes as Uint8Array<ArrayBuffer>]);
  return JSON.parse(await inflate(deflated, "deflate", MAX_MESSAGE_BYTES));
}
