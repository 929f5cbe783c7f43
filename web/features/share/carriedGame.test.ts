import { expect, test } from "vitest";
import type { Character, Item } from "../../generated/protocol";
import { type CarriedGame, carriedGame } from "./carriedGame";

const CHARACTER = { format: 3, game: "own", game_file: { id: "own" } } as Character;
const GAME: CarriedGame = {
  ...{ title: "Own (imported)", accent: "#123456", bonus_unit: "", play: [] },
  ...{ fields: {}, moves: {}, tables: {}, rulings: {} },
};

test("a link can't give its unchecked game an address, or the key of a checked one", () => {
  const forged = { ...GAME, url: "https://example.org/", key: "shipped" };
  const [game] = carriedGame(CHARACTER, forged) ?? [];
  expect([game?.title, game?.url, game?.key]).toEqual(["Own (imported)", undefined, ""]);
});

test("an unsound one waits for Python", () => {
  const show = Array<Item>(200).fill({ kind: "cell", name: "weight" });
  const items = [{ kind: "rows" as const, table: "gear", key: "gear", show, more: [] }];
  const wide = { ...GAME, play: [{ title: "", style: "list" as const, wide: false, items }] };
  expect(carriedGame(CHARACTER, wide, { gear: ["rope"] })).toBeDefined();
  expect(carriedGame(CHARACTER, wide, { gear: Array(200).fill("rope") })).toBeUndefined();
  expect(carriedGame(CHARACTER, { ...GAME, accent: "red" })).toBeUndefined();
  expect(carriedGame(CHARACTER, { ...GAME, title: "Shipped" })).toBeUndefined();
  expect(carriedGame({ ...CHARACTER, game: "other" }, GAME)).toBeUndefined();
});
