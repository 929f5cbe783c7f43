import { type ComponentType, createContext } from "preact";
import type { OtherSheetView, WhyView } from "../generated/protocol";
import type { LiveSheet } from "../store/live";

/** Whose sheet it is, for its dialogs to say where a page has several. */
export const WhoseSheet = createContext("");

/** What a host adds to the buttons of every explanation, such as a way to change the rule. */
export const WhyExtension = createContext<
  ComponentType<{ why: WhyView; sheet: LiveSheet }> | undefined
>(undefined);

/** A host with a library has buttons to open, choose and make a character's other sheets. */
export const OtherSheetButtons = createContext<
  ComponentType<{ other: OtherSheetView }> | undefined
>(undefined);
