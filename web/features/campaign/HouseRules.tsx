import type { ComponentChildren } from "preact";
import type { HouseRuleView } from "../../generated/protocol";
import { Notice } from "../../ui/Notice";

interface Props {
  rules: HouseRuleView[];
  /** The buttons beside a rule. */
  children?: (rule: HouseRuleView) => ComponentChildren;
}

/** A campaign's house rules, each with what it says and what the book said. */
export function HouseRules({ rules, children }: Props) {
  return (
    <ul class="house-rules">
      {rules.map((rule) => (
        <li key={rule.id}>
          <div>
            <p class="numeral">
              <bdi>{rule.label}</bdi> <span class="eyebrow">{rule.kind}</span>
            </p>
            <dl>
              {rule.lines.map(({ label, text, is_formula, book }, index) => (
                <div key={index}>
                  <dt>{label}</dt>
                  <dd>
                    {is_formula ? <code>{text}</code> : <bdi>{text}</bdi>}
                    {book && (
                      <span class="soft">
                        Was <code>{book}</code>
                      </span>
                    )}
                  </dd>
                </div>
              ))}
            </dl>
          </div>
          {children?.(rule)}
        </li>
      ))}
    </ul>
  );
}

/** Lists what was set aside because a later version of the game has no place for it. */
export function SetAside({ lines, children }: { lines: string[]; children?: ComponentChildren }) {
  return lines.length === 0 ? null : (
    <Notice tone="warning">
      <ul class="campaign-changes">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      {children}
    </Notice>
  );
}
