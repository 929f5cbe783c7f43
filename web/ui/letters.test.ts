import { expect, test, vi } from "vitest";
import { matches, plainLetters, speller } from "./letters";

test("a search finds letters as written at once, and in plain spelling once that arrives", async () => {
  expect(matches("СИЛА", "Сила духа")).toBe(true);
  await vi.dynamicImportSettled();
  expect(speller.value).toBeDefined();
  expect(plainLetters("Bjørn’s Épée, Größe, Сила −2")).toBe("bjorns epee, grosse, sila −2");
  expect([matches("еж", "Ёж"), matches("щит", "Меч")]).toEqual([true, false]);
});
