import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { engine } from "./client";

/** Stands in for work that waits on Python: how far it has got, or why it stopped. */
export function EngineProgress() {
  const { state, progress, message } = engine.status.value;
  if (state !== "loading") return <EngineFailure />;
  return (
    <label class="soft">
      {message}
      <progress value={progress} />
    </label>
  );
}

export function EngineFailure({ consequence }: { consequence?: string }) {
  const { state, message, gone } = engine.status.value;
  return state === "failed" ? (
    <Notice tone="danger">
      <p>
        {message} {consequence}
      </p>
      <div>
        {gone ? (
          <Button onClick={() => location.reload()}>Reload</Button>
        ) : (
          <Button onClick={engine.retry}>Try again</Button>
        )}
      </div>
    </Notice>
  ) : null;
}
