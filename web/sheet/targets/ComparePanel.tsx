import { parsePath } from "../../engine/paths";
import { FieldError } from "../../ui/Field";
import { type Attempt, useController } from "../controller";
import { PanelDialog } from "../panels/PanelDialog";
import { useAnswer } from "../useAnswer";
import { TargetLine } from "./TargetLine";

/** The same move with each row of its table, such as each weapon, at one target. */
export function ComparePanel({ attempt }: { attempt: Attempt }) {
  const controller = useController();
  const { aiming, sheet } = controller;
  const request = { ...aiming.sheetsFor(attempt.at), action: attempt };
  const { reply = [], error } = useAnswer("targets.compare", request);
  const table = sheet.game.value.tables[parsePath(attempt.path ?? "").name];
  const target = aiming.targets().find(({ id }) => attempt.at?.includes(id));
  return (
    <PanelDialog title={`${table?.label} against ${target?.name ?? "nobody"}`}>
      <FieldError text={error ?? ""} />
      <ul class="target-list">
        {reply.map((odds) => (
          <li key={odds.id}>
            <TargetLine
              name={odds.name}
              odds={odds}
              onPick={() => controller.attempt({ ...attempt, path: odds.id })}
            />
          </li>
        ))}
      </ul>
      <p class="soft">The odds are exact, and a change is its average, misses included.</p>
    </PanelDialog>
  );
}
