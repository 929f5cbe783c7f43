/** How things stand with saving, the engine and the offline copy. */

import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../engine";
import { EngineFailure } from "../engine/Progress";
import { anythingUnsaved, type OpenDocument, store } from "../store";
import { trouble } from "../store/database/connection";
import { Button } from "../ui/Button";
import { offline, takeUpdate } from "./installation";

const SLOW_WRITE_MS = 400;

const OFFLINE = {
  unavailable: "online only",
  preparing: "preparing for offline",
  ready: "offline ready",
  file: "runs from a file",
};

export function StateLine({ document }: { document?: OpenDocument }) {
  const { state, progress } = engine.status.value;
  let running = OFFLINE[offline.value];
  if (state === "loading") running = `loading the rules, ${Math.round(progress * 100)}%`;
  if (state === "failed") running = "rules not loaded";
  return (
    <p class="state-line">
      {document ? (
        <Saving document={document} />
      ) : (
        trouble.value && <b data-saved="failed">not saving</b>
      )}
      {(document || trouble.value) && " · "}
      {running}
    </p>
  );
}

function Saving({ document }: { document: OpenDocument }) {
  if (document.erased.value) return <b data-saved="failed">deleted</b>;
  if (store.unsaved.value.includes(document)) return <b data-saved="failed">not saved</b>;
  if (document.provisional.value || !document.data.value)
    return <span data-saved="draft">saves when you edit</span>;
  return <Saved />;
}

/** The saving status. A quick write doesn't change it, and so causes no redraw. */
function Saved() {
  const writing = store.writing.value;
  const [slow, setSlow] = useState(false);
  useLayoutEffect(() => {
    if (!writing) return setSlow(false);
    const timer = setTimeout(setSlow, SLOW_WRITE_MS, true);
    return () => clearTimeout(timer);
  }, [writing]);
  return <span data-saved={writing ? "writing" : "saved"}>{slow ? "saving…" : "saved"}</span>;
}

export function EngineBar() {
  const { state, progress, message } = engine.status.value;
  return state === "loading" ? (
    <progress class="engine-bar" aria-label={message} value={progress * 0.9} />
  ) : null;
}

export function EngineNotice() {
  return <EngineFailure consequence="Your edits wait, and are worked out once it starts." />;
}

/** Updating reloads the page, so it is not offered over work that storage would not take. */
export function UpdateButton() {
  return takeUpdate.value && !anythingUnsaved.value ? (
    <Button
      kind="quiet"
      icon="download"
      title="Reload into the new release"
      onClick={takeUpdate.value}
    >
      Update
    </Button>
  ) : null;
}
