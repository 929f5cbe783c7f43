import { inFull, moveAt, nameOf } from "../../engine/paths";
import type { TableTargets } from "../../sheet/targets/tableTargets";
import { documentKey, type LiveSheet, newId } from "../../store";
import { isActive, tables } from "./records";
import { exchangeJob } from "./session/session";
import { viewOf } from "./views";

/** Everyone else on the GM's screen, if this sheet is on it. */
export function targetsOf(sheet: LiveSheet): TableTargets | undefined {
  const key = documentKey("character", sheet.character.value.id ?? "");
  const record = tables.all.value.find((each) => each.document === key && isActive(each));
  const { scene, member } = viewOf(record?.id ?? "");
  if (!member || !scene?.order.some(({ id }) => id === member)) return undefined;
  return {
    names: scene.order.filter(({ id }) => id !== member),
    async ask(taken) {
      const [game, view, path] = [
        sheet.game.peek(),
        sheet.view.peek(),
        ("path" in taken && taken.path) || "",
      ];
      const move = moveAt(game, path);
      const label = move ? inFull(view, path, move.label) : nameOf(game, view, path);
      // The seed is fixed here, so that the dice are the same however often it is sent.
      const action = { ...taken, seed: newId() };
      await exchangeJob(key, { kind: "ask", request: { member, label, journal: [{ action }] } });
      return { label: `${label}: sent to the GM`, notes: [] };
    },
  };
}
