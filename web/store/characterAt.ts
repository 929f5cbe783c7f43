/**
 * The character at a place in a document. A place that ends in `sheets` and a kind is that of a
 * companion, which is stored inside its holder and plays by the holder's rules.
 */

import { valueAt, withValueAt } from "../engine/patches";
import type { Character } from "../generated/protocol";
import { asStandalone, type Held, inHeldForm } from "./otherSheets";
import { LATEST } from "./references";

/** By holder and kind. Views are redrawn when their character is another object. */
const companions = new WeakMap<object, Record<string, Character>>();

export function isCompanionAt(at: string[]): boolean {
  return at.at(-2) === "sheets";
}

/** `data` is as Python is to get it, with the latest of what it refers to. */
export function characterIn(data: unknown, at: string[]): Character | undefined {
  if (!isCompanionAt(at)) return valueAt(data, at) as Character | undefined;
  const [holder, kind] = [valueAt(data, at.slice(0, -2)) as object, at.at(-1) as string];
  const held = valueAt(holder, [LATEST, "sheets", kind]) ?? valueAt(holder, ["sheets", kind]);
  if (!held) return undefined;
  const known = companions.get(holder) ?? {};
  const campaign = valueAt(holder, [LATEST, "campaign"]);
  known[kind] ??= {
    ...asStandalone(held as Held, kind, holder),
    ...(campaign ? { [LATEST]: { campaign } } : {}),
  } as Character;
  companions.set(holder, known);
  return known[kind];
}

export function withCharacterIn(data: unknown, at: string[], character: Character): unknown {
  return withValueAt(data, at, isCompanionAt(at) ? inHeldForm(character) : character);
}
