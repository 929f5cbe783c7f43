/** The last text of a draft that gave a sheet, so that a reload with a mistake still shows one. */

import type { Files } from "./session";

const nameFor = (draft: string) => `pyrules.working.${draft}`;

export function keepWorking(draft: string, files: Files): void {
  try {
    sessionStorage.setItem(nameFor(draft), JSON.stringify(files));
  } catch {
    // The text is too large or storage is off. Only the preview after a reload is affected.
  }
}

export function lastWorking(draft: string): Files | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(nameFor(draft)) ?? "");
  } catch {
    return undefined;
  }
}
