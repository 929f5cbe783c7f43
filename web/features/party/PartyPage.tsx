import { MAX_SEATS } from "../../generated/limits";
import "../../sheet/dock.css";
import "../../sheet/panels/panels.css";
import "./party.css";
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Disagreement } from "../../generated/protocol";
import { OtherSheetsOf } from "../../sheet/targets/aiming";
import { DocumentNotices } from "../../shell/Notices";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { go } from "../../shell/router";
import { setBinned } from "../../store";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { NameField } from "../../ui/NameField";
import { EmptyState, Notice } from "../../ui/Notice";
import { usePlace } from "../../ui/place";
import { useLoaded } from "../../ui/useLoaded";
import { AddCharacters } from "./AddCharacters";
import { Combatant } from "./Combatant";
import { CreatureDialog } from "./CreatureDialog";
import { otherMembers } from "./otherMembers";
import { PartyDock } from "./PartyDock";
import { MAX_CARDS, Screen } from "./screen";

/** By now the tap that passed the turn has been drawn and saved. */
const DRAW_AHEAD_AFTER_MS = 100;

export async function openParty(id: string): Promise<VNode> {
  const screen = await Screen.open(id);
  return (
    <OtherSheetsOf.Provider value={(sheet) => otherMembers(screen, sheet)}>
      <PartyPage screen={screen} />
    </OtherSheetsOf.Provider>
  );
}

function PartyPage({ screen }: { screen: Screen }) {
  const { name, members, order, turn } = screen.party.value;
  const isCrowded = order.length > MAX_CARDS || matchMedia("(width < 44rem)").matches;
  const [listed, setListed] = usePlace("listed", isCrowded);
  const open = useOpenMember(screen);
  const upcoming = useUpcomingMember(screen, open);
  const opening = useComputed(() => screen.isOpening()).value;
  const differing = useDisagreements(screen, opening);
  useWholeSheets(screen, opening);
  useSteadyFocus();

  const differences = (id: string) =>
    differing
      .filter(({ sides }) => sides.slice(1).some(({ members }) => members.includes(id)))
      .map(({ label }) => label)
      .join(", ");
  const adding = (
    <div class="party-adding screen-only">
      <Button
        icon="plus"
        aria-label="Add characters"
        onClick={() => showOverlay(<AddCharacters screen={screen} />)}
      >
        Characters
      </Button>
      <Button
        icon="plus"
        aria-label="Add a creature"
        onClick={() => showOverlay(<CreatureDialog screen={screen} />)}
      >
        Creature
      </Button>
    </div>
  );
  return (
    <Page title={name} document={screen.document} full>
      <div class="party">
        <header class="gm-head">
          <NameField
            eyebrow="GM’s screen"
            label="Party name"
            name={name}
            onRename={(name) => screen.tap({ do: "rename", name })}
          />
          {order.length > 0 && adding}
          <Button
            icon="more"
            label="More for the whole party"
            onClick={() => showOverlay(<Menu {...{ screen, listed, setListed }} />)}
          />
        </header>
        <DocumentNotices document={screen.document} />
        {order.length > MAX_SEATS && (
          <Notice tone="warning">
            A screen holds {MAX_SEATS} members. This party keeps{" "}
            {(order.length - MAX_SEATS).toLocaleString("en")} more, who appear as you remove others.
          </Notice>
        )}
        {differing.length > 0 && <Differing screen={screen} points={differing} />}
        {order.length === 0 ? (
          <EmptyState icon="party" title="Nobody is at the table yet">
            <p>
              Bring characters from your library or from your players’ links, and enter creatures
              from their printed totals.
            </p>
            {adding}
          </EmptyState>
        ) : (
          <ol class="combatants" data-layout={listed ? "list" : "cards"} aria-label="Turn order">
            {screen.seated.value.map((id) => (
              <Combatant
                key={id}
                {...{ screen, id, listed }}
                source={members[id]?.source ?? "library"}
                initiative={members[id]?.initiative}
                acting={id === turn}
                open={!listed || id === open}
                upcoming={id === upcoming}
                differs={differences(id)}
              />
            ))}
          </ol>
        )}
        <PartyDock screen={screen} />
      </div>
    </Page>
  );
}

/** The member whose card was opened during this turn, or else the one who is acting. */
function useOpenMember(screen: Screen): string | undefined {
  const { members, order, round, turn } = screen.party.value;
  useLayoutEffect(() => {
    screen.opened.value = undefined;
  }, [round, turn]);
  const opened = screen.opened.value;
  return opened === "" || (opened && members[opened]) ? opened : (turn ?? order[0]);
}

/** The member whose turn is likely to come next. It lags a little behind the turn. */
function useUpcomingMember(screen: Screen, open?: string): string | undefined {
  const { order, turn } = screen.party.value;
  const next = turn && order[(order.indexOf(turn) + 1) % order.length];
  const [upcoming, setUpcoming] = useState<string>();
  useEffect(() => {
    // The open card is never kept as upcoming, or its dialogs would stay open, unseen, once it closes.
    const timer = setTimeout(setUpcoming, DRAW_AHEAD_AFTER_MS, next === open ? undefined : next);
    return () => clearTimeout(timer);
  }, [next, open]);
  return upcoming;
}

function useWholeSheets(screen: Screen, opening: boolean): void {
  useEffect(() => {
    const leaving = new AbortController();
    if (!opening) screen.completeSheets(leaving.signal);
    return () => leaving.abort();
  }, [screen, opening]);
}

/** Python is asked once all sheets are open, and again only when somebody's rules change. */
function useDisagreements(screen: Screen, opening: boolean): Disagreement[] {
  // Reading them as each seat opens would take time by the square of their number.
  const rules = useComputed(() =>
    (screen.isOpening() ? [] : screen.present())
      .map(({ id, sheet: { game, character } }) =>
        [id, game.value.key, ...Object.values(character.value.rulings ?? {})].join(),
      )
      .sort()
      .join(),
  );
  const compare = () => {
    const members = screen.present().map(({ id, sheet }) => [id, sheet.character.peek()]);
    if (members.length > 1 && !opening) {
      return engine.call("party.compare", { characters: Object.fromEntries(members) });
    }
  };
  return useLoaded(compare, [rules.value, opening]).result ?? [];
}

/** Restores the focus, which is lost when a card changes place or a button goes away. */
function useSteadyFocus(): void {
  const focused = document.activeElement as HTMLElement | null;
  const inside = Boolean(focused?.closest(".party"));
  useLayoutEffect(() => {
    if (!inside || document.activeElement !== document.body) return;
    const next = document.querySelector<HTMLElement>(".party-turns .primary");
    (focused?.isConnected ? focused : next)?.focus();
  });
}

function Differing({ screen, points }: { screen: Screen; points: Disagreement[] }) {
  return (
    <details class="party-differing" data-tone="warning">
      <summary>Not everyone plays by the same rules ({points.length})</summary>
      <dl>
        {points.map(({ label, sides }, index) => (
          <div key={index}>
            <dt>{label}</dt>
            {sides.map(({ text, members }) => (
              <dd key={members[0]}>
                <b>{text}:</b> {members.map((id) => screen.nameOf(id)).join(", ")}
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </details>
  );
}

interface MenuProps {
  screen: Screen;
  listed: boolean;
  setListed: (listed: boolean) => void;
}

function Menu({ screen, listed, setListed }: MenuProps) {
  const { name, members } = screen.party.value;
  const ids = screen.seated.value;
  const creatures = ids.filter((id) => members[id]?.source === "creature");
  const characters = ids.filter((id) => !creatures.includes(id));
  const item = (label: string, offered: unknown, work: () => unknown) =>
    Boolean(offered) && (
      <Button
        onClick={() => {
          closeOverlay();
          work();
        }}
      >
        {label}
      </Button>
    );
  const select = (chosen: string[]) => () => {
    screen.chosen.value = chosen;
  };
  const bin = () =>
    attempt("It can’t be deleted", () => setBinned([screen.document.key], true).then(() => go("")));
  return (
    <Dialog title={name} onClose={closeOverlay}>
      <div class="card-menu">
        {item(listed ? "Show every card" : "Show as a list", ids.length, () => setListed(!listed))}
        {item("Select the characters", characters.length, select(characters))}
        {item("Select the creatures", creatures.length, select(creatures))}
        {item("Remove every creature", creatures.length, () =>
          screen.tap({ do: "remove", ids: creatures }),
        )}
        {item("Move this screen to the bin", true, bin)}
      </div>
    </Dialog>
  );
}
