import { tables } from "./records";

/** Loads the live table's code once this browser is at one, and never otherwise. */
export function watchTables(): void {
  tables.all.subscribe((all) => {
    // Offline and not yet cached, it fails, and the next visit tries again.
    if (all.length) import("./start").catch(() => {});
  });
}
