/**
 * Documents that refer to other documents, as a character does to its campaign.
 *
 * A character holds the version that it was last fitted to, which is what its link or file carries.
 * The document that it refers to remembers its former versions. A character that holds one of those
 * is given the latest whenever Python is asked, and `pyrules/bridge/references.py` carries it over.
 * So it follows every change to that document without being written. A character that holds a
 * version which this library never had keeps it, until the player chooses otherwise.
 */

import { dequal } from "dequal/lite";
import { hashOf } from "../engine/games";
import { MAX_FORMER_VERSIONS } from "../generated/limits";
import { documentKey, type Kind } from "./kinds";
import { heldSheets, keyOfHeld, laterSheets } from "./otherSheets";

type Fields = Record<string, unknown>;

/** What a character needs to know of the document that it refers to. */
export interface Referent {
  data?: unknown;
  /** The fingerprints of its former versions, the oldest first. */
  former?: string[];
  lineage?: Record<string, number>;
}

export type LookUp = (key: string) => Referent | undefined;

/** The key under which a character holds each kind of document, and the parts that it plays by. */
const REFERENCES: { at: string; kind: Kind; parts: string[] }[] = [
  { at: "campaign", kind: "campaign", parts: ["rulings", "house_rules"] },
];

export const LATEST = "$latest";
const FINGERPRINT_LENGTH = 12;
const NO_FIELDS: Fields = {};

const partHashes = new WeakMap<object, string>();
/** Cached by character, since a view is redrawn whenever its character is a new object. */
const supplied = new WeakMap<object, Fields>();

/** The keys of the documents that `data` refers to. */
export function referentKeys(data: unknown): string[] {
  const keys = new Set<string>();
  withEachCharacter(data, (character) => {
    for (const { at, kind } of REFERENCES) {
      const { id } = fieldsOf(character[at]);
      if (typeof id === "string") keys.add(documentKey(kind, id));
    }
    for (const held of heldSheets(character)) keys.add(keyOfHeld(held));
    return character;
  });
  return [...keys];
}

/** `data` as Python is to get it: each character that is behind has the latest versions beside it. */
export function withLatest<Data>(data: Data, lookUp: LookUp): Data {
  return withEachCharacter(data, (character) => {
    const latest: Fields = {};
    for (const { at, kind, parts } of REFERENCES) {
      const held = fieldsOf(character[at]);
      const referent = lookUp(documentKey(kind, String(held.id)));
      if (referent && isBehind(character, held, referent, parts)) latest[at] = referent.data;
    }
    const sheets = laterSheets(character, lookUp);
    if (sheets) latest.sheets = sheets;
    if (!Object.keys(latest).length) return character;
    const known = fieldsOf(supplied.get(character)?.[LATEST]);
    if (REFERENCES.some(({ at }) => known[at] !== latest[at]) || !dequal(known.sheets, sheets)) {
      supplied.set(character, { ...character, [LATEST]: latest });
    }
    return supplied.get(character) as Fields;
  }) as Data;
}

/** A character as it is stored. It is the same object if it was not behind. */
export function withoutLatest<Character extends object>(character: Character): Character {
  if (!(LATEST in character)) return character;
  const { [LATEST]: _, ...stored } = character;
  return stored as Character;
}

/** The former versions of a document once its data is replaced. Most kinds keep none. */
export function formerVersions({ data, former }: Referent): string[] | undefined {
  const fields = fieldsOf(data);
  const reference = REFERENCES.find(({ kind }) => kind === fields.kind);
  if (!reference) return former;
  return mergeFormer(former, [fingerprint(fields, fields.game_file, reference.parts)]);
}

export function mergeFormer(older: string[] = [], newer: string[] = []): string[] | undefined {
  const all = [...older.filter((each) => !newer.includes(each)), ...newer];
  return all.length ? all.slice(-MAX_FORMER_VERSIONS) : undefined;
}

/** Whether a character holds an unpinned version of `referent` that this library never had. */
export function isUnknownVersion(data: unknown, referent: Referent): boolean {
  const [character, latest] = [fieldsOf(data), fieldsOf(referent.data)];
  const reference = REFERENCES.find(({ kind }) => kind === latest.kind);
  if (!reference) return false;
  const held = fieldsOf(character[reference.at]);
  const own = fingerprint(held, character.game_file, reference.parts);
  return !held.pinned && !formerVersions(referent)?.includes(own);
}

function isBehind(character: Fields, held: Fields, referent: Referent, parts: string[]): boolean {
  const latest = fieldsOf(referent.data);
  if (held.pinned || !referent.data) return false;
  const own = fingerprint(held, character.game_file, parts);
  if (own === fingerprint(latest, latest.game_file, parts)) return held.name !== latest.name;
  return Boolean(referent.former?.includes(own));
}

/** A version includes that of its game, which a character holds beside it. */
function fingerprint(version: Fields, game: unknown, parts: string[]): string {
  const all = [...parts.map((part) => version[part]), game];
  return hashOf(all.map((part) => partHash(fieldsOf(part)))).slice(0, FINGERPRINT_LENGTH);
}

/** The order of keys doesn't count, since a file, a merge or an undo may change it. */
function partHash(part: Fields): string {
  const hash = partHashes.get(part) ?? hashOf(withSortedKeys(part));
  partHashes.set(part, hash);
  return hash;
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys((value as Fields)[key])]));
}

/**
 * Changes the character that `data` is, or the creatures of the GM's screen that it is. A copy from
 * a player's link is left as that player has it.
 */
function withEachCharacter(data: unknown, change: (character: Fields) => Fields): unknown {
  const fields = fieldsOf(data);
  if (!fields.members) return fields.game ? change(fields) : data;
  const changed = Object.entries(fieldsOf(fields.members)).flatMap(([id, each]) => {
    const member = fieldsOf(each);
    if (member.source !== "creature") return [];
    const character = change(fieldsOf(member.character));
    return character === member.character ? [] : [[id, { ...member, character }]];
  });
  if (!changed.length) return data;
  return { ...fields, members: { ...fields.members, ...Object.fromEntries(changed) } };
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : NO_FIELDS;
}
