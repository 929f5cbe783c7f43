import { effect, signal } from "@preact/signals";
import { expect, test } from "vitest";
import type { LiveSheet } from "../store/live";
import { PathSignals } from "./pathSignals";

const [ONE, TWO] = [{ text: "1" }, { text: "2" }];

function sheetWith(cells: object) {
  const view = signal({ cells });
  const sheet = { view, character: signal({}), game: signal({}), pending: signal([]) };
  return { view, paths: new PathSignals(sheet as unknown as LiveSheet) };
}

test("a change wakes only the readers of its path", () => {
  const { view, paths } = sheetWith({ might: ONE, wits: ONE });
  paths.follow();
  const read: string[] = [];
  for (const path of ["might", "wits", "luck"]) {
    effect(() => void read.push(`${path} ${paths.view.cells[path]?.text}`));
  }
  read.length = 0;
  view.value = { cells: { might: TWO, wits: ONE } };
  view.value = { cells: { might: TWO, wits: ONE, luck: ONE } };
  view.value = { cells: { wits: ONE, luck: ONE } };
  expect(read).toEqual(["might 2", "luck 1", "might undefined"]);
});

test("a change between the first drawing and the start of following is not missed", () => {
  const { view, paths } = sheetWith({ might: ONE });
  expect(paths.view.cells.might).toBe(ONE);
  view.value = { cells: { might: TWO } };
  paths.follow();
  expect(paths.view.cells.might).toBe(TWO);
});
