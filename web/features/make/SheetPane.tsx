import { useMemo, useState } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import type { WhyView } from "../../generated/protocol";
import { BuildView } from "../../sheet/BuildView";
import { useController } from "../../sheet/controller";
import { WhyExtension } from "../../sheet/extension";
import { PlayView } from "../../sheet/PlayView";
import { attempt } from "../../shell/overlay";
import type { LiveSheet } from "../../store/live";
import { Button } from "../../ui/Button";
import { EmptyState } from "../../ui/Notice";
import { Segments, Select } from "../../ui/Select";
import { useEditor } from "./context";
import { withoutGame } from "./preview";
import { RANDOM } from "./usePreview";

const VIEWS = [
  { id: "build", label: "Build" },
  { id: "play", label: "Play" },
];

/** A real sheet of the draft, which stores nothing. */
export function SheetPane() {
  const { sheet, broken, remark, samples, sample, show, openDefinition } = useEditor();
  const { view, showView } = useEditor();
  const [finding, setFinding] = useState(false);
  // A keystroke in the text draws the editor again, but needn't draw the sheet.
  const drawn = useMemo(
    () => sheet && (view === "play" ? <PlayView sheet={sheet} /> : <BuildView sheet={sheet} />),
    [sheet, view],
  );

  function find(event: MouseEvent): void {
    if (!finding && !event.altKey) return;
    const path = pathNear(event.target as Element);
    if (!path) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "click") return;
    setFinding(false);
    openDefinition(path);
  }

  return (
    <section class="editor-sheet" aria-label="Its sheet">
      <div class="sheet-tools">
        <Segments aria-label="View of the sheet" options={VIEWS} chosen={view} choose={showView} />
        <Select
          aria-label="Character on the sheet"
          options={[
            ...samples,
            { id: "", label: "A blank character" },
            { id: RANDOM, label: "A random character" },
          ]}
          chosen={sample}
          choose={show}
        />
        <Button
          kind="quiet"
          icon="history"
          label="Start the character over"
          onClick={() => show(sample)}
        />
        <Button
          icon="search"
          label="Find a definition"
          aria-pressed={finding}
          onClick={() => setFinding(!finding)}
        >
          <span>Find</span>
        </Button>
      </div>
      <p
        class="sheet-remark"
        role="status"
        data-tone={finding ? "notice" : broken || remark ? "warning" : "calm"}
      >
        {finding
          ? "Tap anything on the sheet to open its definition."
          : broken && sheet
            ? "A mistake: this is the last sheet that worked."
            : (remark ?? "A real sheet. Nothing on it is saved.")}
      </p>
      <div
        class="sheet-preview"
        data-finding={finding}
        onClickCapture={find}
        onMouseDownCapture={find}
      >
        {sheet ? (
          <WhyExtension.Provider value={ValueActions}>{drawn}</WhyExtension.Provider>
        ) : broken ? (
          <EmptyState icon="warning" title="No sheet yet">
            It appears when the game’s mistakes are mended.
          </EmptyState>
        ) : (
          <EngineProgress />
        )}
      </div>
    </section>
  );
}

/** A tap on a label means the value beside it. */
function pathNear(target: Element): string | undefined {
  for (let around: Element | null = target; around; around = around.parentElement) {
    if (around.matches(".items, .section, .page, dialog")) return undefined;
    const found = around.matches("[data-path]") ? around : around.querySelector("[data-path]");
    if (found) return found.getAttribute("data-path") ?? undefined;
  }
  return undefined;
}

/** What a designer can do with a value, from its explanation. */
function ValueActions({ why: { path }, sheet }: { why: WhyView; sheet: LiveSheet }) {
  const { session, openDefinition, openChart, openExamples } = useEditor();
  const controller = useController();
  const closing = (act: () => unknown) => () => {
    controller.close();
    act();
  };
  const pin = () =>
    attempt("This can’t be pinned", async () => {
      await session.edit({ do: "pin", path, character: withoutGame(sheet.character.peek()) });
      openExamples();
    });
  return (
    <>
      <Button icon="pencil" onClick={closing(() => openDefinition(path))}>
        Open its definition
      </Button>
      <Button icon="check" onClick={closing(pin)}>
        Pin as an example
      </Button>
      <Button icon="chart" onClick={closing(() => openChart(path))}>
        Chart it
      </Button>
    </>
  );
}
