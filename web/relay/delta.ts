/** The difference between two JSON values, so that a small change to a large one is sent small. */

const REMOVED = 0;

/** A list of one replaces the value. An object changes those of its keys or indexes. */
export type Delta = [unknown] | { [key: string]: Delta | typeof REMOVED };

type Container = Record<string, unknown>;

export function deltaBetween(base: unknown, value: unknown): Delta {
  if (!hasSameShape(base, value)) return [value];
  const [before, after] = [base as Container, value as Container];
  const removed = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  const changed = Object.keys(after).filter(
    (key) =>
      !Object.hasOwn(before, key) || JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return Object.fromEntries([
    ...removed.map((key) => [key, REMOVED]),
    ...changed.map((key) => [key, deltaBetween(own(before, key), after[key])]),
  ]);
}

export function withDelta(base: unknown, delta: Delta): unknown {
  if (Array.isArray(delta)) return delta[0];
  const entries = new Map(Object.entries(base as Container));
  for (const [key, change] of Object.entries(delta)) {
    if (change === REMOVED) entries.delete(key);
    else entries.set(key, withDelta(entries.get(key), change));
  }
  return Array.isArray(base) ? [...entries.values()] : Object.fromEntries(entries);
}

/** Whether changing keys one by one, with new ones going last, gives `value` in its own order. */
function hasSameShape(base: unknown, value: unknown): boolean {
  if (!isContainer(base) || !isContainer(value)) return false;
  if (Array.isArray(base) !== Array.isArray(value)) return false;
  const keys = Object.keys(value);
  const kept = Object.keys(base).filter((key) => Object.hasOwn(value, key));
  return kept.every((key, index) => key === keys[index]);
}

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

function own(container: Container, key: string): unknown {
  return Object.hasOwn(container, key) ? container[key] : undefined;
}
