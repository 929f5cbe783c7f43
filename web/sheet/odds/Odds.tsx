import "./odds.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { EngineProgress } from "../../engine/Progress";
import type { Chance, OddsRequest, OddsView } from "../../generated/protocol";
import { FieldError } from "../../ui/Field";
import { TextBox } from "../../ui/Form";
import { useAnswer } from "../useAnswer";
import { ChanceTable, MAX_FRACTION } from "./Chances";
import { Chart } from "./Chart";

interface Props {
  roll: OddsRequest;
  /** What to offer under the odds, given the opposing roll that was typed. */
  children?: (against?: string) => ComponentChildren;
}

/** A roll's exact odds: of its outcomes, against a target or another roll, and beside what-ifs. */
export function Odds({ roll, children }: Props) {
  const target = useSignal("");
  const against = useSignal("");
  const opposing = against.value.trim() || undefined;
  const { reply, error } = useAnswer("rolls.odds", {
    ...roll,
    target: target.value.trim() || undefined,
    against: opposing,
  });
  if (!reply) return error ? <FieldError text={error} /> : <EngineProgress />;
  const { odds, tie_rule, what_if, asks } = reply;
  // After an error, hide the last good reply, which no longer matches the fields.
  const answered = error ? undefined : odds;
  return (
    <>
      <ChanceTable chances={odds.chances} />
      {asks.length > 0 && (
        <div class="pair">
          {asks.includes("target") && (
            <div>
              <TextBox label="Target" placeholder="a number" text={target} />
              <Verdict chance={answered?.meets} of="to meet it" />
            </div>
          )}
          {asks.includes("against") && (
            <div>
              <TextBox label="Opposing roll" placeholder="dice, or a total" text={against} />
              <Verdict chance={answered?.wins} of="to win" />
            </div>
          )}
        </div>
      )}
      <FieldError text={error} />
      {answered?.ties && (
        <p class="soft">
          A tie comes up {answered.ties.percent} of the time. {tie_rule}
        </p>
      )}
      {odds.outcomes.length > 0 && (
        <Chart odds={odds} target={odds.meets && Number(target.value.replace("−", "-"))} />
      )}
      {odds.note && <p class="soft">{odds.note}</p>}
      {what_if.length > 0 && (
        <WhatIf rolls={[{ ...odds, label: "As it is", note: "" }, ...what_if]} />
      )}
      {children?.(opposing)}
    </>
  );
}

function Verdict({ chance, of }: { chance?: Chance; of: string }) {
  return (
    <p class="verdict" aria-live="polite">
      {chance && (
        <>
          <b class="numeral">{chance.percent}</b> {of}{" "}
          {chance.exact.length <= MAX_FRACTION && <small>{chance.exact}</small>}
        </>
      )}
    </p>
  );
}

/** Each alternative has a line for its name and note, and its figures under that. */
function WhatIf({ rolls }: { rolls: OddsView[] }) {
  const outcomes = new Map(
    rolls.flatMap(({ chances = [] }) => chances.map(({ id, label }) => [id, label] as const)),
  );
  return (
    <table class="what-if">
      <caption class="eyebrow">What if</caption>
      <tbody>
        {rolls.map(({ label, dice, note, mean, meets, wins, chances }, index) => {
          const figures = [
            ...[...outcomes].map(([id, name]) => [
              name,
              chances?.find((each) => each.id === id)?.percent ?? "0%",
            ]),
            ["Meets", meets?.percent],
            ["Wins", outcomes.size < 2 && wins?.percent],
            ["Mean", outcomes.size < 2 && mean],
          ];
          return (
            <tr key={index}>
              <th scope="row">
                <bdi>{label}</bdi> <small>{dice}</small>
                {note && <small class="what-if-note"> {note}</small>}
              </th>
              {figures.map(
                ([name, figure], column) =>
                  figure && (
                    <td key={column}>
                      <small>{name} </small>
                      <b class="numeral">{figure}</b>
                    </td>
                  ),
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
