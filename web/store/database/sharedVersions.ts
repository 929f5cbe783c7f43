/** The versions of each document that have left or arrived. Two copies are merged against one. */

import { dequal } from "dequal/lite";
import type { Copy } from "../../generated/protocol";
import { keyOfCopy } from "../kinds";
import { readTransaction, writeTransaction } from "./connection";
import { type AnyTransaction, send, type Transaction } from "./layout";
import { packGames, unpackGames } from "./records";

/**
 * Paired devices exchange a version with every tap. Kept apart, these push out none of a link's.
 * `taken` are the last from a paired device, and `recent` also has those that were sent to one.
 */
const SHELVES = {
  linked: { prefix: "", size: 8 },
  taken: { prefix: "paired ", size: 2 },
  recent: { prefix: "recent ", size: 16 },
};

export type Shelf = keyof typeof SHELVES;

/** For each of these documents, the newest last. */
export function sharedVersionsOf(
  keys: string[],
  shelves: Shelf[] = ["linked", "taken"],
): Promise<Copy[][]> {
  const all = async (tx: AnyTransaction, key: string) =>
    (await Promise.all(shelves.map((shelf) => readShared(tx, key, shelf)))).flat();
  return readTransaction((tx) => Promise.all(keys.map((key) => all(tx, key))));
}

export async function lastPairedVersion(tx: AnyTransaction, key: string) {
  return (await readShared(tx, key, "taken")).at(-1);
}

export function rememberShared(copies: Copy[], shelf?: Shelf): Promise<void> {
  return writeTransaction((tx) => writeShared(tx, copies, shelf));
}

/** Stores these versions as bases for later merges. One with no lineage can't be a base. */
export async function writeShared(tx: Transaction, copies: Copy[], shelf: Shelf = "linked") {
  const { prefix, size } = SHELVES[shelf];
  const byKey = new Map<string, Copy[]>();
  for (const copy of copies.filter(({ lineage }) => lineage)) {
    byKey.set(keyOfCopy(copy), [...(byKey.get(keyOfCopy(copy)) ?? []), copy]);
  }
  const writes = [...byKey].map(async ([key, added]) => {
    const isReplaced = (old: Copy) => added.some(({ lineage }) => dequal(lineage, old.lineage));
    const before = await readShared(tx, key, shelf);
    const kept = [...before.filter((old) => !isReplaced(old)), ...added].slice(-size);
    if (!dequal(kept, before))
      send(tx.objectStore("sharedVersions").put(packGames(tx, kept), prefix + key));
  });
  await Promise.all(writes);
}

export function deleteShared(tx: Transaction, key: string): void {
  for (const { prefix } of Object.values(SHELVES))
    send(tx.objectStore("sharedVersions").delete(prefix + key));
}

async function readShared(tx: AnyTransaction, key: string, shelf: Shelf): Promise<Copy[]> {
  const record = await tx.objectStore("sharedVersions").get(SHELVES[shelf].prefix + key);
  return record ? (await unpackGames(tx, [record])).flat() : [];
}
