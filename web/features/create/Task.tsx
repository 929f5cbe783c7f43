import { fieldAt } from "../../engine/paths";
import type { TargetView, TaskView } from "../../generated/protocol";
import { useController, usePart } from "../../sheet/controller";
import { Sections } from "../../sheet/Sections";
import { Input, TextField } from "../../sheet/widgets/Input";
import { Item } from "../../sheet/widgets/Item";
import { Assign } from "./Assign";
import { Groups } from "./Groups";
import { Pick } from "./Pick";
import { TONES } from "./Tally";
import { TargetName } from "./TargetName";

export function Task({ task }: { task: TaskView }) {
  return (
    <section class="task" data-task={task.key}>
      {task.label && (
        <div class="ruled task-head">
          <h2 dir="auto">{task.label}</h2>
          {task.left && <p data-tone={TONES[task.standing ?? "open"]}>{task.left}</p>}
        </div>
      )}
      {task.note && <p class="soft">{task.note}</p>}
      {task.kind === "assign" ? (
        <Assign task={task} />
      ) : task.kind === "pick" ? (
        <Pick task={task} />
      ) : (
        <Fields task={task} />
      )}
    </section>
  );
}

function Fields({ task: { kind, targets, section, move } }: { task: TaskView }) {
  const Target = kind === "tick" ? Tick : Line;
  return (
    <>
      <Groups targets={targets} class={kind === "tick" ? "options brief" : undefined}>
        {(target) => <Target key={target.path} target={target} steps={kind === "spend"} />}
      </Groups>
      <Sections sections={[section]} />
      {move && (
        <div class="items as-buttons">
          <Item kind="move" path={move} form="tile" />
        </div>
      )}
    </>
  );
}

interface TargetProps {
  target: TargetView;
  steps: boolean;
}

function Line({ target, steps }: TargetProps) {
  const { path, label } = target;
  const field = fieldAt(useController().sheet.game.value, path);
  if (!field) return <TextField path={path} label={label} long={path === "notes"} />;
  return (
    <Input path={path} field={field} name={label} atTable={steps}>
      {(control) => (
        <div class="creation-field" data-type={field.type}>
          <TargetName target={target} />
          {control}
        </div>
      )}
    </Input>
  );
}

function Tick({ target: { path, label, shows = "" } }: TargetProps) {
  const field = fieldAt(useController().sheet.game.value, path);
  const cell = usePart(shows, ({ view }) => view.value.cells[shows]);
  if (!field) return null;
  return (
    <Input path={path} field={field} name={label}>
      {(control) => (
        <div class="option tick">
          {control}
          <bdi aria-hidden="true">{label}</bdi>
          {cell && !cell.needs && <b class="numeral">{cell.text}</b>}
        </div>
      )}
    </Input>
  );
}
