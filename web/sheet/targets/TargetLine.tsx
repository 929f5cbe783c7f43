import "./targets.css";
import type { Chance, TargetOdds } from "../../generated/protocol";
import { percentText } from "../odds/Chances";

interface Props {
  name: string;
  /** It is undefined until Python has answered, which a tap needn't wait for. */
  odds?: TargetOdds;
  pressed?: boolean;
  onPick(): void;
}

/** A target, or one of several moves at a target, with what to expect. */
export function TargetLine({ name, odds, pressed, onPick }: Props) {
  const { standing, is_out, success, success_label, expected = [], out } = odds ?? {};
  const remark = odds?.problem ?? odds?.warning;
  return (
    <button
      type="button"
      class="target"
      data-target={odds?.id}
      data-out={is_out}
      data-once={pressed === undefined || undefined}
      aria-pressed={pressed}
      disabled={!!odds?.problem && !pressed}
      onClick={onPick}
    >
      <span class="target-name">
        <bdi>{name} </bdi>
        <small>{[standing, is_out && "out of the fight"].filter(Boolean).join(", ")} </small>
      </span>
      <span class="target-odds">
        {success && <Figure {...figureOf(success)} label={success_label} />}
        {expected.map(({ label, mean = "", chance }) => (
          <Figure
            key={label}
            label={label}
            {...(chance ? figureOf(chance) : { text: mean, title: "On average" })}
          />
        ))}
        {out && <Figure {...figureOf(out)} label="Put out" />}
      </span>
      {remark && <small class="target-remark">{remark}</small>}
    </button>
  );
}

function figureOf({ percent, exact }: Chance) {
  const [top = 0, bottom = 1] = exact.split("/").map(Number);
  const chance = top / bottom;
  const text = Number.isFinite(chance) ? `${percentText(chance)}%` : percent;
  return { text, title: `${percent}, exactly ${exact}` };
}

function Figure({ text, label, title }: { text: string; label?: string; title: string }) {
  return (
    <span title={title}>
      <b>{text} </b>
      <small>
        <bdi>{label} </bdi>
      </small>
    </span>
  );
}
