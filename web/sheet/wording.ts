import type { ActionReport } from "../generated/protocol";

/** An amount with its sign, be it a number or dice. */
export function withSign(amount: unknown): string {
  return String(amount)
    .replace(/^(?![-+−])/, "+")
    .replace("-", "−");
}

/** A step as a screen reader should say it. */
export function spokenText(step: ActionReport): string {
  const { label, roll, against, more = [], outcome, notes, targets = [] } = step;
  const stories = targets.flatMap(({ story, states }) => [
    story.map(({ text }) => text).join(""),
    ...states.map(({ text }) => text),
  ]);
  const dice = [
    roll?.text,
    against && `against ${against.text}`,
    ...more.map((each) => `${each.label} ${each.roll.text}`),
  ];
  return [
    label,
    ...(stories.length ? stories : [...dice, outcome?.label]),
    ...notes.map(({ text }) => text),
  ]
    .filter(Boolean)
    .join(". ");
}
