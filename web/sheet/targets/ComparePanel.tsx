import type { TargetOdds } from "../../generated/protocol";
import { FieldError } from "../../ui/Field";
import { type Attempt, useController } from "../controller";
import { ChanceTable } from "../odds/Chances";
import { PanelDialog } from "../panels/PanelDialog";
import { useAnswer } from "../useAnswer";
import { TargetLine } from "./TargetLine";

/** The odds of a move at one target, beside those of its table's other rows, such as weapons. */
export function ComparePanel({ attempt }: { attempt: Attempt }) {
  const controller = useController();
  const { aiming } = controller;
  const request = { ...aiming.sheetsFor(attempt.at), action: attempt };
  const target = aiming.targets().find(({ id }) => attempt.at?.includes(id));
  const isHidden = target !== undefined && aiming.isHidden(target.id);
  const { reply = [], error } = useAnswer("targets.compare", isHidden ? undefined : request);
  return (
    <PanelDialog title={`Odds against ${target?.name ?? "nobody"}`}>
      <FieldError text={isHidden ? "The GM has hidden its numbers again." : (error ?? "")} />
      <ul class="target-list" data-compared>
        {(target && !isHidden ? reply : []).map((odds) => (
          <li key={odds.id}>
            <TargetLine
              name={odds.name}
              odds={odds}
              onPick={() => controller.attempt({ ...attempt, path: odds.id })}
            />
            <ExactOdds odds={odds} open={reply.length === 1} />
          </li>
        ))}
      </ul>
      <p class="soft">The odds are exact, and a change is its average, misses included.</p>
    </PanelDialog>
  );
}

function ExactOdds({ odds, open }: { odds: TargetOdds; open: boolean }) {
  const { name, outcomes = [], afterwards = [] } = odds;
  if (outcomes.length + afterwards.length === 0) return null;
  return (
    <details class="exact-odds" open={open}>
      <summary>
        <bdi>{name}</bdi>: every result
      </summary>
      <ChanceTable chances={outcomes} />
      {afterwards.map(({ label, values }) => (
        <section key={label}>
          <h3 class="ruled">
            <bdi>{label}</bdi> afterwards
          </h3>
          <ChanceTable chances={values} />
        </section>
      ))}
    </details>
  );
}
