/** The difference between two versions of JSON data: for the history, and for other devices. */

import { dequal } from "dequal/lite";
import { GAME_FILE, gameHash } from "./games";

export type Way = "undo" | "redo";

/** A side that is left out had no such key. */
interface Replacement {
  at: string[];
  before?: unknown;
  after?: unknown;
}

/** A stretch of a text, between `head` and `tail` letters that stayed. */
interface Splice {
  at: string[];
  head: number;
  tail: number;
  before: string;
  after: string;
}

/** An object's keys, which matter: a table lists its rows as they are stored. */
interface Reordering {
  at: string[];
  keys: { before: string[]; after: string[] };
}

export type Patch = Replacement | Splice | Reordering;

type Fields = Record<string, unknown>;

/** Shorter texts are recorded whole. */
const LONG_TEXT = 80;

/** Patches that can be applied in either direction. A list is one value, as it is to Python. */
export function patchesBetween(before: unknown, after: unknown): Patch[] {
  // The keys of a document itself come in any order.
  return compare(before, after, [], false).filter((patch) => patch.at.length || !("keys" in patch));
}

/** Patches that are small enough to send: they reach into lists, and can only be redone. */
export function forwardPatches(before: unknown, after: unknown): Patch[] {
  return compare(before, after, [], true).flatMap((patch): Patch[] => {
    if ("head" in patch) return [{ ...patch, before: "" }];
    if (!("keys" in patch)) return [{ at: patch.at, after: patch.after }];
    return movesKeys(patch) ? [{ at: patch.at, keys: { ...patch.keys, before: [] } }] : [];
  });
}

function compare(before: unknown, after: unknown, at: string[], intoLists: boolean): Patch[] {
  if (before === after) return [];
  if (typeof before === "string" && typeof after === "string" && before.length > LONG_TEXT) {
    return [splice(before, after, at)];
  }
  if (at.at(-1) === GAME_FILE) {
    // A game is stored apart, so it is replaced whole.
    const [old, now] = [before, after].map((game) => (isObject(game) ? gameHash(game) : game));
    return old === now ? [] : [{ at, before, after }];
  }
  if (
    intoLists &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length
  ) {
    return before.flatMap((item, index) => compare(item, after[index], [...at, `${index}`], true));
  }
  if (!isObject(before) || !isObject(after)) {
    return dequal(before, after) ? [] : [{ at, before, after }];
  }
  const keys = { before: Object.keys(before), after: Object.keys(after) };
  const patches = [...new Set([...keys.before, ...keys.after])].flatMap((key) =>
    compare(field(before, key), field(after, key), [...at, key], intoLists),
  );
  return startsWith(keys.after, keys.before) ? patches : [...patches, { at, keys }];
}

/** Whether it takes more than removing keys, and adding others at the end. */
function movesKeys({ keys: { before, after } }: Reordering): boolean {
  const remaining = new Set(after);
  const kept = before.filter((key) => remaining.has(key));
  return !startsWith(after, kept);
}

/** Applies the patches. Parts that they don't touch keep their identity. */
export function applyPatches<Data>(data: Data, patches: Patch[], way: Way): Data {
  const side = way === "undo" ? "before" : "after";
  return patches.reduce<unknown>(
    (whole, patch) =>
      updateAt(whole, patch.at, (value) => {
        if ("keys" in patch) return orderKeys(value as Fields, patch.keys[side]);
        if (!("head" in patch)) return patch[side];
        const text = String(value ?? "");
        return text.slice(0, patch.head) + patch[side] + text.slice(text.length - patch.tail);
      }),
    data,
  ) as Data;
}

/** Whether `data` still has what the patches would take away. */
export function fits(data: unknown, patches: Patch[], way: Way): boolean {
  const side = way === "undo" ? "after" : "before";
  return patches.every((patch) => {
    const value = valueAt(data, patch.at);
    if ("keys" in patch) return isObject(value);
    if (patch.at.length && !isObject(valueAt(data, patch.at.slice(0, -1)))) return false;
    if (!("head" in patch)) return dequal(value, patch[side]);
    const length = patch.head + patch[side].length + patch.tail;
    return (
      typeof value === "string" &&
      value.length === length &&
      value.startsWith(patch[side], patch.head)
    );
  });
}

/** Whether two changes touch the same value. Reordering alone overlaps with nothing. */
export function overlap(one: Patch[], other: Patch[]): boolean {
  const places = (patches: Patch[]) => patches.flatMap((each) => ("keys" in each ? [] : [each.at]));
  const others = places(other);
  return places(one).some((at) => others.some((each) => isWithin(at, each) || isWithin(each, at)));
}

export function isWithin(place: string[], outer: string[]): boolean {
  return startsWith(place, outer);
}

function startsWith(keys: string[], first: string[]): boolean {
  return first.every((key, index) => keys[index] === key);
}

export function valueAt(data: unknown, at: string[]): unknown {
  return at.reduce(field, data);
}

export function withValueAt(data: unknown, at: string[], value: unknown): unknown {
  return updateAt(data, at, () => value);
}

/** How many letters two texts share at their start, and then at their end. */
export function commonEnds(one: string, other: string): { head: number; tail: number } {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && one[head] === other[head]) head += 1;
  while (head + tail < shortest && one.at(-1 - tail) === other.at(-1 - tail)) tail += 1;
  return { head, tail };
}

function splice(before: string, after: string, at: string[]): Splice {
  const { head, tail } = commonEnds(before, after);
  // Copy the slice, or it would keep the whole text in memory.
  const middle = (text: string) => structuredClone(text.slice(head, text.length - tail));
  return { at, head, tail, before: middle(before), after: middle(after) };
}

function updateAt(data: unknown, at: string[], update: (value: unknown) => unknown): unknown {
  const [key, ...deeper] = at;
  if (key === undefined) return update(data);
  if (Array.isArray(data)) return data.with(+key, updateAt(data[+key], deeper, update));
  const value = updateAt(field(data, key), deeper, update);
  const copy = { ...(isObject(data) ? data : {}), [key]: value };
  if (value === undefined) delete copy[key];
  return copy;
}

function orderKeys(fields: Fields, keys: string[]): Fields {
  const present = [...keys, ...Object.keys(fields)].filter((key) => Object.hasOwn(fields, key));
  return Object.fromEntries(present.map((key) => [key, fields[key]]));
}

function field(data: unknown, key: string): unknown {
  return isObject(data) && Object.hasOwn(data, key) ? data[key] : undefined;
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
