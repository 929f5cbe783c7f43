/** Saves what characters have followed, for when they are to go on without what they refer to. */

import { store } from "./store";

/** It needs Python only if one of these documents is behind. */
export async function catchUp(keys: string[]): Promise<void> {
  await store.settled();
  // A damaged record can't follow anything.
  const documents = await Promise.all(keys.map((key) => store.open(key).catch(() => undefined)));
  const behind = documents.flatMap((each) =>
    each && each.supplied.peek() !== each.data.peek() ? each.key : [],
  );
  if (behind.length) await store.change("references.catch_up", {}, behind);
}
