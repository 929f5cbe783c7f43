import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { DraftSession, Files } from "./session";
import type { DraftState } from "./usePreview";

export type Tool = "forms" | "text" | "examples" | "balance";

/** What the parts of the editor share. */
export interface EditorState extends DraftState {
  session: DraftSession;
  files: Files;
  /** Build or Play. */
  view: string;
  showView(view: string): void;
  openForm(key: string[]): void;
  openLine(file: string, line: number): void;
  /** Opens the definition of something on the sheet, in whichever of forms and text is in use. */
  openDefinition(path: string): Promise<void>;
  openChart(path: string): void;
  openExamples(): void;
}

export const EditorContext = createContext<EditorState | undefined>(undefined);

export function useEditor(): EditorState {
  return useContext(EditorContext) as EditorState;
}
