/**
 * What a field shows while it is typed in. It saves after a pause, and keeps showing what was typed,
 * since the saved text may be tidied: "Max Health" is saved as `max_health`. If the saved text changes
 * under what is being typed, the two are merged.
 */

import { signal } from "@preact/signals";

type Texts = Record<"base" | "mine" | "theirs", string>;

export class FieldText {
  /** Undefined while the field shows what is saved. */
  readonly typed = signal<string | undefined>(undefined);
  private unsaved?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private saving = 0;
  private focused = false;
  /** The source as this field's last save left it. */
  private ownSource: unknown;
  /** The saved text as it was last laid out, and the source that it was read from. */
  private laidOut?: { text: string; source: unknown };
  /** The saved text that the unsaved one was typed over. Unknown just after the field's own save. */
  private over?: string;

  constructor(
    /** Resolves to whether the text was accepted. */
    private readonly save: (text: string, over?: string) => Promise<boolean>,
    private readonly currentSource: () => unknown,
    private readonly merge: (texts: Texts) => Promise<string>,
    private readonly pauseMs: number,
  ) {
    this.ownSource = currentSource();
  }

  /** With `hold`, the text is saved only when the field is left or Enter is pressed. */
  type(text: string, hold = false): void {
    clearTimeout(this.timer);
    if (this.unsaved === undefined) this.over = this.savedText;
    this.typed.value = this.unsaved = text;
    if (!hold) this.timer = setTimeout(() => this.flush(), this.pauseMs);
  }

  async flush(): Promise<void> {
    clearTimeout(this.timer);
    const [text, over] = [this.unsaved, this.over];
    if (text === undefined) return;
    this.unsaved = undefined;
    this.saving += 1;
    const accepted = await this.save(text, over);
    this.saving -= 1;
    this.ownSource = this.currentSource();
    if (!accepted) this.over ??= over;
    if (!accepted && this.typed.peek() === text) this.unsaved ??= text;
    await this.mergeWithSaved();
  }

  focus(): void {
    this.focused = true;
  }

  blur(): void {
    this.focused = false;
    if (this.isBusy) this.flush();
    else this.typed.value = undefined;
  }

  /** Call it when the form has been laid out again. Undo or another tab may have changed the field. */
  refresh(saved?: string): void {
    if (saved !== undefined) this.laidOut = { text: saved, source: this.currentSource() };
    this.mergeWithSaved();
    const isOwnChange = this.ownSource === this.currentSource();
    if (!this.isBusy && !(this.focused && isOwnChange)) this.typed.value = undefined;
  }

  private async mergeWithSaved(): Promise<void> {
    const [base, mine, theirs] = [this.over, this.unsaved, this.savedText];
    if (base === undefined || mine === undefined || theirs === undefined || base === theirs) return;
    const merged = await this.merge({ base, mine, theirs });
    // More was typed meanwhile. Its save will be refused, and the merge is then tried again.
    if (this.unsaved !== mine) return;
    this.over = theirs;
    this.typed.value = this.unsaved = merged;
    await this.flush();
  }

  private get savedText(): string | undefined {
    const isCurrent = !this.saving && this.laidOut?.source === this.currentSource();
    return isCurrent ? this.laidOut?.text : undefined;
  }

  /** It holds text that is not saved yet. */
  get isBusy(): boolean {
    return this.unsaved !== undefined || this.saving > 0;
  }
}
