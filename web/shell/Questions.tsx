import { useId } from "preact/hooks";
import type { Difference, Question } from "../generated/protocol";
import type { Answers } from "../store/arrivals";
import { Check } from "../ui/Field";
import { MarkedText } from "./Differences";

interface Props {
  questions: Question[];
  answers: Answers;
  onAnswer: (answer: Answers) => void;
}

const WHOSE = { mine: "Yours", theirs: "Theirs", both: "Both, side by side" };

/** What clashes between two copies, asked about value by value. */
export function Questions({ questions, answers, onAnswer }: Props) {
  const group = useId();
  if (!questions.length) return null;
  return (
    <div class="questions">
      <p class="eyebrow">Which is right?</p>
      {questions.map(({ id, rows, options }) => (
        <fieldset key={id}>
          <legend dir="auto">{rows.map(({ label }) => label).join(", ")}</legend>
          {rows.map(
            ({ path, marked }) =>
              marked && (
                <p key={path} class="marked" dir="auto">
                  <MarkedText stretches={marked} />
                </p>
              ),
          )}
          <div class="question-options">
            {options.map((side) => (
              <Check
                key={side}
                group={group + id}
                label={side === "both" ? WHOSE[side] : `${WHOSE[side]}: ${valuesOf(rows, side)}`}
                checked={answers[id] === side}
                onChange={() => onAnswer({ [id]: side })}
              />
            ))}
          </div>
        </fieldset>
      ))}
    </div>
  );
}

function valuesOf(rows: Difference[], side: "mine" | "theirs"): string {
  const texts = rows.map(({ before, after, marked }) => {
    if (marked) return side === "mine" ? "with the struck words" : "with the marked words";
    return (side === "mine" ? before : after) || "none";
  });
  return texts.join(", ");
}
