import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CreationChange } from "../../generated/protocol";
import { useController } from "../../sheet/controller";
import { type StoredSheet, store } from "../../store";

export const CreatedSheet = createContext<StoredSheet | undefined>(undefined);

type Action = CreationChange["action"];

/**
 * Sends creation's actions. `act` rejects with a refusal, so that a form can show it. `tap` shows
 * the refusal in the dock, and resolves to whether the action worked.
 */
export function useCreation() {
  const sheet = useContext(CreatedSheet) as StoredSheet;
  const controller = useController();
  async function act(action: Action): Promise<void> {
    controller.finishTyping();
    controller.problem.value = "";
    controller.say((await store.change("creation.act", { action }, [sheet.document.key])).label);
  }
  const tap = (action: Action) => controller.report(act(action));
  return { sheet, act, tap };
}
