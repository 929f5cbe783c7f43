import "./create.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { CreationStepView, CreationView } from "../../generated/protocol";
import { Dock } from "../../sheet/Dock";
import { Portrait } from "../../sheet/Portrait";
import { Sections } from "../../sheet/Sections";
import { SheetFrame } from "../../sheet/SheetFrame";
import { UndoKeys } from "../../sheet/Undo";
import { useAnswer } from "../../sheet/useAnswer";
import { DocumentNotices, StorageNotice } from "../../shell/Notices";
import { readdress, shown } from "../../shell/router";
import { EngineBar, EngineNotice, StateLine } from "../../shell/Status";
import { useTitle } from "../../shell/title";
import type { StoredSheet } from "../../store";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { CreatedSheet, useCreation } from "./acting";
import { goToStep, SUMMARY, sheetAddress, stepAddress } from "./address";
import { Findings, tally, toneOf } from "./Findings";
import { keepStep, lastStep } from "./lastStep";
import { StepLink } from "./StepLink";
import { Tally, Warnings } from "./Tally";
import { Task } from "./Task";

interface Props {
  sheet: StoredSheet;
  /** By default, the first. */
  step?: string;
  /** What to draw until Python answers. */
  known?: CreationView;
}

/** Guided creation: one step to a screen, and then a summary. */
export function CreatePage({ sheet, step = "", known }: Props) {
  const character = sheet.character.value;
  const isSummary = step === SUMMARY;
  const answer = useAnswer("creation.view", isSummary ? { character } : { character, step });
  const beforeReload = useMemo(() => lastStep(character, step), [step]);
  const view = answer.reply ?? known ?? beforeReload;
  const game = sheet.game.value;
  const id = view?.step?.id ?? step;
  const index = isSummary ? view?.steps.length : view?.steps.findIndex((each) => each.id === id);
  const noun = game.noun ?? "character";
  const title = isSummary ? character.name || `Your ${noun}` : (view?.step?.label ?? game.title);
  const isProvisional = sheet.document.provisional.value;
  useTitle(title, `New ${noun}`);
  useLayoutEffect(() => {
    if (!isProvisional) readdress(...stepAddress(sheet, id));
  }, [isProvisional, id]);
  useEffect(() => {
    if (answer.reply) keepStep(character, answer.reply.step?.id ?? SUMMARY, answer.reply);
  }, [answer.reply]);

  return (
    <CreatedSheet.Provider value={sheet}>
      <div class="create" style={accentStyle(game.accent)}>
        <header class="create-bar">
          <a class="button quiet icon-only" href="#/" aria-label="Library" title="Library">
            <Icon name="home" />
          </a>
          <div class="create-game">
            <bdi>{game.title}</bdi>
            <StateLine document={sheet.document} />
          </div>
          {view && <StepList sheet={sheet} view={view} index={index ?? 0} />}
          <EngineBar />
        </header>
        {view && <Progress view={view} index={index ?? 0} />}
        <main>
          <SheetFrame sheet={sheet} mode="build">
            {view?.step && <Tally step={view.step} />}
            {view?.step && (
              <nav class="create-rail" aria-label="All steps">
                <Findings sheet={sheet} steps={view.steps} current={view.step.id} />
              </nav>
            )}
            <div class="page create-page stack">
              <EngineNotice />
              <StorageNotice />
              <DocumentNotices document={sheet.document} />
              <div class="create-title">
                {isSummary && <Portrait />}
                <h1 tabIndex={-1} dir="auto">
                  {title}
                </h1>
              </div>
              {answer.error && <Notice tone="danger">{answer.error}</Notice>}
              {!view && !answer.error && <p role="status">Opening this step…</p>}
              {view?.step && (
                <CreationStep step={view.step} rollsAll={index === 0 && view.by_chance} />
              )}
              {view && !view.step && <Finish view={view} />}
            </div>
            <Dock hint="Skip any step, and come back to it.">
              {view?.step && <Warnings step={view.step} />}
              {view && <Onward view={view} index={index ?? 0} />}
            </Dock>
            <UndoKeys />
          </SheetFrame>
        </main>
      </div>
    </CreatedSheet.Provider>
  );
}

interface Position {
  view: CreationView;
  index: number;
}

/** A bar for each step: full where it is done. The list of steps says the same in words. */
function Progress({ view: { steps }, index }: Position) {
  return (
    <div class="create-progress" aria-hidden="true">
      {steps.map(({ id, findings }, place) => (
        <i
          key={id}
          data-current={place === index}
          data-done={place < index && findings.length === 0}
        />
      ))}
    </div>
  );
}

function StepList({ sheet, view: { steps }, index }: Position & { sheet: StoredSheet }) {
  const open = useSignal(false);
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  return (
    <>
      <Button kind="quiet" icon="list" aria-haspopup="dialog" onClick={show(true)}>
        {index < steps.length ? `Step ${index + 1} of ${steps.length}` : "Steps"}
      </Button>
      {open.value && (
        <Dialog title="Steps" onClose={show(false)}>
          <Findings sheet={sheet} steps={steps} current={steps[index]?.id} />
          <StepLink class="button" sheet={sheet} step={SUMMARY}>
            Go to the summary
          </StepLink>
        </Dialog>
      )}
    </>
  );
}

function Onward({ view: { steps }, index }: Position) {
  const { sheet } = useCreation();
  const before = steps[index - 1];
  return (
    <nav class="create-onward" aria-label="Steps">
      {before && (
        <StepLink
          class="button icon-only"
          sheet={sheet}
          step={before.id}
          aria-label="Previous step"
        >
          <Icon name="back" />
        </StepLink>
      )}
      {index < steps.length ? (
        <StepLink class="button primary" sheet={sheet} step={steps[index + 1]?.id ?? SUMMARY}>
          Next
        </StepLink>
      ) : (
        <a class="button primary" href={sheetAddress(sheet, "play")}>
          Play
        </a>
      )}
    </nav>
  );
}

function CreationStep({ step, rollsAll }: { step: CreationStepView; rollsAll: boolean }) {
  const { tap } = useCreation();
  return (
    <>
      {(step.note || step.source?.url) && (
        <p class="create-note">
          {step.note}{" "}
          {step.source?.url && (
            <a href={step.source.url} title={step.source.title} target="_blank" rel="noreferrer">
              In the book <Icon name="external" />
            </a>
          )}
        </p>
      )}
      {(step.by_chance || rollsAll) && (
        <div class="cluster">
          {rollsAll && <RollAll />}
          {step.by_chance && (
            <Button
              aria-disabled={!step.left_to_chance}
              onClick={() => step.left_to_chance && tap({ do: "chance", step: step.id })}
            >
              Choose for me
            </Button>
          )}
        </div>
      )}
      {step.tasks.map((task) => (
        <Task key={task.key} task={task} />
      ))}
    </>
  );
}

function RollAll({ label = "Roll it all" }: { label?: string }) {
  const { sheet, tap } = useCreation();
  async function roll(): Promise<void> {
    const { visit } = shown.peek();
    const rolled = await tap({ do: "chance" });
    // While Python was starting, the player may have gone elsewhere.
    if (rolled && visit === shown.peek().visit) await goToStep(sheet, SUMMARY);
  }
  return (
    <Button icon="die" onClick={roll}>
      {label}
    </Button>
  );
}

function Finish({ view: { steps, by_chance } }: { view: CreationView }) {
  const { sheet } = useCreation();
  const findings = steps.flatMap((step) => step.findings);
  return (
    <>
      <Notice tone={toneOf(findings)}>
        {findings.length > 0
          ? `${tally(steps)}. You can play all the same.`
          : "Every step is done, and within the rules."}
      </Notice>
      <Findings sheet={sheet} steps={steps} brief />
      <div class="cluster">
        {by_chance && findings.some(({ kind }) => kind === "unfinished") && (
          <RollAll label="Roll the rest" />
        )}
        <a class="button" href={sheetAddress(sheet, "build")}>
          See the whole sheet
        </a>
      </div>
      <SheetFrame sheet={sheet} mode="card">
        <Sections sections={sheet.game.value.layouts.card} />
      </SheetFrame>
    </>
  );
}
