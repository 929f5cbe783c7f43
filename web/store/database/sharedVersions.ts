/** The versions of each document that have left or arrived. Two copies are merged against one. */

import { dequal } from "dequal/lite";
import type { Copy } from "../../generated/protocol";
import { keyOfCopy } from "../kinds";
import { readTransaction, writeTransaction } from "./connection";
import { type AnyTransaction, send, type Transaction } from "./layout";
import { packGames, unpackGames } from "./records";

const MAX_SHARED = 8;
const MAX_PAIRED = 2;

/** A paired device sends a version with every tap. Kept apart, these push out none of a link's. */
function placeOf(key: string, paired: boolean): string {
  return paired ? `paired ${key}` : key;
}

/** For each of these documents, the newest last. */
export function sharedVersionsOf(keys: string[]): Promise<Copy[][]> {
  const both = async (tx: AnyTransaction, key: string) =>
    (await Promise.all([readShared(tx, key), readShared(tx, placeOf(key, true))])).flat();
  return readTransaction((tx) => Promise.all(keys.map((key) => both(tx, key))));
}

export async function lastPairedVersion(tx: AnyTransaction, key: string) {
  return (await readShared(tx, placeOf(key, true))).at(-1);
}

export function rememberShared(copies: Copy[], paired = false): Promise<void> {
  return writeTransaction((tx) => writeShared(tx, copies, paired));
}

/** A copy with no lineage is nobody's ancestor, and is left out. */
export async function writeShared(tx: Transaction, copies: Copy[], paired = false): Promise<void> {
  const byPlace = new Map<string, Copy[]>();
  for (const copy of copies.filter(({ lineage }) => lineage)) {
    const place = placeOf(keyOfCopy(copy), paired);
    byPlace.set(place, [...(byPlace.get(place) ?? []), copy]);
  }
  const writes = [...byPlace].map(async ([place, added]) => {
    const isReplaced = (old: Copy) => added.some(({ lineage }) => dequal(lineage, old.lineage));
    const others = (await readShared(tx, place)).filter((old) => !isReplaced(old));
    const kept = [...others, ...added].slice(paired ? -MAX_PAIRED : -MAX_SHARED);
    send(tx.objectStore("sharedVersions").put(packGames(tx, kept), place));
  });
  await Promise.all(writes);
}

export function deleteShared(tx: Transaction, key: string): void {
  for (const place of [key, placeOf(key, true)])
    send(tx.objectStore("sharedVersions").delete(place));
}

async function readShared(tx: AnyTransaction, place: string): Promise<Copy[]> {
  const record = await tx.objectStore("sharedVersions").get(place);
  return record ? (await unpackGames(tx, [record])).flat() : [];
}
