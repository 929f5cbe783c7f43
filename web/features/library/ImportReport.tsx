import { useRef, useState } from "preact/hooks";
import { ArrivalView, Decided } from "../../shell/ArrivalView";
import { attempt, closeOverlay } from "../../shell/overlay";
import { setBinned } from "../../store";
import { type Arrival, type Choice, decide, type Outcome } from "../../store/arrivals";
import { type Kind, nounOf, summaryOf } from "../../store/kinds";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { countText } from "../../ui/wording";
import { addressOfCard, titleOf } from "./CardRow";
import type { Report } from "./importing";

const MAX_PROBLEMS = 100;
const MAX_NAMED = 20;

const RELATIONS: Record<string, string> = {
  newer: "newer than yours",
  older: "older than yours",
  diverged: "another version",
};

export function ImportReport({ report, onBack }: { report: Report; onBack: () => void }) {
  const { added, same, differing, screens, problems } = report;
  const [waiting, setWaiting] = useState(differing);
  const [oneByOne, setOneByOne] = useState(differing.length === 1);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [restored, setRestored] = useState(false);
  const busy = useRef(false);
  const [undecided] = waiting;
  const binned = same.filter(({ card, copy }) => card?.binned && !copy.binned);
  // An older copy has nothing to merge, and a game is taken whole or not at all.
  const safeChoice = ({ relation, copy }: Arrival): Choice =>
    relation === "older" || copy.kind === "game" ? "mine" : "merge";
  const canMerge = waiting.some((arrival) => safeChoice(arrival) === "merge");

  function decided(outcome: Outcome, left: Arrival[]): void {
    if (outcome.undo || !left.length) setOutcomes([...outcomes, outcome]);
    setWaiting(left);
    setOneByOne(true);
  }
  const decideAll = (choose: (arrival: Arrival) => Choice) => () =>
    attempt("Nothing was changed", async () => {
      if (busy.current) return;
      busy.current = true;
      const outcome = await decide(
        waiting.map((arrival) => ({ arrival, choice: choose(arrival) })),
      );
      decided(outcome, outcome.undecided);
    });
  const unbin = () =>
    attempt("Nothing was changed", async () => {
      const keys = binned.map(({ key }) => key);
      await setBinned(keys, false);
      setRestored(true);
    });

  return (
    <>
      {added.length + same.length > 0 && (
        <Notice tone="good">
          {added.length > 0 && (
            <p>
              Added <Whom arrivals={added} />.
            </p>
          )}
          {same.length > 0 && (
            <p>
              You already have <Whom arrivals={same} />, with no difference.
            </p>
          )}
          {restored && <p role="status">Restored from the bin.</p>}
          {binned.length > 0 && !restored && (
            <div>
              <Button onClick={unbin}>Restore {amount(binned)} from the bin</Button>
            </div>
          )}
        </Notice>
      )}
      {problems.length > 0 && (
        <Notice tone="danger">
          {problems.slice(0, MAX_PROBLEMS).map((problem, index) => (
            <p key={index}>{problem}</p>
          ))}
          {problems.length > MAX_PROBLEMS && <p>And {problems.length - MAX_PROBLEMS} more.</p>}
        </Notice>
      )}
      {screens}
      {outcomes.map((outcome, index) => (
        <Decided key={index} outcome={outcome} />
      ))}
      {undecided && oneByOne && (
        <>
          {differing.length > 1 && (
            <p class="eyebrow" role="status">
              {waiting.length} left to compare · closing keeps yours
            </p>
          )}
          <ArrivalView
            key={waiting.length}
            arrival={undecided}
            onDecided={(outcome) => decided(outcome, waiting.slice(1))}
          />
        </>
      )}
      {undecided && !oneByOne && (
        <div class="stack">
          <p>You have other versions of {amount(differing)}.</p>
          <ul>
            {differing.slice(0, MAX_NAMED).map(({ key, card, relation }) => (
              <li key={key}>
                <bdi class="numeral">{card && titleOf(card)}</bdi>{" "}
                <span class="soft">{RELATIONS[relation]}</span>
              </li>
            ))}
            {differing.length > MAX_NAMED && <li>And {differing.length - MAX_NAMED} more.</li>}
          </ul>
          <div class="cluster version-choices">
            {canMerge && (
              <Button kind="primary" onClick={decideAll(safeChoice)}>
                Merge all
              </Button>
            )}
            <Button kind={canMerge ? undefined : "primary"} onClick={decideAll(() => "mine")}>
              Keep all mine
            </Button>
            <Button onClick={() => setOneByOne(true)}>Compare each</Button>
            <Button onClick={decideAll(() => "theirs")}>Replace all mine</Button>
          </div>
        </div>
      )}
      {!undecided && (
        <div class="cluster">
          <Button
            kind={screens.length ? undefined : "primary"}
            ref={differing.length ? focus : null}
            onClick={closeOverlay}
          >
            Done
          </Button>
          <Button onClick={onBack}>{problems.length ? "Try again" : "Import more"}</Button>
        </div>
      )}
    </>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

/** Such as "3 characters and 1 campaign". */
function amount(arrivals: Arrival[]): string {
  const kinds = [...new Set(arrivals.map(({ copy }) => copy.kind))];
  const each = (kind: string) =>
    countText(arrivals.filter(({ copy }) => copy.kind === kind).length, nounOf(kind));
  return new Intl.ListFormat("en").format(kinds.map(each));
}

function Whom({ arrivals }: { arrivals: Arrival[] }) {
  const [only, another] = arrivals;
  const binned = arrivals.filter(({ card, copy }) => (card ?? copy).binned).length;
  if (!only || another) return <>{amount(arrivals) + (binned ? ` (${binned} in the bin)` : "")}</>;
  const place = { kind: only.copy.kind as Kind, id: only.copy.id };
  return (
    <>
      {place.kind !== "character" && `the ${nounOf(place.kind)} `}
      <a href={addressOfCard(place)} onClick={closeOverlay}>
        <bdi>{titleOf({ ...place, ...summaryOf(place.kind, only.copy.data) })}</bdi>
      </a>
      {binned > 0 && " in the bin"}
    </>
  );
}
