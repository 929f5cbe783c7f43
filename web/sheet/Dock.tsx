import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { WaitingChoices } from "./choices/WaitingChoices";
import { useController } from "./controller";
import { FollowUps } from "./FollowUps";
import { Report } from "./Report";
import { UndoButtons } from "./Undo";
import "./dock.css";

interface Props {
  /** Shown before anything has been done. Without it, the dock is hidden until then. */
  hint?: string;
  children?: ComponentChildren;
}

/** The last thing done, and the way to take it back. */
export function Dock({ hint, children }: Props) {
  const controller = useController();
  const { done, undone } = controller.sheet.history.value;
  const [last, redoable] = [done.at(-1), undone.at(-1)];
  const problem = controller.problem.value;
  const dock = useRef<HTMLDivElement>(null);
  // A step can add rows, or make the dock taller, and so cover the button that a key pressed.
  useEffect(() => {
    const pressed = dock.current?.parentElement?.querySelector(".page button:focus-visible");
    pressed?.scrollIntoView({ block: "nearest" });
  }, [last, problem]);
  if (!(problem || hint || last || redoable || controller.sheet.stale.value)) return null;
  return (
    <div ref={dock} class="dock screen-only">
      {problem && (
        <p class="field-error" role="alert">
          {problem}
        </p>
      )}
      <p class="when-pending">The dotted numbers are still being worked out.</p>
      <button
        type="button"
        class="dock-last"
        aria-haspopup="dialog"
        onClick={() => controller.open({ kind: "history" })}
      >
        <span class="visually-hidden">History. </span>
        {redoable ? (
          <span class="soft">
            Undone: <bdi>{redoable.label}</bdi>
          </span>
        ) : last ? (
          <Report key={last.id} step={last} brief={controller.mode !== "build" || !!last.roll} />
        ) : (
          <span class="soft dock-hint">{hint}</span>
        )}
      </button>
      {!controller.sheet.readOnly && (
        <UndoButtons steps={controller} canUndo={!!last} canRedo={!!redoable} />
      )}
      {children}
      <FollowUps />
      <WaitingChoices />
    </div>
  );
}
