/** The real dice of a move that the GM's device settles. They are all asked for beforehand. */

import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Preview, PreviewRequest } from "../../generated/protocol";
import { newId } from "../../store/ids";
import { useController } from "../controller";
import { useAnswer } from "../useAnswer";

/** It has only dice. It has none for a move that will be refused, so that the GM's device says why. */
export function useTablePreview(request?: PreviewRequest): Preview | undefined {
  const { aiming } = useController();
  const [seed] = useState(newId);
  const action = request?.action;
  const move =
    request && action && action.do !== "follow"
      ? { ...request, action: { ...action, seed } }
      : undefined;
  const { reply, error } = useAnswer("live.real_dice", move);
  const offer =
    action?.do === "follow" && aiming.table?.followUps.find(({ id }) => id === action.id);
  const dice = offer ? offer.dice : reply?.dice;
  const isKnown = Boolean(offer || reply || error);
  return useMemo(
    () =>
      isKnown
        ? { dice: dice ?? [], warnings: [], chances: [], options: {}, opposable: false }
        : undefined,
    [isKnown, dice],
  );
}

/** Rejects if the dice were mistyped, so that the player needn't wait for the GM to hear that. */
export async function checkTableDice({ action, ...sheets }: PreviewRequest): Promise<void> {
  if (action.do === "follow" || !action.entered) return;
  const { problem } = await engine.call("live.real_dice", { ...sheets, action });
  if (problem) throw new Error(problem);
}
