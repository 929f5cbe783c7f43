import { expect, test } from "vitest";
import type { Character } from "../../generated/protocol";
import { openCharacter } from "./openCharacter";
import type { TableView } from "./session/session";

const CAMPAIGN = { id: "fen", name: "The Fen" };
const RULES = { game: "raiders", game_file: { id: "raiders" }, campaign: CAMPAIGN };
const OWN = { format: 3, name: "Ann", ...RULES } as Character;
const VIEW: TableView = {
  ...{ connected: true, relays: [], waiting: false, rolls: [], problems: [] },
  member: "ann",
  friends: { bob: { game: "raiders", name: "Bob", sheets: { pet: { name: "Ash" } } } },
  scene: {
    round: 0,
    order: [
      { id: "bob", name: "Bob" },
      { id: "ash", name: "Ash", holder: "bob", kind: "pet" },
      { id: "troll", name: "Troll", character: { game: "raiders", name: "Troll" } },
      { id: "wolf", name: "Wolf" },
      { id: "cub", name: "Cub", holder: "wolf", kind: "pet" },
      { id: "loop", name: "Loop", holder: "loop", kind: "pet" },
    ],
  },
};

test.each(["Bob", "Ash", "Troll"])("%s is open, and has the table's rules", (name) => {
  const found = () => openCharacter(VIEW, name.toLowerCase(), OWN);
  expect(found()).toMatchObject({ name, ...RULES });
  expect(found()).toBe(found());
});

test.each(["wolf", "cub", "loop", "gone"])("%s is hidden", (id) => {
  expect(openCharacter(VIEW, id, OWN)).toBeUndefined();
});
