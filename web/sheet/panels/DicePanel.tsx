import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { Form, TextBox } from "../../ui/Form";
import { Stepper } from "../../ui/Stepper";
import { useController } from "../controller";
import { withSign } from "../wording";
import { PanelDialog } from "./PanelDialog";
import { Part } from "./Working";

const COMMON_BONUSES = [-2, -1, 1, 2];

/** The dice tray: a bonus for one roll, any dice at all, and how this player likes to roll. */
export function DicePanel() {
  const controller = useController();
  return (
    <PanelDialog title="Dice tray">
      <NextRoll />
      <FreeRoll />
      <div>
        <Check
          label="I roll real dice"
          note="The sheet says what to roll, and you type what you got."
          checked={controller.realDice.value}
          onChange={(on) => {
            controller.realDice.value = on;
          }}
        />
        {"wakeLock" in navigator && (
          <Check
            label="Keep the screen awake"
            checked={controller.awake.value}
            onChange={(on) => {
              controller.awake.value = on;
            }}
          />
        )}
      </div>
      <div class="cluster">
        <Button icon="history" onClick={() => controller.open({ kind: "history" })}>
          History
        </Button>
        <Button icon="print" onClick={() => print()}>
          Print the sheet
        </Button>
      </div>
    </PanelDialog>
  );
}

function NextRoll() {
  const controller = useController();
  const text = (bonus: number) => withSign(bonus) + controller.sheet.game.value.bonus_unit;
  function choose(bonus: number): void {
    controller.tap({ do: "bonus", to: bonus });
    controller.close();
  }
  return (
    <Part title="On the next roll only">
      <div class="next-roll">
        {COMMON_BONUSES.map((bonus) => (
          <Button key={bonus} onClick={() => choose(bonus)}>
            {text(bonus)}
          </Button>
        ))}
        <Stepper name="the next roll" onStep={(by) => controller.tap({ do: "bonus", by })}>
          <output class="value figure">{text(controller.sheet.view.value.bonus ?? 0)}</output>
        </Stepper>
      </div>
    </Part>
  );
}

function FreeRoll() {
  const controller = useController();
  const dice = controller.freeDice;
  const buttons = (
    <>
      <Button
        icon="chart"
        onClick={() => controller.open({ kind: "odds", dice: dice.value || "2d6" })}
      >
        Odds
      </Button>
      <Button kind="primary" type="submit" icon="die">
        Roll
      </Button>
    </>
  );
  async function roll(): Promise<void> {
    const attempt = { do: "roll", dice: dice.value } as const;
    if (controller.realDice.value) return controller.open({ kind: "attempt", attempt });
    await controller.submit(() => controller.act(attempt), "close");
  }
  return (
    <Form onSubmit={roll} buttons={buttons}>
      <TextBox
        label="Any dice"
        hint="Such as 2d6+3, 4d6kh3, 3d10!, 6d6cs>=5 or 4dF."
        text={dice}
        required
      />
    </Form>
  );
}
