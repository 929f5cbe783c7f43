/** Whom a sheet can aim its moves at: the sheets around it, or else the foes jotted on it. */

import { createContext } from "preact";
import { fieldAt, moveAt } from "../../engine/paths";
import type {
  ActionReport,
  Character,
  Follow,
  GameView,
  MakeMove,
  MoveView,
  Roll,
  WithOthers,
} from "../../generated/protocol";
import type { Action, LiveSheet } from "../../store/live";
import { nameOf } from "../../ui/wording";
import { type NamedTarget, tableTargetsOf } from "./tableTargets";

export type Aimable = Roll | MakeMove | Follow;

export interface OtherSheets {
  /** By id, in turn order. */
  characters(): [string, Character][];
  isFriend(id: string): boolean;
  /** Changes this sheet and its targets, as one step. */
  act(action: Aimable): Promise<ActionReport>;
}

/** A page with several sheets gives each of them the others. */
export const OtherSheetsOf = createContext<((sheet: LiveSheet) => OtherSheets) | undefined>(
  undefined,
);

/** Whether the move or roll at `path` takes a target. */
export function targetOf(game: GameView, path = ""): MoveView["target"] {
  return (moveAt(game, path) ?? fieldAt(game, path))?.target;
}

export class Aiming {
  constructor(
    private readonly sheet: LiveSheet,
    private readonly others?: OtherSheets,
  ) {}

  get usesFoes(): boolean {
    return !this.others && !this.table;
  }

  /** At a live table, moves are settled on the GM's device. */
  get table() {
    return this.others ? undefined : tableTargetsOf.value?.(this.sheet);
  }

  targets(): NamedTarget[] {
    if (this.table) return this.table.names;
    const found =
      this.others?.characters() ?? Object.entries(this.sheet.character.value.foes ?? {});
    return (this.sheet.readOnly ? [] : found).map(([id, each]) => ({
      id,
      name: nameOf(each),
      isFriend: this.others?.isFriend(id) ?? false,
    }));
  }

  /** In the order in which to offer them: first the side that the move is meant for. */
  targetsFor(move?: MoveView): NamedTarget[] {
    const rank = ({ isFriend }: NamedTarget) => Number(isFriend !== Boolean(move?.friendly));
    return this.targets().toSorted((first, second) => rank(first) - rank(second));
  }

  /** What Python needs for a question about these targets. It finds foes by itself. */
  sheetsFor(ids: string[] = []): WithOthers {
    const { table } = this;
    const known = new Map(ids.length ? this.others?.characters() : []);
    const others = ids.flatMap((id) => {
      const character = table ? table.characterOf(id) : known.get(id);
      return character ? [[id, character]] : [];
    });
    return { character: this.sheet.character.value, others: Object.fromEntries(others) };
  }

  /** Its numbers are not on this device, so there are no odds against it. */
  isHidden(id: string): boolean {
    const { table } = this;
    return table !== undefined && !table.characterOf(id);
  }

  /** A follow-up has the targets of its roll. */
  idsIn(action: Action): string[] {
    if (action.do === "follow") return this.sheet.character.value.last_roll?.at ?? [];
    return "at" in action ? (action.at ?? []) : [];
  }

  isSettledAtTable(action: Action): boolean {
    if (!this.table) return false;
    if (action.do !== "follow") return this.idsIn(action).length > 0;
    return this.table.followUps.some(({ id }) => id === action.id);
  }

  /** Does the action if it reaches other sheets. One at a foe is this sheet's alone. */
  act(action: Action): Promise<ActionReport> | undefined {
    if (this.isSettledAtTable(action)) return this.table?.ask(action);
    const foes = this.sheet.character.peek().foes ?? {};
    const reachesOthers = this.idsIn(action).some((id) => !Object.hasOwn(foes, id));
    return reachesOthers ? this.others?.act(action as Aimable) : undefined;
  }
}
