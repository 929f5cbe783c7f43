/** Forms change keys of a game file. Their host is the editor, or the dialog of a house rule. */

import type { ReadonlySignal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { DraftEditRequest, FormList, KeyFormRequest, Mark } from "../generated/protocol";

export type FormSource = Omit<KeyFormRequest, "key" | "query">;
export type Edit = DraftEditRequest["edit"];

export interface FormHost {
  /** The game text that the forms edit, as it is sent to Python. Each change is a new object. */
  source: ReadonlySignal<FormSource>;
  marks?: Mark[];
  /** A field makes its edit after this pause in the typing, so the host need not wait again. */
  typingPauseMs: number;
  /** Makes an edit, and resolves with the key of what was made or changed. */
  edit(edit: Edit): Promise<string[]>;
  openForm(key: string[]): void;
  /** Turns to the view of the sheet in which something new appears. */
  showView?(view: string): void;
  /** Further buttons for a list. */
  listButtons?(list: FormList): ComponentChildren;
}

export const FormHostContext = createContext<FormHost | undefined>(undefined);

export function useFormHost(): FormHost {
  return useContext(FormHostContext) as FormHost;
}

export function isWithin(key: string[], outer: string[]): boolean {
  return outer.every((part, at) => key[at] === part);
}

export function marksAt(marks: Mark[] | undefined, key: string[]): Mark[] {
  return (marks ?? []).filter((mark) => mark.key.length === key.length && isWithin(mark.key, key));
}

export function mistakeAt(marks: Mark[] | undefined, key: string[]): string | undefined {
  return marksAt(marks, key).find(({ severity }) => severity === "error")?.message;
}
