import type { ComponentChildren } from "preact";
import type { CaseView, Citation, ModifierView, WhyView } from "../../generated/protocol";
import { useController } from "../controller";
import { Formula } from "./Formula";

/** The sum as one would write it on paper, in the order in which it is computed. */
export function Working({ why }: { why: WhyView }) {
  const chosen = why.cases.find((each) => each.chosen);
  const adjusted = why.applied.length > 0 || why.clamp || why.overridden;
  if (why.formula.length === 0 && !adjusted) return null;
  return (
    <ul class="working" aria-label="Working">
      <Term amount={why.needs && why.base === why.text ? "?" : why.base}>
        {chosen?.label && <span class="soft">{chosen.label}</span>}
        {why.formula.length > 0 ? <Formula pieces={why.formula} /> : "As typed"}
      </Term>
      {why.applied.map((modifier, index) => (
        <Modifier key={index} modifier={modifier} />
      ))}
      {why.clamp && <Term amount={why.computed}>{why.clamp}</Term>}
      {why.overridden && (
        <Term amount={why.text}>
          Your override, in place of {why.computed}
          {why.override_reason && <bdi class="soft">{why.override_reason}</bdi>}
        </Term>
      )}
      {adjusted && (
        <Term amount={why.needs ? "?" : why.text} total>
          Result
        </Term>
      )}
    </ul>
  );
}

interface TermProps {
  amount: string;
  total?: boolean;
  children: ComponentChildren;
}

function Term({ amount, total, children }: TermProps) {
  return (
    <li class={total ? "term total" : "term"}>
      <div>{children}</div>
      <bdi class="numeral">{amount}</bdi>
    </li>
  );
}

function Modifier({ modifier }: { modifier: ModifierView }) {
  const controller = useController();
  const { label, amount, formula, reason, own: id, house_rule } = modifier;
  const own = id && !controller.sheet.readOnly && controller.sheet.character.value.modifiers?.[id];
  return (
    <Term amount={amount}>
      {own ? (
        <label class="check">
          <input
            type="checkbox"
            checked={own.on !== false}
            onChange={(event) =>
              controller.tap({ do: "switch", id, on: event.currentTarget.checked })
            }
          />
          <bdi>{label}</bdi>
        </label>
      ) : (
        <bdi>{label}</bdi>
      )}
      {house_rule && <span class="soft">House rule: {house_rule}</span>}
      {reason && <span class="soft">{reason}</span>}
      {!reason && formula.some((piece) => piece.path || piece.ruling) && (
        <Formula pieces={formula} />
      )}
    </Term>
  );
}

/** The picks that act on something this value rests on. */
export function Causes({ why: { causes = [] } }: { why: WhyView }) {
  return causes.length === 0 ? null : (
    <Part title="Granted along the way">
      <ul class="working aside">
        {causes.map(({ label, path, text }, index) => (
          <Term key={index} amount="">
            <bdi>{label}</bdi>
            <Formula pieces={[{ text, path }]} />
          </Term>
        ))}
      </ul>
    </Part>
  );
}

export function Skipped({ why }: { why: WhyView }) {
  return why.skipped.length === 0 ? null : (
    <Part title="Doesn’t apply">
      <ul class="working aside">
        {why.skipped.map((modifier, index) => (
          <Modifier key={index} modifier={modifier} />
        ))}
      </ul>
    </Part>
  );
}

export function Cases({ why: { cases, groups = [], outcomes = [] } }: { why: WhyView }) {
  return (
    <>
      {groups.length > 0 && (
        <ul class="working" aria-label="Rolled with it">
          {groups.map(({ label, when }, index) => (
            <Term key={index} amount="">
              <span class="soft">{label}</span>
              <Formula pieces={when} />
            </Term>
          ))}
        </ul>
      )}
      <Branches title="How the outcome is decided" branches={outcomes} />
      <Branches title="Which case applies" branches={cases} />
    </>
  );
}

function Branches({ title, branches }: { title: string; branches: CaseView[] }) {
  return branches.length === 0 ? null : (
    <details class="fold">
      <summary>{title}</summary>
      <ul class="working aside">
        {branches.map(({ label, when, chosen }, index) => (
          <Term key={index} amount="">
            {chosen ? <b>{label} (applies)</b> : label}
            <span class="soft">
              {when.length > 0 ? "When " : "Otherwise"}
              <Formula pieces={when} />
            </span>
          </Term>
        ))}
      </ul>
    </details>
  );
}

export function Source({ source: { title, url } }: { source: Citation }) {
  return (
    <cite>
      {url ? (
        <a href={url} target="_blank" rel="noreferrer">
          {title}
        </a>
      ) : (
        title
      )}
    </cite>
  );
}

export function Stages({ why }: { why: WhyView }) {
  const current = why.stages.findLastIndex((stage) => stage.reached);
  return why.stages.length === 0 ? null : (
    <Part title="Stages">
      <ol class="stages">
        {why.stages.map(({ label, severity, threshold, reached }, index) => (
          <li
            key={index}
            data-tone={severity}
            data-reached={reached}
            aria-current={index === current}
          >
            <b>{label}</b> <span>{threshold}</span>
            <Formula pieces={why.thresholds[index] ?? []} />
          </li>
        ))}
      </ol>
    </Part>
  );
}

export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      {children}
    </section>
  );
}
