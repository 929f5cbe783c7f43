/** One open draft: its text as it is being typed, and the edits that forms make. */

import { computed, signal } from "@preact/signals";
import type { Edit } from "../../forms/host";
import type { Draft } from "../../generated/protocol";
import { type OpenDocument, store, type TypedText } from "../../store";

export type Files = Draft["files"];

/** Each save writes the whole draft, so keys typed within this time are saved together. */
const SAVE_AFTER_MS = 250;

export class DraftSession {
  /** How many of this tab's Undos and Redos are under way. */
  replays = 0;
  /** The files that were typed in, until the store has them. */
  private readonly typed = signal<Files>({});
  /** The save that is scheduled. `over` is the files as they were before the unsaved typing. */
  private waiting?: { timer: ReturnType<typeof setTimeout>; run: string; over: Files };
  private underWay?: { text: string; made: Promise<string[]> };
  private lastFiles: Files = {};

  /** The current files. The object keeps its identity for as long as the text is unchanged. */
  readonly files = computed(() => {
    const files = { ...this.draft.value.files, ...this.typed.value };
    const names = Object.keys({ ...this.lastFiles, ...files });
    if (names.some((name) => files[name] !== this.lastFiles[name])) this.lastFiles = files;
    return this.lastFiles;
  });
  readonly draft = computed(
    () => (this.document.data.value ?? this.document.erased.value) as Draft,
  );

  constructor(readonly document: OpenDocument<Draft>) {}

  /** Whether the files have text that was typed just now. */
  get isTyping(): boolean {
    return Object.keys(this.typed.peek()).length > 0;
  }

  /** Typing on one `line` is one step to undo. */
  type(file: string, text: string, line: number): void {
    const over = this.waiting?.over ?? this.files.peek();
    this.typed.value = { ...this.typed.peek(), [file]: text };
    const timer = this.waiting?.timer ?? setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.waiting = { timer, run: `${file}:${line}`, over };
  }

  async save(): Promise<void> {
    if (!this.waiting) return;
    const { timer, run, over } = this.waiting;
    clearTimeout(timer);
    this.waiting = undefined;
    const typed = this.typed.peek();
    const texts: TypedText[] = Object.entries(typed).map(([file, text]) => ({
      at: ["files", file],
      text,
      over: over[file],
    }));
    const title = titleIn(this.files.peek());
    if (title && title !== titleIn(over)) texts.push({ at: ["name"], text: title });
    await store.type("Edit the text", this.document.key, texts, run);
    if (this.typed.peek() === typed) this.typed.value = {};
  }

  /** Resolves to the key of what was made or changed. A double tap adds or removes only once. */
  edit(edit: Edit): Promise<string[]> {
    const text = JSON.stringify(edit);
    if (this.underWay?.text === text && edit.do !== "move") return this.underWay.made;
    this.save();
    const made = store.change("make.edit", { edit }, [this.document.key]).then(({ key }) => key);
    this.underWay = { text, made };
    return made.finally(() => {
      if (this.underWay?.made === made) this.underWay = undefined;
    });
  }

  /** Handing out is recorded in the draft, so that the next one gets a later version. */
  handOut(base: string) {
    this.save();
    return store
      .change("make.hand_out", { base }, [this.document.key])
      .then(({ result }) => result);
  }

  undo(): Promise<void> {
    return this.replay("undo");
  }

  redo(): Promise<void> {
    return this.replay("redo");
  }

  private async replay(way: "undo" | "redo"): Promise<void> {
    this.save();
    this.replays += 1;
    try {
      await store[way](this.document.key);
    } finally {
      this.replays -= 1;
    }
  }
}

/** Finds the title for the library's list, even in text that is not valid TOML. */
function titleIn(files: Files): string | undefined {
  const tops = Object.values(files).map((text) => text.split(/^\[/m, 1)[0]);
  return tops.join("\n").match(/^title *= *"(.{1,200}?)"/m)?.[1];
}
