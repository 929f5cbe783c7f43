import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { ChoiceView } from "../../generated/protocol";
import type { Action } from "../../store/live";
import { Button } from "../../ui/Button";
import { Form, TextBox } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { useController } from "../controller";
import { PanelDialog } from "../panels/PanelDialog";
import { Changes } from "../picker/Entry";
import { useAnswer } from "../useAnswer";
import { Options } from "./Options";

const FEW = 4;

/** One choice. Nothing is saved until it is confirmed, and then the next waiting choice opens. */
export function ChoicePanel({ id }: { id: string }) {
  const controller = useController();
  const { character, view } = controller.sheet;
  const taken = useSignal<string[] | undefined>(undefined);
  const query = useSignal("");
  const settling = useSignal(false);
  const request = { character: character.value, id, taken: taken.value, query: query.value };
  const { reply, error } = useAnswer("choices.view", settling.value ? undefined : request);
  // While the answer is being saved, keep showing the last view and ask Python nothing.
  const drawn = useRef<ChoiceView | undefined>(undefined);
  drawn.current = reply ?? drawn.current;
  const choice = drawn.current;
  const waiting = view.value.choices ?? [];
  const others = waiting.filter((each) => each.id !== id);
  const title = (choice ?? waiting.find((each) => each.id === id))?.label ?? "Choose";

  async function settle(action: Action): Promise<void> {
    if (settling.peek()) return;
    settling.value = true;
    const walksOn = waiting.length > others.length;
    if (!(await controller.tap(action))) settling.value = false;
    else controller.afterChoice(id, walksOn ? view.peek().choices?.[0]?.id : undefined);
  }

  return (
    <PanelDialog tall title={title}>
      {error && !settling.value && <Notice tone="danger">{error}</Notice>}
      {!choice && !error && <p role="status">Opening this choice…</p>}
      {choice && (
        <Form
          onSubmit={async () => {
            if (choice.ready)
              await settle({ do: "choose", id, options: taken.peek() ?? choice.taken });
          }}
          buttons={
            <>
              <Button data-once onClick={() => settle({ do: "choose", id })}>
                Choose for me
              </Button>
              <Button kind="primary" type="submit" aria-disabled={!choice.ready}>
                Confirm
              </Button>
            </>
          }
        >
          {choice.note && <p class="soft">{choice.note}</p>}
          <p class="eyebrow" role="status">
            {choice.options.length > 0 || query.value ? choice.instruction : "Nothing is on offer"}
          </p>
          {choice.searchable && <TextBox label="Search" text={query} />}
          <div
            class={choice.options.length <= FEW && !choice.searchable ? "few-options" : undefined}
          >
            <Options
              options={choice.options}
              onTap={({ then }) => {
                taken.value = then;
              }}
            />
          </div>
          {choice.remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
          {choice.changes.length > 0 && <Changes changes={choice.changes} />}
          {choice.dismissible && (
            <div class="cluster">
              <Button kind="quiet" onClick={() => settle({ do: "dismiss", id })}>
                Skip this choice
              </Button>
            </div>
          )}
          {others.length > 0 && (
            <div class="cluster">
              <span class="soft">Also waiting:</span>
              {others.map((other) => (
                <Button
                  key={other.id}
                  kind="quiet"
                  onClick={() => controller.afterChoice(id, other.id)}
                >
                  <bdi>{other.label}</bdi>
                </Button>
              ))}
            </div>
          )}
        </Form>
      )}
    </PanelDialog>
  );
}
