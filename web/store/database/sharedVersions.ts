/** The versions of each document that have left or arrived. Two copies are merged against one. */

import { dequal } from "dequal/lite";
import type { Copy } from "../../generated/protocol";
import { keyOfCopy } from "../kinds";
import { readTransaction, writeTransaction } from "./connection";
import { type AnyTransaction, send, type Transaction } from "./layout";
import { packGames, unpackGames } from "./records";

const MAX_SHARED = 8;

/** For each of these documents, the newest last. */
export function sharedVersionsOf(keys: string[]): Promise<Copy[][]> {
  return readTransaction((tx) => Promise.all(keys.map((key) => readShared(tx, key))));
}

export function rememberShared(copies: Copy[]): Promise<void> {
  return writeTransaction((tx) => writeShared(tx, copies));
}

/** A copy with no lineage is nobody's ancestor, and is left out. */
export async function writeShared(tx: Transaction, copies: Copy[]): Promise<void> {
  const byKey = new Map<string, Copy[]>();
  for (const copy of copies.filter(({ lineage }) => lineage)) {
    byKey.set(keyOfCopy(copy), [...(byKey.get(keyOfCopy(copy)) ?? []), copy]);
  }
  const writes = [...byKey].map(async ([key, added]) => {
    const isReplaced = (old: Copy) => added.some(({ lineage }) => dequal(lineage, old.lineage));
    const others = (await readShared(tx, key)).filter((old) => !isReplaced(old));
    const kept = [...others, ...added].slice(-MAX_SHARED);
    send(tx.objectStore("sharedVersions").put(packGames(tx, kept), key));
  });
  await Promise.all(writes);
}

async function readShared(tx: AnyTransaction, key: string): Promise<Copy[]> {
  const record = await tx.objectStore("sharedVersions").get(key);
  return record ? (await unpackGames(tx, [record])).flat() : [];
}
