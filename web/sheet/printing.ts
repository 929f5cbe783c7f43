import { signal } from "@preact/signals";

/** Set before switching to Play, which prints the sheet once it has fetched the rules. */
export const printWanted = signal(false);
