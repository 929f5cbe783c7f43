import "./step.css";
import type { ActionReport, FaceView, RollView } from "../generated/protocol";
import { Story } from "./targets/Story";

/** A brief result shows at most this many dice. */
const BRIEF_FACES = 20;
const BRIEF_TARGETS = 3;

interface Props {
  step: ActionReport;
  /** Leaves what it changed, and most of a large handful of dice, to the history. */
  brief?: boolean;
  /** It is in a list of the history, where the numbers of its story can be opened. */
  explained?: boolean;
}

/** What a step was and what came of it: the outcome, every die and every modifier. */
export function Report({ step, brief, explained }: Props) {
  const { label, roll, against, more = [], outcome, notes, changed, targets = [] } = step;
  const told = brief ? targets.slice(0, BRIEF_TARGETS) : targets;
  const most = brief ? BRIEF_FACES : Infinity;
  return (
    <span class="step">
      {roll && roll.total !== null && !hadNoDice(roll) && (
        <span class="step-total">{minus(roll.total)} </span>
      )}
      <span class="step-words">
        <bdi class="step-label">{label} </bdi>
        {outcome && (
          <bdi class="step-outcome" data-outcome={outcome.id} data-success={outcome.success}>
            {outcome.label}{" "}
          </bdi>
        )}
        {told.map((target) => (
          <Story key={target.id} {...{ target, explained }} />
        ))}
        {told.length < targets.length && <span>and {targets.length - told.length} more </span>}
        {notes.map(({ text, severity }, index) => (
          <bdi key={index} class="step-note" data-tone={severity}>
            {text}{" "}
          </bdi>
        ))}
        {changed && !brief && <bdi class="step-changed">{unbroken(changed)} </bdi>}
        <span class="step-dice">
          {roll && <Dice roll={roll} most={most} />}
          {against && <Dice roll={against} most={most} name="against" />}
          {(brief && targets.length > 1 ? [] : targets).map(
            ({ id, name, against }) =>
              against?.pools[0] && (
                <Dice key={id} roll={against} most={most} name={`${name}’s roll`} />
              ),
          )}
          {more.map((each, index) => (
            <Dice key={index} roll={each.roll} most={most} name={each.label} />
          ))}
        </span>
      </span>
    </span>
  );
}

function hadNoDice({ pools, entered }: RollView): boolean {
  return !entered && pools.length > 0 && pools.every((pool) => pool.faces.length === 0);
}

/** Uses no-break spaces to keep each value's old and new numbers on one line. */
function unbroken(changes: string): string {
  return changes.replaceAll(" → ", "\u00a0→\u00a0");
}

function minus(total: number): string {
  return String(total).replace("-", "−");
}

function Dice({ roll, name, most }: { roll: RollView; name?: string; most: number }) {
  if (hadNoDice(roll)) return null;
  const faces = roll.pools.flatMap((pool) => pool.faces.map((face) => ({ face, ...pool })));
  const shown = faces.length > most ? faces.slice(0, most / 2) : faces;
  // Further groups are read by their faces, so show a total only if something was added.
  const total = name === "against" || roll.terms.length > 0 || roll.nested ? roll.total : null;
  return (
    <span class="dice">
      {name && (
        <b>
          <bdi>{name}</bdi>
          {faces.length > 0 && total !== null && ` ${minus(total)}`}:{" "}
        </b>
      )}
      {shown.map(({ face, sides }, index) => (
        <Face key={index} face={face} sides={sides} />
      ))}
      {shown !== faces && <span>and {faces.length - shown.length} more </span>}
      {faces.length === 0 ? <span>{roll.text} </span> : <Terms roll={roll} />}
    </span>
  );
}

function Terms({ roll: { terms, nested, dice, pools } }: { roll: RollView }) {
  const struck = pools.some(({ faces }) => faces.some(({ kept }) => !kept));
  return (
    <>
      {/* Where the total is no plain sum, struck dice or the roll's words say how it came about. */}
      {nested && (terms.length > 0 || !struck) && <b>{dice} </b>}
      {terms.map(({ label, amount, changes_dice }, index) => (
        <span key={index}>
          {nested || changes_dice ? label && "with" : <b>{amount}</b>} <bdi>{label}</bdi>{" "}
        </span>
      ))}
    </>
  );
}

function Face({ face, sides }: { face: FaceView; sides: number }) {
  const marks = [
    face.rerolled ? "rerolled" : !face.kept && "dropped",
    face.success && "success",
    face.failure && "failure",
    face.exploded && "exploded",
  ].filter(Boolean);
  return (
    <span class={["face", ...marks].join(" ")} data-sides={sides}>
      {face.text}
      <span class="visually-hidden"> {marks.join(", ")} </span>
    </span>
  );
}
