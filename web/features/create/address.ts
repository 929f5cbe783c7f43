import { addressOf, go } from "../../shell/router";
import type { StoredSheet } from "../../store";

/** The summary's address has this in place of a step's id. No real id has a hyphen. */
export const SUMMARY = "-summary";

export function stepAddress(sheet: StoredSheet, step: string): string[] {
  return ["create", sheet.game.peek().id, sheet.document.id, step];
}

/** Adds the character to the library first, since a step's address needs a stored character. */
export async function goToStep(sheet: StoredSheet, step: string): Promise<void> {
  await sheet.keep();
  // Wait one frame, so that the current page has set the address that Back will return to.
  requestAnimationFrame(() => go(...stepAddress(sheet, step)));
}

export function sheetAddress(sheet: StoredSheet, tab: "build" | "play"): string {
  return addressOf("sheet", sheet.document.id, tab);
}
