/** The documents that this tab has open: one object for each, for as long as anything uses it. */

import type { ReadonlySignal } from "@preact/signals";
import type { Copy } from "../../generated/protocol";
import { firstVersion } from "../history/version";
import { referentKeys } from "../references";
import { OpenDocument, type Stored } from "./openDocument";
import type { Job } from "./task";

export class OpenDocuments {
  private readonly opened = new Map<string, WeakRef<OpenDocument>>();

  constructor(
    private readonly load: (key: string) => Promise<Stored | undefined>,
    private readonly jobs: ReadonlySignal<Job[]>,
  ) {}

  async open(key: string): Promise<OpenDocument> {
    const document = await this.openAlone(key);
    await this.openReferents(document);
    return document;
  }

  /** Opens what a document now refers to. A provisional one is shown as it came, without them. */
  async openReferents({ data, provisional, referents }: OpenDocument): Promise<void> {
    const keys = provisional.peek() ? [] : referentKeys(data.peek());
    const known = referents.peek();
    const isKnown = (key: string) => known.has(key) && known.get(key) === this.held(key);
    if (keys.every(isKnown)) return;
    // If one is damaged, the document goes on with the version that it holds.
    const opened = await Promise.all(keys.map((key) => this.openAlone(key).catch(() => [])));
    referents.value = new Map([
      ...known,
      ...opened.flat().map((each) => [each.key, each] as const),
    ]);
  }

  /** The open documents that refer to any of these. */
  referringTo(documents: Set<OpenDocument>): OpenDocument[] {
    return this.allHeld().filter(({ referents }) =>
      [...referents.peek().values()].some((each) => documents.has(each)),
    );
  }

  openProvisional(key: string, data: unknown, from?: Partial<Copy>): OpenDocument {
    const document = this.register(key, { version: firstVersion(data, from) });
    document.provisional.value = true;
    return document;
  }

  allHeld(keys = [...this.opened.keys()]): OpenDocument[] {
    return keys.flatMap((key) => this.held(key) ?? []);
  }

  private async openAlone(key: string): Promise<OpenDocument> {
    const isOpen = () => this.held(key) && !this.held(key)?.provisional.peek();
    const loaded = isOpen() ? undefined : await this.load(key);
    // What another tab has stored meanwhile takes the place of an untouched provisional document.
    const held = isOpen() || !loaded ? this.held(key) : undefined;
    return held ?? this.register(key, loaded ?? { version: firstVersion() });
  }

  private held(key: string): OpenDocument | undefined {
    const document = this.opened.get(key)?.deref();
    if (!document) this.opened.delete(key);
    return document;
  }

  private register(key: string, stored: Stored): OpenDocument {
    const document = new OpenDocument(key, stored, this.jobs);
    this.opened.set(key, new WeakRef(document));
    return document;
  }
}
