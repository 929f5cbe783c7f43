import { inFull, moveAt, nameOf as nameAt } from "../../engine/paths";
import type { TableTargets } from "../../sheet/targets/tableTargets";
import { type LiveSheet, newId, StoredSheet } from "../../store";
import { nameOf } from "../../ui/wording";
import { openCharacter } from "./openCharacter";
import { isActive, tables } from "./records";
import { exchangeJob } from "./session/session";
import { viewOf } from "./views";

/** Everyone else on the GM's screen, if this sheet is on it. */
export function targetsOf(sheet: LiveSheet): TableTargets | undefined {
  if (!(sheet instanceof StoredSheet)) return undefined;
  const { key } = sheet.document;
  const record = tables.all.value.find((each) => each.document === key && isActive(each));
  const view = viewOf(record?.id ?? "");
  const { scene, member } = view;
  if (!member || !scene?.order.some(({ id }) => id === member)) return undefined;
  const { done, undone } = sheet.history.value;
  const offered = done.at(-1)?.follow_ups ?? [];
  const isWaiting = Object.keys(sheet.document.version.value.exchange?.requests ?? {}).length > 0;
  return {
    names: scene.order
      .filter(({ id }) => id !== member)
      .map(({ id, name, is_creature }) => ({ id, name: nameOf({ name }), isFriend: !is_creature })),
    characterOf: (id) => openCharacter(view, id, sheet.character.value),
    followUps: isWaiting || undone.length ? [] : offered,
    async ask(taken) {
      const isFollowUp = taken.do === "follow";
      const label = isFollowUp
        ? (offered.find(({ id }) => id === taken.id)?.label ?? "")
        : labelAt(sheet, ("path" in taken && taken.path) || "");
      // The seed is fixed here, so that the dice are the same however often it is sent.
      const action = isFollowUp ? taken : { ...taken, seed: newId() };
      await exchangeJob(key, { kind: "ask", request: { member, label, journal: [{ action }] } });
      return { label: `${label}: sent to the GM`, notes: [] };
    },
  };
}

function labelAt(sheet: LiveSheet, path: string): string {
  const [game, view] = [sheet.game.peek(), sheet.view.peek()];
  const move = moveAt(game, path);
  return move ? inFull(view, path, move.label) : nameAt(game, view, path);
}
