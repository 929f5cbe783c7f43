/** The documents that a page can open, and the ways in which it can change them. */

import type { Way } from "../../engine/patches";
import type { Copy, Operations } from "../../generated/protocol";
import type { Filing } from "../history/version";
import { newId } from "../ids";
import { keyOfCopy } from "../kinds";
import type { OpenDocument } from "./openDocument";
import { JobQueue } from "./queue";
import { entryMeant } from "./replay";
import type { ChangeOp, TypedText } from "./task";

type Request<Op extends ChangeOp> = Omit<Operations[Op]["request"], "documents" | "seed">;

export class DocumentStore extends JobQueue {
  private readonly tab = newId();

  /** One object for each document. Rejects if its record can't be read. */
  open<Data>(key: string): Promise<OpenDocument<Data>> {
    return this.documents.open(key) as Promise<OpenDocument<Data>>;
  }

  /** A document that enters the library with its first change. */
  openProvisional<Data>(key: string, data: Data, from?: Partial<Copy>): OpenDocument<Data> {
    return this.documents.openProvisional(key, data, from) as OpenDocument<Data>;
  }

  /** Those of these documents that this tab has open, or all that it has. */
  allHeld(keys?: string[]): OpenDocument[] {
    return this.documents.allHeld(keys);
  }

  /** Has Python change the documents, as they are when its turn comes. */
  change<Op extends ChangeOp>(op: Op, request: Request<Op>, keys: string[], received?: Copy[]) {
    const task = { do: "change", op, request, received } as const;
    return this.enqueue(task, keys) as Promise<Operations[Op]["reply"]>;
  }

  /** A change whose action renames the first document. It is merged with a name not yet shown. */
  rename<Op extends ChangeOp>(op: Op, request: Request<Op>, keys: string[], over: string) {
    const task = { do: "change", op, request, over } as const;
    return this.enqueue(task, keys) as Promise<Operations[Op]["reply"]>;
  }

  /**
   * Gives documents new data, or new tags and places in the bin, and resolves with the id of the
   * entry. `received` are the copies that the player has now dealt with.
   */
  write(
    label: string,
    documents: Record<string, unknown>,
    received?: Copy[],
    filings?: Record<string, Filing>,
  ): Promise<string> {
    const keys = [...Object.keys({ ...documents, ...filings }), ...(received ?? []).map(keyOfCopy)];
    const task = { do: "write", label, documents, received, filings } as const;
    return this.enqueue(task, keys) as Promise<string>;
  }

  /** Saves texts as they are typed. A run of these in one `field` is one entry of the history. */
  async type(label: string, key: string, texts: TypedText[], field: string): Promise<void> {
    await this.enqueue({ do: "type", label, texts, typing: this.typingIn(field) }, [key]);
  }

  /** The id of a field in this tab, so that another tab's typing never joins its history entry. */
  typingIn(field: string): string {
    return `${this.tab} ${field}`;
  }

  /**
   * Undoes the change that is the latest in this tab now, even if other tabs add more before it
   * runs.
   */
  undo(key: string, at: string[] = []): Promise<void> {
    return this.replayNext("undo", key, at);
  }

  redo(key: string, at: string[] = []): Promise<void> {
    return this.replayNext("redo", key, at);
  }

  /** Undoes one entry of a document's history, even if later ones changed other values. */
  async undoEntry(key: string, entry: string): Promise<void> {
    await this.enqueue({ do: "undo", entry }, [key]);
  }

  private async replayNext(way: Way, key: string, at: string[]): Promise<void> {
    const { history, pending } = this.allHeld([key])[0] ?? (await this.open(key));
    const entry = entryMeant(way, key, at, history.peek(), pending.peek());
    if (entry) await this.enqueue({ do: way, entry }, [key]);
  }
}
