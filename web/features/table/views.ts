/** The current state of each table. The tab that holds the connection sends it to the others. */

import { signal } from "@preact/signals";
import type { TableView } from "./session/session";

type Views = Record<string, TableView>;

const UNKNOWN: TableView = { connected: false, relays: [], waiting: true, rolls: [], problems: [] };

export const views = signal<Views>({});

export function viewOf(table: string): TableView {
  return views.value[table] ?? UNKNOWN;
}
