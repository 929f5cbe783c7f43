import { useLayoutEffect, useMemo } from "preact/hooks";
import { engine } from "../../engine";
import type { GameView } from "../../generated/protocol";
import { newId } from "../../store";
import { inMemory } from "../../store/live";
import { keepWorking, lastWorking } from "./lastWorking";
import { Previewer, type PreviewState, type Subject } from "./preview";
import type { DraftSession } from "./session";

/** Stands for a random character. No sample can have this id. */
export const RANDOM = "?";

export interface DraftState extends PreviewState {
  sample: string;
  subject(): Subject;
  /** Shows a sample afresh; with "", a blank character. */
  show(sample: string): void;
}

export function usePreview(session: DraftSession): DraftState {
  const [draft, files] = [session.document.key, session.files.value];
  const previewer = useMemo(() => previewerFor(draft), [draft]);
  useLayoutEffect(() => {
    previewer.setFiles(files, session.isTyping);
    return () => previewer.stop();
  }, [previewer, files]);
  const state = previewer.state.value;
  return {
    ...state,
    sample: previewer.choice.value.sample ?? state.samples[0]?.id ?? "",
    subject: () => previewer.subject(),
    show: (sample) => previewer.choose(sample === RANDOM ? { sample, seed: newId() } : { sample }),
  };
}

function previewerFor(draft: string): Previewer {
  return new Previewer({
    preview: (files, subject) => engine.call("make.preview", { files, ...subject }),
    review: (files) => engine.call("make.review", { files }),
    liveSheet(opened) {
      const sheet = inMemory({ ...opened, game: opened.game as GameView });
      // This stops the sheet from taking keyboard shortcuts. Undo and the rest belong to the draft.
      sheet.embedded = true;
      return sheet;
    },
    keepWorking: (files) => keepWorking(draft, files),
    lastWorking: () => lastWorking(draft),
  });
}
