import "./chances.css";
import { useContext } from "preact/hooks";
import type { OutcomeChance } from "../../generated/protocol";
import { areComplete, KeyedOutcomes } from "./OutcomeKey";

/** A fraction of more characters than this tells a reader nothing. */
export const MAX_FRACTION = 20;

interface Props {
  chances?: OutcomeChance[];
}

/** A percentage, which is never rounded to 0% or 100%. */
export function percentText(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1";
  return chance > 0.99 && chance < 1 ? ">99" : String(Math.round(chance * 100));
}

/** Each outcome's chance, small enough for a roll's button. A narrow one drops the names. */
export function Chances({ chances = [] }: Props) {
  const keyed = useContext(KeyedOutcomes);
  if (chances.length === 0) return null;
  const described = chances.map(({ label, percent }) => `${label} ${percent}`).join(", ");
  const complete = areComplete(chances);
  // With a key, figures are identified by position, so impossible outcomes keep their slots.
  const figures =
    complete && keyed.length > chances.length
      ? keyed.map(
          (outcome) => chances.find(({ id }) => id === outcome.id) ?? { ...outcome, chance: 0 },
        )
      : chances;
  return (
    <span class="chances" title={described} data-lone={!complete}>
      <span class="chance-strip">
        {chances.map(({ id, success, chance }) => (
          <i key={id} data-success={success} style={{ width: `${chance * 100}%` }} />
        ))}
      </span>
      {figures.map(({ id, label, success, chance }) => (
        <span key={id} class="chance" data-outcome={id} data-success={success}>
          <bdi> {label} </bdi>
          {percentText(chance)}
          <span>%</span>
        </span>
      ))}
    </span>
  );
}

/** The same in full, with the exact fractions. */
export function ChanceTable({ chances = [] }: Props) {
  if (chances.length === 0) return null;
  return (
    <ul class="chance-table" aria-label="Outcomes">
      {chances.map(({ id, label, success, chance, percent, exact }) => (
        <li key={id} data-outcome={id} data-success={success}>
          <bdi>{label} </bdi>
          {exact.length <= MAX_FRACTION && <small>{exact} </small>}
          <b class="numeral">{percent}</b>
          <span class="bar" style={{ "--share": String(chance) }} />
        </li>
      ))}
    </ul>
  );
}
