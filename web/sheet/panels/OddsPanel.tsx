import { inFull, moveAt, nameOf } from "../../engine/paths";
import type { RollRecord } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { type Attempt, useController } from "../controller";
import { Odds } from "../odds/Odds";
import { targetOf } from "../targets/aiming";
import { PanelDialog } from "./PanelDialog";

interface Props extends RollRecord {
  kind: "odds";
  /** What to call a roll that was made. */
  title?: string;
  /** Makes the roll, where it has yet to be made. */
  attempt?: Attempt;
}

export function OddsPanel({ kind: _, title, attempt, ...roll }: Props) {
  const controller = useController();
  const { game, view, character } = controller.sheet;
  const path = roll.path ?? "";
  const move = moveAt(game.value, path);
  const name = move ? inFull(view.value, path, move.label) : nameOf(game.value, view.value, path);
  return (
    <PanelDialog title={`Odds of ${roll.followed?.label ?? title ?? roll.dice ?? name}`}>
      <Odds roll={{ character: character.value, roll }}>
        {(against) =>
          attempt && (
            <Button
              kind="primary"
              icon="die"
              onClick={() => controller.attempt({ ...attempt, ...(against && { against }) })}
            >
              {against ? `Roll against ${against}` : "Roll"}
            </Button>
          )
        }
      </Odds>
      {attempt && targetOf(game.value, attempt.path) && !controller.sheet.readOnly && (
        <p>
          <Button icon="chart" onClick={() => controller.open({ kind: "targets", attempt })}>
            Odds against a target
          </Button>
        </p>
      )}
    </PanelDialog>
  );
}
