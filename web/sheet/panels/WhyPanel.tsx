import { useContext } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import { fieldAt, nameOf } from "../../engine/paths";
import type { FieldView, WhyView } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { Chip, Notice } from "../../ui/Notice";
import { type Attempt, useController, usePart } from "../controller";
import { WhyExtension } from "../extension";
import { ChanceTable } from "../odds/Chances";
import { RulingChoices } from "../own/Rulings";
import { useAnswer } from "../useAnswer";
import { useFieldState } from "../widgets/fieldState";
import { hasPips, Pips } from "../widgets/Pips";
import { Value } from "../widgets/Value";
import { InputFor, Needed } from "./Needed";
import { PanelDialog } from "./PanelDialog";
import { Cases, Causes, Part, Skipped, Source, Stages, Working } from "./Working";
import "./why.css";

/** Why a value is what it is, and every way to change it. */
export function WhyPanel({ path, attempt }: { path: string; attempt?: Attempt }) {
  const { sheet } = useController();
  const { cells, moves } = sheet.view.value;
  const rolled = attempt?.path ?? path;
  // A move has dice of its own where modifiers are aimed at it.
  const movesDice = moves[rolled]?.roll === path ? moves[rolled]?.dice : undefined;
  const { reply, error } = useAnswer("sheet.why", {
    character: sheet.character.value,
    path,
    ...(movesDice && { move: rolled }),
  });
  const why = reply?.path === path ? reply : undefined;
  const field = fieldAt(sheet.game.value, path);
  const cell = movesDice ?? cells[path];
  return (
    <PanelDialog title={nameOf(sheet.game.value, sheet.view.value, path)}>
      <div class="why-head">
        {cell && <Value field={field} cell={cell} />}
        {field?.kind === "input" && <InputFor key={path} path={path} bare />}
        {(attempt || field?.type === "dice") && !cell?.needs && !cell?.fault && (
          <RollButtons attempt={attempt ?? { do: "roll", path }} />
        )}
      </div>
      {cell?.notation && (
        <p class="soft">
          In dice notation: <code>{cell.notation}</code>
        </p>
      )}
      {field && cell && hasPips(field, cell) && !sheet.readOnly && (
        <Pips path={path} name={field.label} cell={cell} />
      )}
      <ChanceTable chances={(moves[rolled] ?? cells[rolled])?.chances} />
      {why ? <Explanation key={path} why={why} field={field} /> : <EngineProgress />}
      <FieldError text={error} />
    </PanelDialog>
  );
}

function RollButtons({ attempt }: { attempt: Attempt }) {
  const controller = useController();
  const inPlay = controller.mode !== "build";
  const showOdds = () =>
    controller.open({ kind: "odds", path: attempt.path, ...(inPlay && { attempt }) });
  return (
    <div class="cluster">
      <Button icon="chart" onClick={showOdds}>
        Odds
      </Button>
      {inPlay && (
        <Button kind="primary" icon="die" onClick={() => controller.attempt(attempt)}>
          Roll
        </Button>
      )}
    </div>
  );
}

function Explanation({ why, field }: { why: WhyView; field?: FieldView }) {
  const { source } = why;
  return (
    <>
      {why.fault && <Notice tone="danger">{why.fault}</Notice>}
      <Needed path={why.needs === why.path ? undefined : why.needs} />
      <Working why={why} />
      <Causes why={why} />
      <Cases why={why} />
      <Stages why={why} />
      <Skipped why={why} />
      {why.house_rule && (
        <p>
          <Chip tone="notice">House rule: {why.house_rule}</Chip>
        </p>
      )}
      {(why.note || source) && (
        <p class="why-note">
          {why.note}
          {source && <Source source={source} />}
        </p>
      )}
      {why.rulings.length > 0 && (
        <Part title="Rulings behind it">
          {why.rulings.map((id) => (
            <RulingFold key={id} id={id} />
          ))}
        </Part>
      )}
      <Changes why={why} field={field} />
    </>
  );
}

function RulingFold({ id }: { id: string }) {
  const ruling = useController().sheet.game.value.rulings[id];
  const { value } = useFieldState(`rulings.${id}`);
  return (
    <details class="fold">
      <summary>
        {ruling?.label} <span>{ruling?.options.find((option) => option.id === value)?.label}</span>
      </summary>
      <RulingChoices id={id} />
    </details>
  );
}

function Changes({ why, field }: { why: WhyView; field?: FieldView }) {
  const controller = useController();
  const { path } = why;
  const Extension = useContext(WhyExtension);
  const override = usePart(path, ({ character }) => character.value.overrides?.[path]);
  if (controller.sheet.readOnly) return null;
  const adds = field?.kind !== "ladder" && (field?.type === "number" || field?.type === "dice");
  return (
    <div class="cluster why-changes">
      {adds && (
        <Button icon="plus" onClick={() => controller.open({ kind: "modifier", to: path })}>
          Add a modifier
        </Button>
      )}
      {(adds || field?.kind !== "input") && (
        <Button icon="pencil" onClick={() => controller.open({ kind: "override", path })}>
          {override ? "Edit override" : "Override"}
        </Button>
      )}
      {override && (
        <Button
          icon="undo"
          onClick={() => controller.tap({ do: "override", path, override: null })}
        >
          Remove override
        </Button>
      )}
      {Extension && <Extension why={why} sheet={controller.sheet} />}
    </div>
  );
}
