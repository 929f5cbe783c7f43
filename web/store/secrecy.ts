/**
 * Roll in secret is set on one document, and also holds for those listed here. The lists are stored,
 * so that they hold in every tab, and before a relay has answered.
 */

import { dequal } from "dequal/lite";
import type { OpenDocument } from "./queue/openDocument";
import { StoredSetting } from "./setting";

/** Keys of documents, by the id of what makes them secret. */
type Lists = Record<string, string[]>;

export class SecretDocuments {
  private readonly stored: StoredSetting<Lists>;

  constructor(name: string) {
    this.stored = new StoredSetting(name);
  }

  has(key: string): boolean {
    return Object.values(this.stored.current.value ?? {}).some((keys) => keys.includes(key));
  }

  listedBy(id: string): string[] {
    return this.stored.read()?.[id] ?? [];
  }

  list(id: string, keys: string[]): void {
    if (!dequal(keys, this.listedBy(id))) this.write({ ...this.stored.read(), [id]: keys });
  }

  keepOnly(stays: (id: string) => boolean): void {
    const lists = Object.entries(this.stored.read() ?? {});
    if (lists.length) this.write(Object.fromEntries(lists.filter(([id]) => stays(id))));
  }

  private write(lists: Lists): void {
    const filled = Object.entries(lists).filter(([, keys]) => keys.length);
    this.stored.set(filled.length ? Object.fromEntries(filled) : undefined);
  }
}

/** By paired device. */
export const secretElsewhere = new SecretDocuments("pyrules-pairing-secret");
/** By GM's screen: its members from the library, which can also roll on their own pages. */
export const secretMembers = new SecretDocuments("pyrules-secret-members");

export function isListedAsSecret(key: string): boolean {
  return secretElsewhere.has(key) || secretMembers.has(key);
}

/** A follow-up shows the dice of the roll that it follows, so it is as secret as that was. */
export function followsSecret(action: unknown, document: OpenDocument): boolean {
  const isFollowUp = (action as { do?: string } | undefined)?.do === "follow";
  return isFollowUp && Boolean(document.history.peek().done.at(-1)?.secret);
}
