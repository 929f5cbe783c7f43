import { useState } from "preact/hooks";
import type { TargetResult } from "../../generated/protocol";

interface Props {
  target: TargetResult;
  /** Its numbers are buttons that explain them. Leave this off inside another button. */
  explained?: boolean;
}

/** What came of a move at one target. */
export function Story({ target: { story, states }, explained }: Props) {
  const [opened, open] = useState<number>();
  const [heading, ...lines] = (opened !== undefined && story[opened]?.why) || [];
  return (
    <span class="story">
      <bdi>
        {story.map(({ text, why }, index) =>
          why && explained ? (
            <button
              key={index}
              type="button"
              aria-expanded={index === opened}
              onClick={() => open(index === opened ? undefined : index)}
            >
              {text}
            </button>
          ) : why ? (
            <b key={index}>{text}</b>
          ) : (
            text
          ),
        )}
      </bdi>{" "}
      {states.map(({ text, severity }) => (
        <bdi key={text} class="step-note" data-tone={severity}>
          {text}{" "}
        </bdi>
      ))}
      {heading && (
        <span class="story-why">
          <b dir="auto">{heading}</b>
          {lines.map((line, index) => (
            <span key={index} dir="auto">
              {line}
            </span>
          ))}
        </span>
      )}
    </span>
  );
}
