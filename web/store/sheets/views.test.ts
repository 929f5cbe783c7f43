import { expect, test, vi } from "vitest";
import type { CellView, SheetView } from "../../generated/protocol";
import { changedValues } from "./views";

vi.mock("../../engine", () => ({ engine: {} }));

const view = (cell: CellView) => ({ cells: { cell } }) as unknown as SheetView;
const stage = (text: string, stage: number) => ({ text, track: { stage, stages: 4 } }) as CellView;

test.each<[CellView, CellView]>([
  [stage("Tired", 1), stage("Weary", 1)],
  [
    { text: "needs Sword action cost", needs: "weapons.sword.cost" },
    { text: "needs Sword action cost, if unusual", needs: "weapons.sword.cost" },
  ],
  [
    { text: "5 lb", number: 5 },
    { text: "5 pounds", number: 5 },
  ],
  [
    { text: "Mail", typed: "medium" },
    { text: "Medium armor", typed: "medium" },
  ],
])("an update that only rewords %o is no news", (before, after) => {
  expect(changedValues(view(before), view(after))).toEqual([]);
});

test.each<[CellView, CellView]>([
  [
    { text: "5", typed: "5", number: 5 },
    { text: "4", typed: "5", number: 4 },
  ],
  [{ text: "1d6" }, { text: "1d8" }],
  [stage("Tired", 1), stage("Spent", 2)],
  [{ text: "1d6" }, { text: "needs Might", needs: "might" }],
])("an update that changes %o is told", (before, after) => {
  expect(changedValues(view(before), view(after))).toHaveLength(1);
});
