import { engine } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { StatBlock } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { messageOf } from "../../ui/message";
import { useLoaded } from "../../ui/useLoaded";
import { useController } from "../controller";
import { StatBlockForm } from "../creature/StatBlockForm";
import { PanelDialog } from "../panels/PanelDialog";

/** Jots down a foe or, given the id of one, changes or removes it. */
export function FoePanel({ id }: { id?: string }) {
  const controller = useController();
  const request = () => ({ character: controller.sheet.character.peek(), ...(id && { id }) });
  const { result: form, error } = useLoaded(() => engine.call("targets.foe", request()), [id]);
  const save = (block: StatBlock) =>
    controller.submit(
      async () => controller.act(await engine.call("targets.jot", { ...request(), block })),
      "back",
    );
  const remove = () =>
    controller.report(
      controller.submit(() => controller.act({ do: "foe", id, foe: null }), "back"),
    );
  const removal = id && (
    <p>
      <Button kind="quiet" icon="trash" onClick={remove}>
        Remove this foe
      </Button>
    </p>
  );
  return (
    <PanelDialog title={id ? "Edit the foe" : "Add a foe"}>
      <FieldError text={error ? messageOf(error) : ""} />
      {form ? <StatBlockForm form={form} isNew={false} onSave={save} footer={removal} /> : removal}
      <EngineProgress />
    </PanelDialog>
  );
}
