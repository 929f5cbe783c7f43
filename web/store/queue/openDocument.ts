/** A document that this tab has open. Only the store changes it. */

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Copy } from "../../generated/protocol";
import type { Version } from "../history/version";
import { type Kind, parseKey } from "../kinds";
import { withLatest } from "../references";
import { SheetViews } from "../sheets/views";
import type { Job } from "./task";

/** A version as storage holds it. One that was never stored has no revision. */
export interface Stored<Data = unknown> {
  version: Version<Data>;
  /** Random, not counted, so that a library that was wiped and refilled can't repeat one. */
  revision?: string;
}

export class OpenDocument<Data = unknown> {
  readonly kind: Kind;
  readonly id: string;
  readonly version: Signal<Version<Data>>;
  readonly data = computed(() => this.version.value.data);
  /** The documents that it refers to, by key. */
  readonly referents = signal(new Map<string, OpenDocument>());
  /** Its data as Python is to get it, with the latest of what it refers to. */
  readonly supplied: ReadonlySignal<Data | undefined> = computed(() =>
    this.supply(this.data.value),
  );
  readonly history = computed(() => this.version.value.history);
  /** Taken, and not yet done. */
  readonly pending: ReadonlySignal<Job[]>;
  /** An untouched blank, sample or copy: it enters the library with its first change. */
  readonly provisional = signal(false);
  /** Kept apart from `version`, so that another tab's change shows while jobs wait for Python. */
  readonly binned = signal(false);
  /** What it last held, once another tab has deleted it for good. */
  readonly erased = signal<Data | undefined>(undefined);
  /** Why nothing can be done to it. Its waiting jobs stay in storage. */
  readonly fault = signal<Error | undefined>(undefined);
  /** Why jobs failed, where whoever queued them was no longer waiting for the reply. */
  readonly refusals = signal<string[]>([]);
  readonly sheets = new Map<string, SheetViews>();

  constructor(
    readonly key: string,
    public stored: Stored<Data>,
    jobs: ReadonlySignal<Job[]>,
  ) {
    ({ kind: this.kind, id: this.id } = parseKey(key));
    this.version = signal(stored.version);
    computed(() => Boolean(this.version.value.filing.binned)).subscribe((binned) => {
      this.binned.value = binned;
    });
    let last: Job[] = [];
    this.pending = computed(() => {
      const own = jobs.value.filter(({ keys }) => keys.includes(key));
      // Another document's job redraws nothing here.
      if (own.length || last.length) last = own;
      return last;
    });
  }

  /** Like `supplied`, for another version of its data. */
  supply<Other>(data: Other): Other {
    return withLatest(data, (key) => this.referents.value.get(key)?.version.value);
  }

  /** Whether it has changes that storage lacks. */
  isAhead(): boolean {
    const { version, revision } = this.stored;
    return version !== this.version.peek() || (!revision && version.data !== undefined);
  }

  /** Drops what is unsaved, and becomes what storage has. */
  resetTo(stored: Stored<Data>): void {
    const last = this.stored.version.data;
    this.stored = stored;
    this.version.value = stored.version;
    this.erased.value = stored.version.data ? undefined : (last ?? this.erased.peek());
  }

  copy(): Copy {
    const { data, lineage, changed } = this.version.value;
    const dated = { lineage, changed: new Date(changed).toISOString() };
    return { kind: this.kind, id: this.id, data: data as Copy["data"], ...dated };
  }

  /** The views of the character at `at`: the document itself, or one that it holds. */
  viewsAt(at: string[]): SheetViews {
    const slot = JSON.stringify([this.key, ...at]);
    const views = this.sheets.get(slot) ?? new SheetViews(slot, this.supplied, at);
    this.sheets.set(slot, views);
    return views;
  }
}
