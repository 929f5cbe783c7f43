import fc from "fast-check";
import { expect, test } from "vitest";
import { applyPatches, forwardPatches } from "./patches";

test("forward patches give the value exactly, in its own order, after travelling as JSON", () => {
  const key = fc.constantFrom("a", "b", "c", "1", "__proto__");
  const long = "🎲".repeat(50);
  const leaf = fc.constantFrom(0, 1, "x", null, long, `${long}🎯`, `${long}🎲`);
  const json = fc.anything({ key, values: [leaf], maxDepth: 3, maxKeys: 3 });
  const parsed = json.map((value) => JSON.parse(JSON.stringify(value)));
  const isExact = (base: unknown, value: unknown) => {
    const patches = JSON.parse(JSON.stringify(forwardPatches(base, value)));
    expect(JSON.stringify(applyPatches(base, patches, "redo"))).toBe(JSON.stringify(value));
  };
  fc.assert(fc.property(parsed, parsed, isExact), { seed: 1, numRuns: 2_000 });
});

test("forward patches hold neither what was there nor what stays", () => {
  const before = { order: [{ name: "Wolf", health: 9 }], rolls: { first: 4, second: 6 } };
  const after = { order: [{ name: "Wolf", health: 5 }], rolls: { second: 6, third: 1 } };
  expect(forwardPatches(before, after)).toEqual([
    { at: ["order", "0", "health"], after: 5 },
    { at: ["rolls", "first"] },
    { at: ["rolls", "third"], after: 1 },
  ]);
});
