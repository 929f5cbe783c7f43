import type { CreationStepView, TargetView } from "../../generated/protocol";
import { useController, usePart } from "../../sheet/controller";

export const TONES = { open: "notice", full: "good", over: "warning" } as const;

/** The bar that stays in sight as a step scrolls: the values that it affects, and points left. */
export function Tally({ step: { tasks, watch } }: { step: CreationStepView }) {
  const counted = tasks.filter((task) => task.left);
  const current = counted.find((task) => task.standing !== "full") ?? counted.at(-1);
  if (!current && watch.length === 0) return null;
  return (
    <div class="create-tally">
      <div class="create-watch">
        {watch.map((value) => (
          <Watched key={value.path} {...value} />
        ))}
      </div>
      {current && (
        <p role="status" data-tone={TONES[current.standing ?? "open"]}>
          {[current.label, current.left].filter(Boolean).join(": ")}
        </p>
      )}
    </div>
  );
}

/** A step's warnings. They are in the dock, which can grow without moving the fields. */
export function Warnings({ step }: { step: CreationStepView }) {
  const warnings = step.findings.filter(({ kind }) => kind === "warning");
  return (
    <p class="create-warnings" role="status">
      {warnings.map(({ text }) => text.replace(/\.?$/, ".")).join(" ")}
    </p>
  );
}

function Watched({ path, label }: TargetView) {
  const controller = useController();
  const cell = usePart(path, ({ view }) => view.value.cells[path]);
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "why", path })}
    >
      <bdi>{label}</bdi> <b data-path={path}>{cell?.needs ? "?" : cell?.text}</b>
    </button>
  );
}
