/**
 * Tags and the bin. A change to them is an entry of the history. It commutes with every edit, so it
 * need not wait for Python, and it works on a record that can't be opened. Only where storage
 * refuses it does it become a job, which keeps its place until there is room.
 */

import { MAX_TAGS } from "../generated/limits";
import { countText } from "../ui/wording";
import { announce } from "./changes";
import { writeTransaction } from "./database/connection";
import { send } from "./database/layout";
import { hasOverflow } from "./database/overflow";
import { readVersion, wholeCard, writeHistories, writeVersion } from "./database/records";
import { withChange } from "./history/change";
import { type Filing, filingOf, type Version } from "./history/version";
import { newId } from "./ids";
import { nounOf, parseKey } from "./kinds";
import { store } from "./store";

export function setBinned(keys: string[], binned: boolean): Promise<void> {
  const label = (whom: string) =>
    binned ? `Moved ${whom} to the bin` : `Took ${whom} out of the bin`;
  return refile(keys, label, (filing) => ({
    ...filing,
    binned: binned ? (filing.binned ?? Date.now()) : undefined,
  }));
}

export function setTag(keys: string[], tag: string, on: boolean): Promise<void> {
  const label = (whom: string) => (on ? `Tagged ${whom} “${tag}”` : `Took “${tag}” off ${whom}`);
  return refile(keys, label, ({ tags = [], binned }) => ({
    tags: on ? [...new Set([...tags, tag])].slice(-MAX_TAGS) : tags.filter((each) => each !== tag),
    binned,
  }));
}

type Refiling = (filing: Filing) => Filing;

async function refile(keys: string[], label: (whom: string) => string, change: Refiling) {
  // A tag, or its Undo, may be waiting for room, and comes first.
  if (hasOverflow(keys)) await store.settled();
  const isUnsaved = store.unsaved.peek().some(({ key }) => keys.includes(key));
  const said = label(whom(keys));
  if (isUnsaved) await refileInTurn(keys, said, change);
  else await refileInStorage(keys, said, change).catch(() => refileInTurn(keys, said, change));
}

async function refileInTurn(keys: string[], label: string, change: Refiling): Promise<void> {
  const documents = await Promise.all(keys.map((key) => store.open(key)));
  await store.sync(keys);
  const filings = documents
    .filter(({ data }) => data.peek() !== undefined)
    .map(({ key, version }) => [key, filingOf(change(version.peek().filing))]);
  if (filings.length) await store.write(label, {}, undefined, Object.fromEntries(filings));
}

async function refileInStorage(keys: string[], label: string, change: Refiling): Promise<void> {
  await writeTransaction(async (tx) => {
    const [cards, stored] = await Promise.all([
      Promise.all(keys.map((key) => tx.objectStore("cards").get(key))),
      Promise.all(keys.map((key) => readVersion(tx, key).catch(() => undefined))),
    ]);
    const before = new Map<string, Version>();
    const filings: Record<string, Filing> = {};
    for (const [index, key] of keys.entries()) {
      if (cards[index] === undefined) continue;
      const [card, version] = [wholeCard(key, cards[index]), stored[index]?.version];
      filings[key] = filingOf(change(filingOf(card)));
      if (version) before.set(key, version);
      // A record that is damaged, or a newer release's, is left untouched. Only its card changes.
      else send(tx.objectStore("cards").put({ ...card, ...change(filingOf(card)) }, key));
    }
    const after = withChange(before, { label, filings }, newId(), Date.now());
    const histories = keys.flatMap((key, index) => {
      const [old, version] = [before.get(key), after.get(key)];
      if (!old || !version || version === old) return [];
      const { gameTitle, accent } = cards[index] ?? {};
      writeVersion(tx, key, version, { gameTitle, accent });
      return { key, before: old.history, after: version.history };
    });
    await writeHistories(tx, histories);
  });
  announce(keys);
}

function whom(keys: string[]): string {
  const nouns = new Set(keys.map((key) => nounOf(parseKey(key).kind)));
  const [noun = "item"] = nouns.size === 1 ? nouns : [];
  return keys.length === 1 ? `this ${noun}` : countText(keys.length, noun);
}
