/** A copy that has arrived, of any kind: who changed what, what clashes, and the user's choice. */

import "./differences.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { store } from "../store";
import {
  type Answers,
  type Arrival,
  type Choice,
  type Compared,
  compare,
  type Decision,
  decide,
  type Outcome,
} from "../store/arrivals";
import { nounOf } from "../store/kinds";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { useLoaded } from "../ui/useLoaded";
import { countText, dateText } from "../ui/wording";
import { Differences } from "./Differences";
import { Pending } from "./Pending";
import { Questions } from "./Questions";
import { Reasons } from "./Reasons";

/** As many differences as can be read at a glance. Longer lists start folded. */
const MAX_OPEN = 12;

type Details = Pick<Decision, "joining" | "followers">;

interface Props {
  arrival: Arrival;
  onDecided: (outcome: Outcome, choice: Choice) => void;
  /** What a campaign or a game has to say in place of the usual first sentence. */
  opening?: (compared: Compared) => string | undefined;
  /** Labels the button that takes a copy losslessly. If given, an equal copy gets the button too. */
  takeLabel?: string;
  /** Finds the other documents that the decision affects. It is called when the user decides. */
  details?: () => Promise<Details>;
  /** Draws the effects on those documents. */
  children?: (compared: Compared) => ComponentChildren;
  /** More buttons. `take` says whether it was taken, and doesn't call `onDecided`. */
  buttons?: (take: (details?: Details) => Promise<Outcome | undefined>) => ComponentChildren;
}

export function ArrivalView(props: Props) {
  const { arrival, onDecided, opening, takeLabel, details, children, buttons } = props;
  const [given, setGiven] = useState<Answers>({});
  const [trouble, setTrouble] = useState<unknown>();
  const busy = useRef(false);
  const { result: document } = useLoaded(() => store.open(arrival.key), [arrival.key]);
  const version = document?.version.value;
  const { result: compared, error } = useLoaded(
    // Don't compare again once the user has chosen, as the two would then be the same.
    () => (busy.current ? new Promise<never>(() => {}) : compare(arrival, given)),
    [arrival, given, version, trouble],
  );
  if (!compared) return <Pending error={error} />;

  const { relation, questions, seen } = compared;
  const answers = Object.fromEntries(
    questions.map(({ id, options }) => [id, given[id] ?? options[0]]),
  ) as Answers;
  const choices = choicesOf(compared, answers, Boolean(takeLabel));

  async function send(choice: Choice, own?: Details): Promise<Outcome | undefined> {
    if (busy.current) return undefined;
    busy.current = true;
    try {
      const concerned = own ?? (await details?.());
      const decision = { arrival: { ...arrival, relation, seen }, choice, answers, ...concerned };
      const outcome = await decide([decision]);
      if (!outcome.undecided.length) return outcome;
      throw new Error("Yours has just changed, so nothing was done. Look again before you choose.");
    } catch (refusal) {
      busy.current = false;
      setTrouble(refusal);
    }
  }

  const choose = (choice: Choice) => async () => {
    const outcome = await send(choice);
    if (outcome) onDecided(outcome, choice);
  };
  const isSafe = relation !== "older" && relation !== "diverged";
  const taking = isSafe ? choices[0] : undefined;
  const ask = (
    <Questions {...{ questions, answers }} onAnswer={(it) => setGiven({ ...given, ...it })} />
  );
  return (
    <div class="stack arrival">
      <p>{opening?.(compared) ?? <Opening {...{ arrival, compared }} />}</p>
      <Changes compared={compared} isWhole={!compared.choices.includes("merge")} />
      {relation === "older" && questions.length > 0 ? (
        <details>
          <summary>{countText(questions.length, "difference")}, any of which you can take</summary>
          {ask}
        </details>
      ) : (
        ask
      )}
      {children?.(compared)}
      {(trouble ?? error) !== undefined && <Reasons error={trouble ?? error} />}
      <div class="cluster version-choices">
        {choices.map((choice, index) => (
          <Button key={choice} kind={index ? undefined : "primary"} onClick={choose(choice)}>
            {(choice === taking && takeLabel) || labelOf(choice, relation)}
          </Button>
        ))}
        {taking && buttons?.((own) => send(taking, own))}
      </div>
    </div>
  );
}

/** What came of a decision, with the one Undo that takes it all back. */
export function Decided({ outcome, children }: { outcome: Outcome; children?: ComponentChildren }) {
  const [state, setState] = useState<{ undone?: boolean; error?: unknown }>({});
  const { label, notes, undo, added } = outcome;
  const takeBack = () =>
    undo &&
    store.undoEntry(undo.key, undo.entry).then(
      () => setState({ undone: true }),
      (error) => setState({ error }),
    );
  const said = label ? `${label}.` : added.length ? "You now have both." : "Yours stays as it is.";
  return (
    <Notice tone={notes.length && !state.undone ? "warning" : "good"}>
      <div class="spread">
        <p role="status">
          <bdi>{state.undone ? `Undone: ${said}` : said}</bdi> {!state.undone && children}
        </p>
        {undo && !state.undone && <Button onClick={takeBack}>Undo</Button>}
      </div>
      {!state.undone && notes.map((note) => <p key={note}>{note}</p>)}
      {state.error !== undefined && <Reasons error={state.error} />}
    </Notice>
  );
}

function choicesOf({ relation, choices }: Compared, answers: Answers, always: boolean): Choice[] {
  if (relation === "same") return always ? ["theirs"] : [];
  if (relation !== "older" || !choices.includes("merge")) return choices;
  const others = choices.filter((choice) => choice !== "merge");
  return Object.values(answers).some((side) => side !== "mine") ? ["merge", ...others] : others;
}

function labelOf(choice: Choice, relation: Compared["relation"]): string {
  if (choice === "mine") return "Keep mine";
  if (choice === "both") return "Keep both";
  if (relation === "new") return "Add to library";
  if (relation === "newer") return "Update mine";
  if (choice === "theirs") return "Take theirs";
  return relation === "older" ? "Take what I chose" : "Merge";
}

function Opening({ arrival, compared }: { arrival: Arrival; compared: Compared }) {
  const { copy, member } = arrival;
  const { relation, own, choices } = compared;
  const given = String(copy.data.name ?? "").trim();
  const name = given ? <bdi class="numeral">{given}</bdi> : `this ${nounOf(copy.kind)}`;
  return (
    <>
      {relation === "new" && <>Your library doesn’t have {name} yet.</>}
      {relation === "same" && <>You already have {name}, with no difference.</>}
      {relation === "newer" && <>This is a newer copy of {name}.</>}
      {relation === "older" && <>Yours is newer than this copy of {name}.</>}
      {relation === "diverged" && <>You have another version of {name}.</>}
      {member && choices[0] === "both" && " This one may be another player’s."}
      {!member && relation !== "new" && !own && " Yours can’t be read."}
      {!member && own?.binned && " Yours is in the bin."}
      {copy.changed && relation !== "same" && ` This copy is from ${dateText(copy.changed)}.`}
    </>
  );
}

/** Lists the changes. If `isWhole`, the copy can't be merged, so both sides are in one list. */
function Changes({
  compared: { theirs, mine },
  isWhole,
}: {
  compared: Compared;
  isWhole: boolean;
}) {
  const count = (rows: typeof mine) => rows.filter(({ typed }) => typed).length;
  return (
    <>
      {theirs.length > 0 && (
        <details open={!isWhole && count(theirs) <= MAX_OPEN}>
          <summary>
            {isWhole ? countText(theirs.length, "difference") : "What they changed"}
          </summary>
          <Differences rows={theirs} before="Yours" after={isWhole ? "This copy" : "Becomes"} />
        </details>
      )}
      {mine.length > 0 && (
        <details open={count(mine) <= MAX_OPEN}>
          <summary>What you changed</summary>
          <Differences rows={mine} before="This copy" after="Stays" />
        </details>
      )}
    </>
  );
}
