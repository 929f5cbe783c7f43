import type { ComponentChildren } from "preact";
import type { StateView } from "../generated/protocol";
import { Chip } from "../ui/Notice";
import { useController, usePart } from "./controller";

/** The character's conditions, worst first. Build also has the calm remarks. */
export function States({ children }: { children?: ComponentChildren }) {
  const { mode, sheet } = useController();
  const states = usePart(mode, ({ view }) =>
    view.value.states.filter(({ severity }) => mode === "build" || severity !== "calm"),
  );
  return (
    <ul class="states" aria-label="Conditions">
      {states.map((state) => (
        <li key={state.text}>
          <State state={state} />
        </li>
      ))}
      {states.length === 0 && mode === "play" && (
        <li class="no-states">
          {/*
           * Play has no masthead on a phone, so the game's name shows here while there are no
           * states.
           */}
          <bdi class="eyebrow" aria-hidden="true" data-text={sheet.game.value.title} />
          No conditions
        </li>
      )}
      {children}
    </ul>
  );
}

function State({ state: { text, severity, path } }: { state: StateView }) {
  const controller = useController();
  const chip = (
    <Chip tone={severity}>
      <bdi>{text}</bdi>
    </Chip>
  );
  return path ? (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "why", path })}
    >
      {chip}
    </button>
  ) : (
    chip
  );
}
