import { Button } from "../../ui/Button";
import { useController, usePart } from "../controller";
import { withSign } from "../wording";
import { useRemembered, useWakeLock } from "./preferences";

/** Opens the dice tray, shows a bonus that is waiting, and keeps the tray's switches working. */
export function DiceButton() {
  const controller = useController();
  useRemembered("real-dice", controller.realDice);
  useRemembered("awake", controller.awake);
  useWakeLock(controller.awake, () => {
    controller.problem.value =
      "The browser would not keep the screen on. Battery saving can cause this.";
  });
  const waiting = usePart("bonus", (sheet) => sheet.view.value.bonus);
  const bonus = waiting && withSign(waiting) + controller.sheet.game.value.bonus_unit;
  return (
    <Button
      kind={bonus ? "primary" : undefined}
      icon="die"
      label={bonus ? `Dice tray: ${bonus} on the next roll` : "Dice tray"}
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "dice" })}
    >
      {bonus || undefined}
    </Button>
  );
}
