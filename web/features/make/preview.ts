/** The sheet that a draft gives, and what is wrong with the draft. */

import { signal } from "@preact/signals";
import type {
  Character,
  DraftPreview,
  Findings,
  Mark,
  Opened,
  Option,
} from "../../generated/protocol";
import type { LiveSheet } from "../../store/live";
import type { Files } from "./session";

export const TYPING_PAUSE_MS = 150;
/** Python does one thing at a time, so a review waits until the next preview is unlikely. */
export const REVIEW_PAUSE_MS = 400;
/** The marks of an earlier text stay up this long, so that they don't flicker with each key. */
export const OUTDATED_MS = 1500;

/** Which character the preview shows, as the editor's requests name it. */
export interface Subject {
  sample?: string;
  seed?: string;
  character?: Character;
}

export interface PreviewState {
  /** The last sheet that worked. */
  sheet?: LiveSheet;
  /** Whether the current text fails to give a sheet. */
  broken: boolean;
  samples: Option[];
  remark?: string;
  /** Undefined until Python has checked the text. */
  marks?: Mark[];
  examples: Findings["examples"];
  error?: unknown;
}

export interface PreviewServices {
  preview(files: Files, subject: Subject): Promise<DraftPreview>;
  review(files: Files): Promise<Findings>;
  liveSheet(opened: Opened): LiveSheet;
  /** Stores the last text that gave a sheet, so that it survives a reload. */
  keepWorking(files: Files): void;
  lastWorking(): Files | undefined;
}

/** Previews each text after a pause, and then reviews it. Answers about an earlier text are dropped. */
export class Previewer {
  readonly state = signal<PreviewState>({
    broken: false,
    samples: [],
    examples: [],
  });
  readonly choice = signal<Subject>({});
  private files: Files = {};
  /** What the current sheet was made from. `played` means that it keeps the designer's edits. */
  private shown?: { files: Files; choice: Subject; played: boolean };
  private turn = 0;
  private nextStep?: ReturnType<typeof setTimeout>;
  private outdated?: ReturnType<typeof setTimeout>;

  constructor(private readonly services: PreviewServices) {}

  /** Only `typed` text waits for a pause. A form's field has waited already. */
  setFiles(files: Files, typed: boolean): void {
    this.files = files;
    this.restart(this.shown && typed ? TYPING_PAUSE_MS : 0);
    this.outdated = setTimeout(() => this.update({ marks: undefined }), OUTDATED_MS);
  }

  /** Switches to this character, and drops any edits that were made on the sheet. */
  choose(choice: Subject): void {
    this.choice.value = choice;
    this.restart(0);
  }

  /** The chosen character, with whatever has been done to it on the sheet. */
  subject(): Subject {
    const [choice, { sheet }] = [this.choice.peek(), this.state.peek()];
    const played = this.shown?.played || sheet?.history.peek().done.length;
    if (!sheet || !played || this.shown?.choice !== choice) return choice;
    return { ...choice, character: withoutGame(sheet.character.peek()) };
  }

  stop(): void {
    this.turn += 1;
    clearTimeout(this.nextStep);
    clearTimeout(this.outdated);
  }

  private restart(pauseMs: number): void {
    this.stop();
    this.after(pauseMs, (turn) => this.preview(turn));
  }

  private after(pauseMs: number, step: (turn: number) => Promise<void>): void {
    const { turn } = this;
    this.nextStep = setTimeout(
      () => step(turn).catch((error) => turn === this.turn && this.update({ error })),
      pauseMs,
    );
  }

  private async preview(turn: number): Promise<void> {
    const { files, services } = this;
    const reply = await this.showSheet(files, turn);
    if (turn !== this.turn) return;
    this.update({ broken: !reply.sheet, error: undefined });
    if (reply.sheet) return this.after(REVIEW_PAUSE_MS, () => this.review(files, turn));
    this.setFindings({ marks: reply.marks });
    if (this.shown) services.keepWorking(this.shown.files);
    const earlier = this.shown?.choice !== this.choice.peek() && services.lastWorking();
    if (earlier) await this.showSheet(earlier, turn);
  }

  private async showSheet(files: Files, turn: number): Promise<DraftPreview> {
    const subject = this.subject();
    const reply = await this.services.preview(files, subject);
    if (reply.sheet && turn === this.turn) {
      const { sheet, samples, remark } = reply;
      this.shown = { files, choice: this.choice.peek(), played: "character" in subject };
      this.update({ sheet: this.services.liveSheet(sheet), samples, remark });
    }
    return reply;
  }

  private async review(files: Files, turn: number): Promise<void> {
    const findings = await this.services.review(files);
    if (turn === this.turn) this.setFindings(findings);
  }

  private setFindings(findings: Partial<Findings>): void {
    clearTimeout(this.outdated);
    this.update(findings);
  }

  private update(changes: Partial<PreviewState>): void {
    this.state.value = { ...this.state.peek(), ...changes };
  }
}

export function withoutGame({ game_file: _, ...character }: Character): Character {
  return character;
}
