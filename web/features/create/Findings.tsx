import "./findings.css";
import type { FindingView, StepProgress } from "../../generated/protocol";
import type { StoredSheet } from "../../store";
import { Icon } from "../../ui/Icon";
import { countText } from "../../ui/wording";
import { StepLink } from "./StepLink";

export function toneOf(findings: FindingView[]): "good" | "notice" | "warning" {
  if (findings.some(({ kind }) => kind === "warning")) return "warning";
  return findings.length > 0 ? "notice" : "good";
}

const ICONS = { good: "check", notice: "pencil", warning: "warning" } as const;

interface Props {
  sheet: StoredSheet;
  steps: StepProgress[];
  /** Leaves out the steps that are done. */
  brief?: boolean;
  current?: string;
}

/** Lists the steps as links, each with what is unfinished or against the rules in it. */
export function Findings({ sheet, steps, brief, current }: Props) {
  return (
    <ol class="findings">
      {steps.map(({ id, label, findings }, index) =>
        brief && findings.length === 0 ? null : (
          <li key={id} data-tone={toneOf(findings)}>
            <StepLink sheet={sheet} step={id} aria-current={id === current ? "step" : undefined}>
              <Icon name={ICONS[toneOf(findings)]} />
              <span>
                <b>
                  {index + 1}. <bdi>{label}</bdi>
                </b>
                {findings.length === 0 && <span class="visually-hidden"> Done</span>}
                {findings.map(({ text }) => (
                  <small key={text}> {text}</small>
                ))}
              </span>
              <Icon name="forward" />
            </StepLink>
          </li>
        ),
      )}
    </ol>
  );
}

/** Sums up the steps, as in "2 steps unfinished, 1 warning". */
export function tally(steps: StepProgress[]): string {
  const open = steps.filter(({ findings }) => findings.some(({ kind }) => kind !== "warning"));
  const warnings = steps.flatMap(({ findings }) =>
    findings.filter(({ kind }) => kind === "warning"),
  );
  return [
    open.length > 0 && `${countText(open.length, "step")} unfinished`,
    warnings.length > 0 && countText(warnings.length, "warning"),
  ]
    .filter(Boolean)
    .join(", ");
}
