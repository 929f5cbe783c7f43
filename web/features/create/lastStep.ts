/** The step that this tab last drew, so that a reload shows it before Python is up. */

import type { Character, CreationView } from "../../generated/protocol";

const NAME = "pyrules.creation";

/** The parts of a character that steps read. A saved view is valid while these are unchanged. */
const stateOf = ({ id, game, name, values }: Character, step: string) =>
  JSON.stringify([id, game, name, values, step]);

export function keepStep(character: Character, step: string, view: CreationView): void {
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ state: stateOf(character, step), view }));
  } catch {
    // The view is too large or storage is off. A reload will then wait for Python.
  }
}

export function lastStep(character: Character, step: string): CreationView | undefined {
  try {
    const { state, view } = JSON.parse(sessionStorage.getItem(NAME) ?? "");
    return state === stateOf(character, step) ? view : undefined;
  } catch {
    return undefined;
  }
}
