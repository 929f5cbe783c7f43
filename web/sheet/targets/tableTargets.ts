import { signal } from "@preact/signals";
import type { ActionReport, Character, FollowUpView } from "../../generated/protocol";
import type { Action, LiveSheet } from "../../store/live";

export interface NamedTarget {
  id: string;
  name: string;
  /** It is on the same side as the sheet that aims. */
  isFriend: boolean;
}

/** The others at a sheet's live table. Only the GM's device has all their sheets, so it settles moves. */
export interface TableTargets {
  names: NamedTarget[];
  /** Undefined for one whose numbers are hidden from this player. */
  characterOf(id: string): Character | undefined;
  /** What can be done about the move that it has just settled. */
  followUps: FollowUpView[];
  /** Resolves once the move is waiting to be sent. */
  ask(action: Action): Promise<ActionReport>;
}

/** It is set only in a browser that is at a live table. */
export const tableTargetsOf = signal<((sheet: LiveSheet) => TableTargets | undefined) | undefined>(
  undefined,
);
