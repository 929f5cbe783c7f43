/** What one drawn sheet knows beyond its character: open dialogs, and what to say. */

import { computed, signal } from "@preact/signals";
import { dequal } from "dequal/lite";
import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { moveAt } from "../engine/paths";
import type {
  ActionReport,
  Follow,
  MakeMove,
  Roll,
  RollRecord,
  RowsItem,
} from "../generated/protocol";
import type { Action, LiveSheet } from "../store/live";
import { messageOf } from "../ui/message";
import { PathSignals } from "./pathSignals";
import { Preview } from "./preview";
import { Aiming, type OtherSheets, targetOf } from "./targets/aiming";
import { spokenText } from "./wording";

/** Build edits inputs, Play rolls and makes moves, and a card is Play without the fields. */
export type Mode = "build" | "play" | "card";

export type Attempt = Roll | MakeMove;

export type Panel =
  | { kind: "why"; path: string; attempt?: Attempt }
  | { kind: "row"; list: RowsItem; row: string }
  | { kind: "picker"; table: string }
  | { kind: "entry"; table: string; entry: string }
  | { kind: "choice"; id: string }
  | { kind: "ruling"; id: string }
  | { kind: "modifier"; id?: string; to?: string }
  | { kind: "override"; path: string }
  | { kind: "counter"; id?: string }
  | { kind: "attempt"; attempt: Attempt | Follow }
  | { kind: "targets"; attempt: Attempt }
  | { kind: "compare"; attempt: Attempt }
  | { kind: "foe"; id?: string }
  | ({ kind: "odds"; title?: string; attempt?: Attempt } & RollRecord)
  | { kind: "sections"; headings: HTMLElement[] }
  | { kind: "dice" }
  | { kind: "history" };

export class SheetController {
  /** The dialogs opened one from another; only the last is seen. */
  readonly panels = signal<Panel[]>([]);
  readonly realDice = signal(false);
  readonly awake = signal(false);
  /** Why the last one-tap act failed. */
  readonly problem = signal("");
  readonly said = signal({ text: "", serial: 0 });
  /** What was last typed into the free roller. */
  readonly freeDice = signal("");

  /** Saves what is being typed. In Safari a tap on a button leaves the cursor in its field. */
  finishTyping = () => {};
  readonly preview: Preview;
  readonly sheet: LiveSheet;
  /** What is drawn once for each cell reads this, and not the whole of `sheet`. */
  readonly paths: PathSignals;
  readonly aiming: Aiming;

  constructor(
    saved: LiveSheet,
    readonly mode: Mode,
    others?: OtherSheets,
  ) {
    this.preview = new Preview(saved);
    this.sheet = this.preview.sheet;
    this.paths = new PathSignals(this.sheet);
    this.aiming = new Aiming(saved, others);
  }

  open(panel: Panel): void {
    this.finishTyping();
    this.panels.value = [...this.panels.peek(), panel];
  }

  back(): void {
    this.panels.value = this.panels.peek().slice(0, -1);
  }

  close(): void {
    this.panels.value = [];
  }

  say(text: string): void {
    if (text) this.said.value = { text, serial: this.said.peek().serial + 1 };
  }

  /**
   * Acts, and announces the result. It rejects with a refusal, for the caller to show at its field.
   */
  async act(action: Action, over?: string): Promise<ActionReport> {
    this.finishTyping();
    this.problem.value = "";
    const step = await (this.aiming.act(action) ?? this.sheet.act(action, over));
    // The player knows what they typed, so announce only what it changed.
    this.say(spokenText(action.do === "set" ? { ...step, label: "" } : step));
    return step;
  }

  tap(action: Action): Promise<boolean> {
    return this.report(this.act(action));
  }

  /**
   * Runs the open dialog's action, and then leaves the dialog. If the player opened another while
   * waiting for Python, that one stays, and any refusal is shown in the dock.
   */
  async submit(work: () => Promise<unknown>, leave: "back" | "close"): Promise<void> {
    const panel = this.panels.peek().at(-1) as Panel;
    const depth = () => this.panels.peek().indexOf(panel);
    try {
      await work();
    } catch (refusal) {
      if (depth() >= 0) throw refusal;
      this.problem.value = messageOf(refusal);
    }
    if (depth() < 0) return;
    this.panels.value = this.panels.peek().slice(0, leave === "back" ? depth() : 0);
  }

  /** Rolls, or makes a move: at once, unless there is something to ask first. */
  attempt(attempt: Attempt | Follow): void {
    const move = attempt.do === "move" ? moveAt(this.sheet.game.peek(), attempt.path) : undefined;
    const path = attempt.do === "follow" ? undefined : attempt.path;
    const lacks = path && (this.sheet.view.peek().cells[path]?.needs || this.rulingsToOffer()[0]);
    const isAimed = this.aiming.idsIn(attempt).length > 0;
    // Its prompts were answered as its targets were chosen.
    const prompts = !isAimed && Object.keys(move?.prompts ?? {}).length > 0;
    if (attempt.do !== "follow" && this.asksWhom(attempt)) {
      this.open({ kind: "targets", attempt });
    } else if (prompts || (this.rolls(attempt) && (lacks || this.realDice.peek()))) {
      this.open({ kind: "attempt", attempt });
    } else {
      this.close();
      const known = this.waitingChoices();
      this.tap(attempt).then(() => {
        // After a roll, let the player read the result. Its choice waits in the dock.
        const id = this.waitingChoices().find((each) => !known.includes(each));
        if (id && !this.rolls(attempt) && !this.panels.peek().length)
          this.open({ kind: "choice", id });
      });
    }
  }

  /** Puts the `next` choice in the place of this one's dialog, if that is still open. */
  afterChoice(id: string, next?: string): void {
    const top = this.panels.peek().at(-1);
    if (top?.kind !== "choice" || top.id !== id) return;
    const beneath = this.panels.peek().slice(0, -1);
    this.panels.value = next ? [...beneath, { kind: "choice", id: next }] : beneath;
  }

  /** With nobody to aim at, a move that can do without a target is made at once. */
  private asksWhom({ path = "", at, against }: Attempt): boolean {
    const target = targetOf(this.sheet.game.peek(), path);
    if (!target || at || against) return false;
    return target === "needed" || this.aiming.targets().length > 0;
  }

  private waitingChoices(): string[] {
    return this.sheet.view.peek().choices?.map(({ id }) => id) ?? [];
  }

  rulingsToOffer(): string[] {
    return this.sheet.readOnly ? [] : this.sheet.view.peek().ask;
  }

  rolls(attempt: Attempt | Follow): boolean {
    return attempt.do !== "move" || moveAt(this.sheet.game.peek(), attempt.path)?.rolls === true;
  }

  undo(): void {
    this.replay("undo", "undone", "Undone");
  }

  redo(): void {
    this.replay("redo", "done", "Redone");
  }

  /** The step may still be waiting for Python, so its label is known only afterwards. */
  private replay(way: "undo" | "redo", list: "done" | "undone", word: string): void {
    this.finishTyping();
    const last = () => this.sheet.history.peek()[list].at(-1);
    const before = last();
    const announce = () => last() !== before && this.say(`${word}: ${last()?.label}`);
    this.report(this.sheet[way]().then(announce));
  }

  /** Shows any refusal in the dock, and resolves to whether the action succeeded. */
  report(outcome: Promise<unknown>): Promise<boolean> {
    this.problem.value = "";
    return outcome.then(
      () => true,
      (error) => {
        this.problem.value = messageOf(error);
        return false;
      },
    );
  }
}

export const ControllerContext = createContext<SheetController | undefined>(undefined);

export function useController(): SheetController {
  const controller = useContext(ControllerContext);
  if (!controller) throw new Error("A sheet's parts are drawn inside a <SheetFrame>.");
  return controller;
}

/**
 * A part of the sheet. It is compared by content, and the component is drawn again only when that
 * differs. `key` names what `pick` depends on.
 */
export function usePart<Part>(key: string, pick: (sheet: LiveSheet) => Part): Part {
  const { sheet } = useController();
  return useMemo(() => {
    let drawn: Part;
    return computed(() => {
      const part = pick(sheet);
      if (!dequal(part, drawn)) drawn = part;
      return drawn;
    });
  }, [sheet, key]).value;
}
