import { useState } from "preact/hooks";
import type { HistoryEntry } from "../../store/live";
import { Button } from "../../ui/Button";
import { EmptyState } from "../../ui/Notice";
import { Tabs } from "../../ui/Tabs";
import { useController } from "../controller";
import { Report } from "../Report";
import { PanelDialog } from "./PanelDialog";

const FILTERS = [
  { id: "all", label: "Everything" },
  { id: "rolls", label: "Rolls" },
];

/** Every edit, move and roll, newest first. */
export function HistoryPanel() {
  const controller = useController();
  const [filter, setFilter] = useState("all");
  const { done, undone } = controller.sheet.history.value;
  const entries = [...undone, ...done.toReversed()].filter(
    (each) => filter === "all" || each.roll || each.more,
  );
  return (
    <PanelDialog title="History">
      <div class="pair">
        <Button icon="undo" aria-disabled={done.length === 0} onClick={() => controller.undo()}>
          Undo
        </Button>
        <Button icon="redo" aria-disabled={undone.length === 0} onClick={() => controller.redo()}>
          Redo
        </Button>
      </div>
      <Tabs label="Show" tabs={FILTERS} current={filter} onChange={setFilter} />
      {entries.length === 0 ? (
        <EmptyState icon="history" title="Nothing yet">
          <p>Each roll and change is listed here, and can be undone.</p>
        </EmptyState>
      ) : (
        <ol class="history">
          {entries.map((entry) => (
            <Logged key={entry.id} entry={entry} undone={undone.includes(entry)} />
          ))}
        </ol>
      )}
    </PanelDialog>
  );
}

function Logged({ entry, undone }: { entry: HistoryEntry; undone: boolean }) {
  const controller = useController();
  const { roll } = entry;
  return (
    <li data-undone={undone}>
      <Report step={entry} explained />
      <span class="soft">{undone ? "undone" : when(new Date(entry.time))}</span>
      {roll && roll.pools.length > 0 && (
        <Button
          kind="quiet"
          icon="chart"
          label={`Odds of ${roll.dice}`}
          onClick={() =>
            controller.open({
              kind: "odds",
              title: roll.dice,
              ...(entry.odds ?? { dice: roll.dice }),
            })
          }
        />
      )}
    </li>
  );
}

function when(time: Date): string {
  return time.toDateString() === new Date().toDateString()
    ? time.toLocaleTimeString([], { timeStyle: "short" })
    : time.toLocaleDateString([], { month: "short", day: "numeric" });
}
