import { useState } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import { inFull, moveAt, nameOf } from "../../engine/paths";
import { MAX_TARGETS } from "../../generated/limits";
import { Button } from "../../ui/Button";
import { Check, FieldError } from "../../ui/Field";
import { type Attempt, useController } from "../controller";
import { PanelDialog } from "../panels/PanelDialog";
import { blankAnswers, Prompt } from "../panels/Prompt";
import { useAnswer } from "../useAnswer";
import { TargetLine } from "./TargetLine";

/** How many targets' odds are asked for at a time, so that the first come quickly. */
const BATCH = 10;

/** Whom a move is made at, with its odds beside each. */
export function TargetsPanel({ attempt }: { attempt: Attempt }) {
  const controller = useController();
  const { sheet, aiming, realDice } = controller;
  const [game, view, path] = [sheet.game.value, sheet.view.value, attempt.path ?? ""];
  const move = moveAt(game, path);
  const rolls = controller.rolls(attempt);
  const asked = Object.entries(move?.prompts ?? {}).filter(([id]) =>
    move?.asks_with_target?.includes(id),
  );
  const [answers, setAnswers] = useState(() => blankAnswers(asked));
  const [chosen, setChosen] = useState<string[]>();
  const targets = aiming.targetsFor(move);
  const ticked = chosen?.filter((id) => targets.some((each) => each.id === id));
  const action = { ...attempt, answers };

  function makeAt(at: string[]): void {
    // A prompt's answer can be refused, and what was typed should still be there.
    if (asked.length === 0 || (realDice.peek() && rolls)) controller.attempt({ ...action, at });
    else controller.report(controller.submit(() => controller.act({ ...action, at }), "close"));
  }
  const pick = (id: string) => {
    if (!ticked) return makeAt([id]);
    setChosen(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked, id]);
  };
  const batches = Array.from({ length: Math.ceil(targets.length / BATCH) }, (_, index) =>
    targets.slice(index * BATCH, (index + 1) * BATCH),
  );
  return (
    <PanelDialog
      title={`${move ? inFull(view, path, move.label) : nameOf(game, view, path)}, at whom?`}
    >
      <div class="stack targets">
        {asked.map(([id, field], index) => (
          <Prompt
            key={id}
            field={field}
            first={index === 0}
            value={answers[id] ?? ""}
            onChange={(value) => setAnswers({ ...answers, [id]: value })}
          />
        ))}
        {targets.length === 0 && (
          <p class="soft">
            {aiming.usesFoes
              ? "Jot down a foe’s printed totals, and this move is settled against them."
              : "Nobody else is here."}
          </p>
        )}
        <ul class="target-list">
          {batches.map((batch, index) => (
            <Batch key={index} {...{ batch, action, ticked, pick }} />
          ))}
        </ul>
        <div class="target-options">
          {targets.length > 1 && (
            <Check
              label="Several"
              checked={!!ticked}
              onChange={(on) => setChosen(on ? [] : undefined)}
            />
          )}
          {rolls && targets.length > 0 && (
            <Check
              label="Real dice"
              checked={realDice.value}
              onChange={(on) => {
                realDice.value = on;
              }}
            />
          )}
          {aiming.usesFoes && (
            <Button kind="quiet" icon="plus" onClick={() => controller.open({ kind: "foe" })}>
              Add a foe
            </Button>
          )}
          {move?.target !== "needed" && !ticked && (
            <Button onClick={() => controller.attempt({ ...attempt, at: [] })}>No target</Button>
          )}
          {ticked && (
            <Button
              kind="primary"
              data-once
              disabled={ticked.length === 0 || ticked.length > MAX_TARGETS}
              onClick={() => makeAt(ticked)}
            >
              {move?.label ?? "Roll"} ({ticked.length})
            </Button>
          )}
        </div>
      </div>
      <EngineProgress />
    </PanelDialog>
  );
}

interface BatchProps {
  batch: { id: string; name: string }[];
  action: Attempt;
  /** Set while several are being chosen. */
  ticked?: string[];
  pick(id: string): void;
}

function Batch({ batch, action, ticked, pick }: BatchProps) {
  const controller = useController();
  const at = batch.map(({ id }) => id).filter((id) => !controller.aiming.isHidden(id));
  const request = { ...controller.aiming.sheetsFor(at), action: { ...action, at } };
  const { reply, error } = useAnswer("targets.odds", at.length ? request : undefined);
  return (
    <>
      {error && (
        <li>
          <FieldError text={error} />
        </li>
      )}
      {batch.map(({ id, name }) => (
        <li key={id}>
          <TargetLine
            name={name}
            odds={at.includes(id) ? reply?.find((line) => line.id === id) : undefined}
            pressed={ticked?.includes(id)}
            onPick={() => pick(id)}
          />
          {at.includes(id) && (
            <Button
              kind="quiet"
              icon="chart"
              label={`Odds against ${name}`}
              onClick={() => controller.open({ kind: "compare", attempt: { ...action, at: [id] } })}
            />
          )}
        </li>
      ))}
    </>
  );
}
