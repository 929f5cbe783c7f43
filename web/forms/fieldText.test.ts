import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FieldText } from "./fieldText";

const SAVE_AFTER_MS = 400;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function focusedField(accepts = true) {
  const game = { source: {}, saved: [] as string[] };
  const save = async (text: string) => {
    game.saved.push(text);
    if (accepts) game.source = {};
    return accepts;
  };
  const field = new FieldText(save, () => game.source, vi.fn(), SAVE_AFTER_MS);
  field.focus();
  return { field, game };
}

test("a burst of keys is saved once, and stays as typed until the field is left", async () => {
  const { field, game } = focusedField();
  field.type("Max");
  field.type("Max Health");
  await vi.advanceTimersByTimeAsync(SAVE_AFTER_MS);
  field.refresh();
  expect([game.saved, field.typed.value]).toEqual([["Max Health"], "Max Health"]);
  field.blur();
  expect([game.saved.length, field.typed.value]).toEqual([1, undefined]);
});

test("Undo shows in a field that has the cursor, but never wipes unsaved keys", async () => {
  const { field, game } = focusedField();
  field.type("a");
  game.source = {};
  field.refresh();
  expect(field.typed.value).toBe("a");
  await field.flush();
  game.source = {};
  field.refresh();
  expect(field.typed.value).toBeUndefined();
});

test("held text is saved when the field is left", async () => {
  const { field, game } = focusedField();
  field.type("a, b", true);
  await vi.advanceTimersByTimeAsync(10 * SAVE_AFTER_MS);
  expect(game.saved).toEqual([]);
  field.blur();
  expect(game.saved).toEqual(["a, b"]);
});

test("refused text stays in the field", async () => {
  const { field } = focusedField(false);
  field.type("7");
  await field.flush();
  field.blur();
  field.refresh();
  expect(field.typed.value).toBe("7");
});

test("what is typed over a text that another tab has changed is merged with it", async () => {
  const game = { text: "A sword. Rusty.", source: {} };
  const save = async (text: string, over?: string) => {
    game.source = {};
    if (over !== game.text) return false;
    game.text = text;
    return true;
  };
  const field = new FieldText(
    save,
    () => game.source,
    async ({ base, mine, theirs }) => theirs.replace(base, mine),
    SAVE_AFTER_MS,
  );
  field.refresh("A sword.");
  field.focus();
  field.type("A long sword.");
  await vi.advanceTimersByTimeAsync(SAVE_AFTER_MS);
  expect(game.text).toBe("A sword. Rusty.");

  field.refresh(game.text);
  await vi.advanceTimersByTimeAsync(0);
  expect([game.text, field.typed.value]).toEqual(Array(2).fill("A long sword. Rusty."));
});
