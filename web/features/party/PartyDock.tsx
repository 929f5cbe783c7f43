import { useComputed } from "@preact/signals";
import { Report } from "../../sheet/Report";
import { UndoButtons, useUndoKeys } from "../../sheet/Undo";
import { closeOverlay, showOverlay } from "../../shell/overlay";
import type { HistoryEntry } from "../../store";
import { Announcer } from "../../ui/Announcer";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { FieldError } from "../../ui/Field";
import { nameOf } from "../../ui/wording";
import type { Screen } from "./screen";
import { GiveModifier, MoveTogether } from "./Together";

/** The bar that keeps the last action, Undo and Next turn in reach. */
export function PartyDock({ screen }: { screen: Screen }) {
  useUndoKeys(screen);
  const { done, undone } = screen.document.history.value;
  const [last, redoable] = [done.at(-1), undone.at(-1)];
  const { order, round } = screen.party.value;
  if (!order.length && !last && !redoable) return null;
  const turn = round ? "next_turn" : "start_fight";
  const said = redoable ? `Undone: ${titleOf(redoable)}` : last && announcementOf(last);
  return (
    <div class="party-dock screen-only">
      <FieldError text={screen.problem.value} />
      <Selection screen={screen} />
      <div class="party-last">
        <button
          type="button"
          class="dock-last"
          aria-haspopup="dialog"
          onClick={() => showOverlay(<Log screen={screen} />)}
        >
          <span class="visually-hidden">History. </span>
          {last && !redoable ? (
            <Latest key={last.id} entry={last} />
          ) : (
            <span class="soft">{said ?? "Select several to act on them all."}</span>
          )}
        </button>
        <UndoButtons steps={screen} canUndo={!!last} canRedo={!!redoable} />
      </div>
      {order.length > 0 && (
        <div class="party-turns">
          {round > 0 && (
            <p class="party-round">
              <span class="eyebrow">Round</span> <span class="numeral">{round}</span>
            </p>
          )}
          {round > 0 && (
            <Button kind="quiet" onClick={() => screen.tap({ do: "end_fight" })}>
              End fight
            </Button>
          )}
          <RollInitiative screen={screen} />
          <Button key={turn} kind="primary" onClick={() => screen.tap({ do: turn })}>
            {round ? "Next turn" : "Start the fight"}
          </Button>
        </div>
      )}
      <Announcer text={said ?? ""} serial={done.length} />
    </div>
  );
}

/** Rolls only for members with no initiative yet, so totals that players called out stay. */
function RollInitiative({ screen }: { screen: Screen }) {
  const lacking = useComputed(() =>
    screen
      .present()
      .filter(({ id }) => screen.party.value.members[id]?.initiative === undefined)
      .some(({ sheet }) => sheet.game.value.encounter.order_by),
  );
  const roll = () => screen.tap({ do: "roll_initiative" });
  return lacking.value ? (
    <Button icon="die" aria-label="Roll initiative" onClick={roll}>
      <span class="party-initiative-word">Initiative</span>
    </Button>
  ) : null;
}

function Selection({ screen }: { screen: Screen }) {
  const chosen = screen.chosen.value;
  const ids = chosen.length
    ? screen.present().flatMap(({ id }) => (chosen.includes(id) ? id : []))
    : [];
  const clear = () => {
    screen.chosen.value = [];
  };
  return ids.length === 0 ? null : (
    <div class="party-selection">
      <b>
        {ids.length} <span>selected</span>
      </b>
      <Button onClick={() => showOverlay(<MoveTogether {...{ screen, ids }} />)}>
        Make a move…
      </Button>
      <Button onClick={() => showOverlay(<GiveModifier {...{ screen, ids }} />)}>Modifier…</Button>
      <Button kind="quiet" icon="close" label="Select nobody" onClick={clear} />
    </div>
  );
}

type Part = NonNullable<HistoryEntry["parts"]>[number];

/** The acting member's part, if the entry is one member's action. It covers the targets too. */
function lonePart({ label, parts = [] }: HistoryEntry): Part | undefined {
  const [first] = parts;
  const tellsAll = parts.length === 1 || first?.step.targets;
  return tellsAll && first?.step.label === label ? first : undefined;
}

function titleOf(entry: HistoryEntry): string {
  const part = lonePart(entry);
  return part ? `${nameOf(part)}: ${entry.label}` : entry.label;
}

/** What came of an entry for each member, and for the party. */
function resultsOf({ parts = [], notes }: HistoryEntry): string[] {
  const each = parts.flatMap(({ name, step: { roll, outcome, notes } }) => {
    const total = roll && String(roll.total ?? roll.text);
    const said = [total, outcome?.label, ...notes.map(({ text }) => text)];
    return said.some(Boolean) ? `${nameOf({ name })}: ${said.filter(Boolean).join(", ")}` : [];
  });
  return [...notes.map(({ text }) => text), ...each];
}

function announcementOf(entry: HistoryEntry): string {
  // A member's sheet announces the steps that are taken on it here.
  return lonePart(entry) && !entry.from ? "" : [titleOf(entry), ...resultsOf(entry)].join(". ");
}

function Latest({ entry }: { entry: HistoryEntry }) {
  const part = lonePart(entry);
  return part ? (
    <MemberResult part={part} brief />
  ) : (
    <span class="step-words">
      <bdi class="step-label">{entry.label} </bdi>
      <bdi class="party-results">{resultsOf(entry).join(" · ")}</bdi>
    </span>
  );
}

function MemberResult({ part, brief }: { part: Part; brief?: boolean }) {
  return (
    <Report
      brief={brief}
      explained={!brief}
      step={{ ...part.step, label: `${nameOf(part)}: ${part.step.label}` }}
    />
  );
}

function Log({ screen }: { screen: Screen }) {
  const entries = [...screen.document.history.value.done].reverse();
  return (
    <Dialog title="What has happened" onClose={closeOverlay}>
      {entries.length === 0 && <p class="soft">Nothing yet.</p>}
      <ol class="party-log">
        {entries.map((entry) => (
          <li key={entry.id}>
            {!lonePart(entry) && <h3 dir="auto">{entry.label}</h3>}
            {!lonePart(entry) && entry.notes.map(({ text }) => <p key={text}>{text}</p>)}
            {entry.parts?.slice(0, lonePart(entry) ? 1 : undefined).map((part, index) => (
              <MemberResult key={index} part={part} />
            ))}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
