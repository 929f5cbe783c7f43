import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import { inFull, moveAt, nameOf } from "../../engine/paths";
import type { DiceBox, Follow, Preview, SheetView } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { Form, TextBox } from "../../ui/Form";
import { type Attempt, useController } from "../controller";
import { ChanceTable } from "../odds/Chances";
import { RulingChoices } from "../own/Rulings";
import { checkTableDice, useTablePreview } from "../targets/tableDice";
import { useAnswer } from "../useAnswer";
import { Needed } from "./Needed";
import { PanelDialog } from "./PanelDialog";
import { blankAnswers, Prompt } from "./Prompt";
import { Part } from "./Working";

/** What a roll or move must know first: its prompts, the table's rulings, or what real dice show. */
export function AttemptPanel({ attempt }: { attempt: Attempt | Follow }) {
  const controller = useController();
  const { sheet } = controller;
  const [game, view] = [sheet.game.value, sheet.view.value];
  const path = attempt.do === "follow" ? "" : (attempt.path ?? "");
  const move = attempt.do === "move" ? moveAt(game, path) : undefined;
  const at = controller.aiming.idsIn(attempt);
  const prompts = at.length ? [] : Object.entries(move?.prompts ?? {});
  const [asked] = useState(path && controller.rolls(attempt) ? controller.rulingsToOffer() : []);
  const [answers, setAnswers] = useState(() => blankAnswers(prompts));
  const [entered, setEntered] = useState<Record<string, string>>({});
  const against = useSignal(attempt.do === "follow" ? "" : (attempt.against ?? ""));
  const real = controller.realDice.value;
  const action = {
    ...attempt,
    ...(prompts.length > 0 && { answers }),
    ...(real && { entered }),
    ...(against.value.trim() && { against: against.value }),
  };
  const request = { ...controller.aiming.sheetsFor(at), action };
  const isAtTable = controller.aiming.isSettledAtTable(attempt);
  const here = useAnswer("rolls.preview", isAtTable ? undefined : request).reply;
  const atTable = useTablePreview(isAtTable ? request : undefined);
  const reply = here ?? atTable;
  const known = real && !reply && prompts.length === 0;
  const boxes = useBoxes(reply, known ? boxOnTile(view, path) : []);
  const questions = prompts.length + asked.length;

  // If there are no real dice to ask for, as with an empty pool, the roll is made at once.
  const [settled, settle] = useState(false);
  useEffect(() => {
    if (!reply || settled || sheet.stale.peek()) return;
    settle(true);
    if (!real || questions > 0 || reply.needs || reply.opposable || boxes.length > 0) return;
    controller.close();
    controller.tap(attempt);
  }, [reply]);

  async function perform(): Promise<void> {
    for (const id of sheet.view.peek().ask.filter((each) => asked.includes(each))) {
      const value = sheet.character.peek().rulings?.[id] ?? game.rulings[id]?.default;
      await controller.act({ do: "set", path: `rulings.${id}`, value });
    }
    if (isAtTable) await checkTableDice(request);
    await controller.act(action);
  }

  const [offered] = useState(
    (isAtTable ? controller.aiming.table?.followUps : view.follow_ups)?.find(
      ({ id }) => "id" in attempt && id === attempt.id,
    ),
  );
  const name =
    offered?.label ?? (path ? nameOf(game, view, path) : at.length ? "The follow-up" : "Any dice");
  const label =
    real && (boxes.length > 0 || known) ? submitLabel(boxes, entered) : (move?.label ?? "Roll");
  return (
    <PanelDialog title={move ? inFull(view, path, move.label) : name}>
      <Form
        onSubmit={() => controller.submit(perform, "close")}
        buttons={<Confirm label={label} warnings={reply?.warnings} />}
      >
        {move?.note && <p class="soft">{move.note}</p>}
        {asked.length > 0 && (
          <p>How does your table roll? You are asked once, and can change it in Build.</p>
        )}
        {asked.map((id) => (
          <Part key={id} title={game.rulings[id]?.label ?? id}>
            <RulingChoices id={id} />
          </Part>
        ))}
        {prompts.map(([id, field], index) => (
          <Prompt
            key={id}
            field={field}
            first={index === 0}
            among={reply?.options[id]}
            value={answers[id] ?? ""}
            onChange={(value) => setAnswers({ ...answers, [id]: value })}
          />
        ))}
        <Needed path={reply?.needs} />
        {reply?.price && <p class="soft">Price: {reply.price}</p>}
        {real
          ? boxes.map((box, index) => (
              <RealDice
                key={box.key}
                box={box}
                alone={boxes.length === 1}
                first={index + questions === 0}
                text={entered[box.key] ?? ""}
                onType={(text) => setEntered({ ...entered, [box.key]: text })}
              />
            ))
          : boxes.length > 0 && <p class="soft">Rolls {boxes.map(boxLabel).join(", ")}.</p>}
        {(reply?.opposable || against.value) && (
          <TextBox label="Opposing roll (optional)" placeholder="dice, or a total" text={against} />
        )}
        <ChanceTable chances={reply?.chances} />
      </Form>
      <EngineProgress />
    </PanelDialog>
  );
}

/** Keeps the last boxes while the dice are half typed, since Python then lists none. */
function useBoxes(preview: Preview | undefined, meanwhile: DiceBox[]): DiceBox[] {
  const [last] = useState({ boxes: [] as DiceBox[] });
  if (preview?.dice.length) last.boxes = preview.dice;
  return preview ? last.boxes : meanwhile;
}

/** Until Python has started, the dice on the tile are all that can be asked for. */
function boxOnTile(view: SheetView, path: string): DiceBox[] {
  const move = view.moves[path];
  const cell = move?.dice ?? view.cells[move?.roll ?? path];
  if (!cell || cell.needs || cell.fault || cell.empty) return [];
  const hint = "Each die, with spaces between.";
  return [{ key: "roll", label: "", dice: cell.text, hint, single: false }];
}

function boxLabel({ label, dice }: DiceBox): string {
  return label ? `${dice} (${label})` : dice;
}

/** Says who rolls the dice of a box that is left empty. */
function submitLabel(boxes: DiceBox[], entered: Record<string, string>): string {
  const filled = boxes.filter(({ key }) => entered[key]?.trim()).length;
  if (filled === 0) return "Roll for me";
  return filled < boxes.length ? "Record, and roll the rest for me" : "Record";
}

interface RealDiceProps {
  box: DiceBox;
  alone: boolean;
  first: boolean;
  text: string;
  onType(text: string): void;
}

function RealDice({ box, alone, first, text, onType }: RealDiceProps) {
  // The box may arrive after the dialog has opened.
  const [focus] = useState(() => (field: HTMLElement | null) => void (first && field?.focus()));
  const isNamed = box.label && !alone;
  return (
    <div>
      <p class="to-roll">
        {box.label || "Roll"} <bdi class="numeral">{box.dice}</bdi>
      </p>
      <Field label={isNamed ? "What these dice show" : "What the dice show"} hint={box.hint}>
        {(control) => (
          <input
            {...control}
            ref={focus}
            data-autofocus={first || undefined}
            aria-label={isNamed ? `${box.label}: what these dice show` : undefined}
            autocomplete="off"
            // A number pad has no space bar, so it serves for one die only.
            inputMode={box.single ? "numeric" : "text"}
            value={text}
            onInput={(event) => onType(event.currentTarget.value)}
          />
        )}
      </Field>
    </div>
  );
}

function Confirm({ label, warnings = [] }: { label: string; warnings?: Preview["warnings"] }) {
  return (
    <Button kind="primary" type="submit" data-tone={warnings[0]?.severity}>
      <span>
        {label}
        <span aria-live="polite">
          {warnings.map(({ text }) => (
            <small key={text}> {text}</small>
          ))}
        </span>
      </span>
    </Button>
  );
}
