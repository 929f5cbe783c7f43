import { tables } from "./records";

/** Loads the live table's code once this browser is at one, and never otherwise. */
export function watchTables(): void {
  tables.all.subscribe((all) => {
    // This fails offline if the code is not cached. The next visit tries again.
    if (all.length) import("./start").catch(() => {});
  });
}
