import { beforeAll, expect, test, vi } from "vitest";
import type { Article, Reference } from "../../generated/protocol";
import { bestNamed, search } from "./search";

const LABELS = [
  "Drink",
  "Armor penalty",
  "Defense",
  "Health",
  "Carry capacity",
  "Exhaustion",
  "Hit",
  "Dodge",
  "Paralyzed",
  "Meter",
  "Épée",
  "火球术",
];
const articles = LABELS.map((label) => ({ label, note: "", clauses: [] }));
const BOOK = {
  chapters: [{ topics: [{ title: "", articles }] }],
  synonyms: [["health", "hit points", "HP"]],
} as unknown as Reference;

beforeAll(async () => {
  // The first search meets “Épée”, and asks for the library that spells it.
  search(BOOK, "sword");
  await vi.dynamicImportSettled();
});

test.each([
  ["drinking", ["Drink"]],
  ["ARMOURED penalties", ["Armor penalty"]],
  ["defences", ["Defense"]],
  ["carried", ["Carry capacity"]],
  ["exhausted", ["Exhaustion"]],
  ["hitting", ["Hit"]],
  ["dodging", ["Dodge"]],
  ["paralysing", ["Paralyzed"]],
  ["metres", ["Meter"]],
  ["epee", ["Épée"]],
  ["球", ["火球术"]],
  ["capac", ["Carry capacity"]],
  ["hit point", ["Health"]],
  ["hp", ["Health"]],
  ["armor drink", []],
  ["?", []],
])("“%s” finds %j", (query, labels) => {
  const found = search(BOOK, query).flatMap(({ topics }) => topics.flatMap((one) => one.articles));
  expect(found.map(({ label }) => label)).toEqual(labels);
});

test("the rules that are named by the words come first, the closest at the top", () => {
  const labels = ["Agility", "Armor skill below novice", "Armored", "Armor"];
  const found = labels.map((label) => ({ label }) as Article);
  expect(bestNamed(found, BOOK, "armour").map(({ label }) => label)).toEqual([
    "Armor",
    "Armored",
    "Armor skill below novice",
  ]);
});
