/** Keeps a session running for each of a browser's tables. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Surroundings } from "../../../relay/surroundings";
import type { TableRecord, TableRecords } from "../records";
import { GmSession } from "./gm";
import { PlayerSession } from "./player";
import type { TableView } from "./session";

export interface Sessions {
  /** By table. */
  views: ReadonlySignal<Record<string, TableView>>;
  stop(): void;
}

export function runSessions(records: TableRecords, surroundings?: Surroundings): Sessions {
  // A table that takes a new secret needs a new session.
  const nameOf = ({ secret, identity }: TableRecord) => `${secret} ${identity}`;
  const running = signal<{ record: TableRecord; session: GmSession | PlayerSession }[]>([]);
  const start = (record: TableRecord) => ({
    record,
    session:
      record.role === "gm"
        ? new GmSession(record, records, surroundings)
        : new PlayerSession(record, records, surroundings),
  });
  const unsubscribe = records.all.subscribe((all) => {
    const before = running.peek();
    const now = all
      .filter((record) => !("over" in record))
      .map(
        (record) => before.find((each) => nameOf(each.record) === nameOf(record)) ?? start(record),
      );
    for (const each of before) if (!now.includes(each)) each.session.stop();
    if (now.length !== before.length || now.some((each) => !before.includes(each)))
      running.value = now;
  });
  return {
    views: computed(() =>
      Object.fromEntries(
        running.value.map(({ record, session }) => [record.id, session.view.value]),
      ),
    ),
    stop() {
      unsubscribe();
      for (const { session } of running.peek()) session.stop();
    },
  };
}
