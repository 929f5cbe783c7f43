/** Dialogs that act on several members at once. Each action is one step of Undo. */

import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { fieldAt, nameOf as labelOf } from "../../engine/paths";
import type { ActionReport, Option } from "../../generated/protocol";
import { type Attempt, useController } from "../../sheet/controller";
import { WhoseSheet } from "../../sheet/extension";
import { movesIn } from "../../sheet/moves";
import { SheetFrame } from "../../sheet/SheetFrame";
import { closeOverlay, overlayCloser } from "../../shell/overlay";
import type { LiveSheet } from "../../store";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { Problem } from "./Problem";
import type { Screen } from "./screen";

interface Props {
  screen: Screen;
  ids: string[];
}

/** One move or roll for several members. Its questions are asked once, and each rolls alone. */
export function MoveTogether({ screen, ids }: Props) {
  return (
    <Dialog title={`One move for ${ids.length}`} onClose={closeOverlay}>
      <p class="soft">{ids.map((id) => screen.nameOf(id)).join(", ")}</p>
      <GroupFrame {...{ screen, ids }}>
        <CommonMoves />
      </GroupFrame>
    </Dialog>
  );
}

/** The sheet's own form for a new modifier. Each member gets a copy. */
export function GiveModifier(props: Props) {
  return (
    <GroupFrame {...props}>
      <NewModifier />
    </GroupFrame>
  );
}

function NewModifier() {
  const controller = useController();
  useEffect(() => {
    const close = overlayCloser();
    controller.open({ kind: "modifier" });
    return controller.panels.subscribe((open) => open.length === 0 && close());
  }, [controller]);
  return null;
}

function GroupFrame({ screen, ids, children }: Props & { children: ComponentChildren }) {
  const sheet = useMemo(() => groupSheet({ screen, ids }), []);
  useEffect(() => {
    for (const id of ids) screen.completeSheet(id);
  }, []);
  if (ids.some((id) => screen.isSummarized(id))) return null;
  const whose = ids.length === 1 ? screen.nameOf(ids[0] as string) : `${ids.length} selected`;
  return (
    <WhoseSheet.Provider value={whose}>
      <SheetFrame sheet={sheet} mode="card">
        {children}
      </SheetFrame>
    </WhoseSheet.Provider>
  );
}

/** The first member's sheet, with only the values and moves that all have. It acts for them all. */
function groupSheet({ screen, ids }: Props): LiveSheet {
  const sheets = ids.map((id) => screen.seat(id).sheet.peek() as LiveSheet);
  const [first] = sheets as [LiveSheet];
  const { character, game, pending, stale, history, readOnly } = first;
  const common = (kind: "moves" | "cells") =>
    Object.fromEntries(
      Object.entries(first.view.value[kind]).filter(([path]) =>
        sheets.every(({ view }) => view.value[kind][path] && !view.value[kind][path].hidden),
      ),
    );
  return {
    ...{ character, game, pending, stale, history, readOnly },
    view: computed(() => ({ ...first.view.value, moves: common("moves"), cells: common("cells") })),
    embedded: true,
    async act(action) {
      const close = overlayCloser();
      const { parts } = await screen.act({ do: "together", ids, action });
      if (action.do === "move" || action.do === "roll") close();
      return parts?.[0]?.step as ActionReport;
    },
    undo: () => first.undo(),
    redo: () => first.redo(),
  };
}

function CommonMoves() {
  const controller = useController();
  const [game, view] = [controller.sheet.game.value, controller.sheet.view.value];
  // The game's other moves belong to creation or to the turn order.
  const moves = movesIn([...game.layouts.party, ...game.layouts.play], view);
  const rolls = Object.keys(view.cells)
    .filter((path) => fieldAt(game, path)?.type === "dice" && fieldAt(game, path)?.kind === "rule")
    .map((id) => ({ id, label: labelOf(game, view, id) }));
  const attempt = (kind: Attempt["do"], path: string) => controller.attempt({ do: kind, path });
  return (
    <div class="stack">
      <div class="party-moves">
        {moves.map((path) => (
          <Button key={path} title={game.moves[path]?.note} onClick={() => attempt("move", path)}>
            {game.moves[path]?.label}
          </Button>
        ))}
      </div>
      {rolls.length > 0 && <Rolls options={rolls} onRoll={(path) => attempt("roll", path)} />}
      {moves.length + rolls.length === 0 && <p>They have no move or roll in common.</p>}
      <Problem />
    </div>
  );
}

function Rolls({ options, onRoll }: { options: Option[]; onRoll: (path: string) => void }) {
  const [chosen, choose] = useState(options[0]?.id ?? "");
  return (
    <div class="field-and-button">
      <Field label="Have each of them roll">
        {(control) => <Select {...control} {...{ options, chosen, choose }} />}
      </Field>
      <Button icon="die" onClick={() => onRoll(chosen)}>
        Roll
      </Button>
    </div>
  );
}
