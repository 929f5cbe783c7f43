import { engine } from "../../engine";
import type { StoredSheet } from "../../store";
import { Icon } from "../../ui/Icon";
import { useLoaded } from "../../ui/useLoaded";
import { Findings, tally, toneOf } from "./Findings";

/** The summary is requested once edits pause, so that it never delays one. */
const PAUSE_MS = 300;

/** For Build: one line on what is unfinished or over budget, which opens to a list. */
export function CreationSummary({ sheet }: { sheet: StoredSheet }) {
  const character = sheet.character.value;
  const ask = () => engine.call("creation.view", { character });
  const { result: reply } = useLoaded(ask, [character], PAUSE_MS);
  const steps = reply?.steps ?? [];
  // The line is drawn before Python answers, so that the answer doesn't shift the fields.
  return (
    <details
      class="creation-summary screen-only"
      data-tone={reply ? toneOf(steps.flatMap((step) => step.findings)) : "calm"}
    >
      <summary>
        <span>
          <b>Creation</b> {reply && (tally(steps) || "Every step is done")}
        </span>
        <Icon name="down" />
      </summary>
      <Findings sheet={sheet} steps={steps} />
    </details>
  );
}
