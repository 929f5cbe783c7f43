/**
 * What a field shows while it is typed in. It saves after a pause, and keeps showing what was typed,
 * since the saved text may be tidied: "Max Health" is saved as `max_health`.
 */

import { signal } from "@preact/signals";

export const SAVE_AFTER_MS = 400;

export class FieldText {
  /** Undefined while the field shows what is saved. */
  readonly typed = signal<string | undefined>(undefined);
  private unsaved?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private saving = 0;
  private focused = false;
  /** The source as this field's last save left it. */
  private ownSource: unknown;

  constructor(
    /** Resolves to whether the text was accepted. */
    private readonly save: (text: string) => Promise<boolean>,
    private readonly currentSource: () => unknown,
  ) {
    this.ownSource = currentSource();
  }

  /** With `hold`, the text is saved only when the field is left or Enter is pressed. */
  type(text: string, hold = false): void {
    clearTimeout(this.timer);
    this.typed.value = this.unsaved = text;
    if (!hold) this.timer = setTimeout(() => this.flush(), SAVE_AFTER_MS);
  }

  async flush(): Promise<void> {
    clearTimeout(this.timer);
    const text = this.unsaved;
    if (text === undefined) return;
    this.unsaved = undefined;
    this.saving += 1;
    const accepted = await this.save(text);
    this.saving -= 1;
    this.ownSource = this.currentSource();
    if (!accepted && this.typed.peek() === text) this.unsaved ??= text;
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
  refresh(): void {
    const isOwnChange = this.ownSource === this.currentSource();
    if (!this.isBusy && !(this.focused && isOwnChange)) this.typed.value = undefined;
  }

  private get isBusy(): boolean {
    return this.unsaved !== undefined || this.saving > 0;
  }
}
