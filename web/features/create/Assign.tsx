import { useSignal } from "@preact/signals";
import type { TargetView, TaskView } from "../../generated/protocol";
import { usePart } from "../../sheet/controller";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Form, TextBox } from "../../ui/Form";
import { useCreation } from "./acting";
import { Groups } from "./Groups";
import { TargetName } from "./TargetName";

/** Assigns values to inputs, one tap each. Choosing a value that is in use swaps the two. */
export function Assign({ task }: { task: TaskView }) {
  return (
    <>
      {task.dice && <Roll task={task} />}
      <Groups targets={task.targets}>
        {(target) => <Place key={target.path} task={task} target={target} />}
      </Groups>
    </>
  );
}

function Roll({ task: { key, dice, targets, values } }: { task: TaskView }) {
  const { act, tap } = useCreation();
  const once = targets.length === 1;
  const asking = useSignal(false);
  const entered = useSignal("");
  const ask = (open: boolean) => () => {
    asking.value = open;
  };
  const submit = () => act({ do: "roll", task: key, entered: entered.value }).then(ask(false));
  return (
    <div class="cluster">
      <Button
        key={!values}
        kind={values ? undefined : "primary"}
        icon="die"
        onClick={() => tap({ do: "roll", task: key })}
      >
        {values ? "Roll again" : once ? `Roll ${dice}` : `Roll ${targets.length} × ${dice}`}
      </Button>
      <Button kind="quiet" aria-haspopup="dialog" onClick={ask(true)}>
        Use my own dice
      </Button>
      {asking.value && (
        <Dialog title="Your own dice" onClose={ask(false)}>
          <Form
            onSubmit={submit}
            buttons={
              <Button kind="primary" type="submit">
                Use these
              </Button>
            }
          >
            <TextBox
              first
              required
              label={once ? `Roll ${dice}` : `Roll ${dice} ${targets.length} times`}
              hint={`Type what the dice come to${once ? "" : " each time, with spaces between"}.`}
              text={entered}
            />
          </Form>
        </Dialog>
      )}
    </div>
  );
}

function Place({ task, target }: { task: TaskView; target: TargetView }) {
  const { tap } = useCreation();
  const { path, label, holds } = target;
  const text = usePart(path, ({ view }) => view.value.cells[path]?.text);
  return (
    <div class="creation-field place">
      <TargetName target={target} />
      {task.values && !task.in_order ? (
        <fieldset aria-label={label} data-path={path}>
          {task.values.map(({ position, text, free }) => (
            <button
              key={position}
              type="button"
              aria-pressed={position === holds}
              data-used={free === 0}
              onClick={() => tap({ do: "place", task: task.key, path, position })}
            >
              {text}
            </button>
          ))}
        </fieldset>
      ) : (
        <b class="numeral" data-path={path}>
          {text}
        </b>
      )}
    </div>
  );
}
