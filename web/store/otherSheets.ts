/**
 * The sheets that a character refers to, such as its crew. Each is a document of its own, and the
 * character holds a copy with that document's id and lineage: see `pyrules/sheet/references.py`.
 * The copy follows the library's version for as long as that descends from it.
 */

import { dequal } from "dequal/lite";
import type { Copy } from "../generated/protocol";
import { documentKey } from "./kinds";

type Fields = Record<string, unknown>;
type Lineage = Record<string, number>;

export interface Held extends Fields {
  id?: string;
  lineage?: Lineage;
  sheets?: Record<string, Held>;
}

export interface Kept {
  data?: unknown;
  lineage?: Lineage;
}

type LookUp = (key: string) => Kept | undefined;

const RULES = ["format", "game", "game_file", "campaign", "rulings", "confirmed"];
/** `pyrules/sheet/references.py` has the same list. */
const NOT_HELD = [...RULES, "portrait", "last_roll", "saved"];
/** Keys that are not copied back to the library, since a held copy may just be behind in them. */
export const NOT_WRITTEN_BACK = [...NOT_HELD, "lineage", "sheets"];

/** Every sheet that a character holds and that has an id, those that they hold included. */
export function heldSheets(character: unknown): (Held & { id: string })[] {
  const held = Object.values((character as Held | undefined)?.sheets ?? {});
  return held.flatMap((each) => [
    ...(each?.id ? [each as Held & { id: string }] : []),
    ...heldSheets(each),
  ]);
}

export function keyOfHeld({ id = "" }: Held): string {
  return documentKey("character", id);
}

/** Whether the library's version has all the changes that the copy has. */
export function follows(held: Held, kept: Kept | undefined): boolean {
  const counts = Object.entries(held.lineage ?? {});
  return Boolean(kept?.data) && counts.every(([author, n]) => n <= (kept?.lineage?.[author] ?? 0));
}

/** By kind, the latest version of each sheet that the character holds an earlier one of. */
export function laterSheets(holder: Held, lookUp: LookUp, seen = [holder.id]): Fields | undefined {
  const later = Object.entries(holder.sheets ?? {}).flatMap(([kind, held]) => {
    const kept = held?.id && !seen.includes(held.id) ? lookUp(keyOfHeld(held)) : undefined;
    if (!kept || !follows(held, kept)) return [];
    const latest: Held = { ...(kept.data as Held), id: held.id, lineage: kept.lineage };
    const inner = laterSheets(latest, lookUp, [...seen, held.id]);
    if (inner) latest.sheets = { ...latest.sheets, ...heldForms(inner) };
    const isSame = dequal(held.lineage, kept.lineage) && dequal(held.sheets, latest.sheets);
    return isSame ? [] : [[kind, latest]];
  });
  return later.length ? Object.fromEntries(later) : undefined;
}

/** A held sheet as a document, with what it lacks taken from `own` or else from its holder. */
export function asCopy(held: Held, holder: object, own?: unknown): Copy {
  const rest = own ? only(own, NOT_HELD) : only(holder, RULES);
  const data = { ...without(held, ["lineage"]), ...rest };
  return { kind: "character", id: held.id, data, lineage: held.lineage };
}

/** A held sheet as Python can open it alone: by its holder's rules. */
export function asStandalone(held: Held, kind: string, holder: object): Fields {
  return { sheet_kind: kind, ...without(held, RULES), ...only(holder, RULES) };
}

/** The reverse of `asStandalone`. The sheet keeps its last roll, so that can be followed up. */
export function inHeldForm(character: object): Held {
  return { ...without(character, NOT_HELD), ...only(character, ["last_roll"]) };
}

export function isChanged(before: unknown, after: Held): boolean {
  return !dequal(without(before, NOT_WRITTEN_BACK), without(after, NOT_WRITTEN_BACK));
}

function heldForms(sheets: Fields): Record<string, Held> {
  return Object.fromEntries(Object.entries(sheets).map(([k, it]) => [k, without(it, NOT_HELD)]));
}

function only(data: unknown, keys: string[]): Fields {
  return Object.fromEntries(Object.entries(data as Fields).filter(([key]) => keys.includes(key)));
}

function without(data: unknown, keys: string[]): Fields {
  return Object.fromEntries(Object.entries(data as Fields).filter(([key]) => !keys.includes(key)));
}
