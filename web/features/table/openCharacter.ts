import type { Character } from "../../generated/protocol";
import { characterIn } from "../../store/characterAt";
import type { TableView } from "./session/session";

/** By what arrived. Odds are asked for again whenever their character is another object. */
const completed = new WeakMap<object, { own: Character; character: Character }>();

/** The sheet of a friend, a friend's companion or a revealed creature. Python has yet to check it. */
export function openCharacter(view: TableView, id: string, own: Character): Character | undefined {
  if (id === view.member) return own;
  const { character, holder, kind = "" } = view.scene?.order.find((each) => each.id === id) ?? {};
  const arrived = character ?? view.friends?.[id];
  if (arrived instanceof Object) return withTableRules(arrived, own);
  // A companion has no companions, so this asks no deeper.
  const holding = view.scene?.order.find((each) => each.id === holder && !each.holder);
  const held = holding && !holding.character && openCharacter(view, holding.id, own);
  return held ? characterIn(held, ["sheets", kind]) : undefined;
}

/** The table's members leave its rules out of their messages, and this player's sheet has them. */
function withTableRules(arrived: object, own: Character): Character {
  if ("campaign" in arrived || (arrived as Character).game !== own.game)
    return arrived as Character;
  const known = completed.get(arrived);
  if (known?.own === own) return known.character;
  const { game_file, campaign } = own;
  const character = { game_file, campaign, ...arrived } as Character;
  completed.set(arrived, { own, character });
  return character;
}
