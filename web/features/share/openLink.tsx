/** Opens a character's link. If the library has a copy, that opens instead, to avoid a fork. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Character, GameView } from "../../generated/protocol";
import { PlayView } from "../../sheet/PlayView";
import { ArrivalView } from "../../shell/ArrivalView";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import { go, readdress } from "../../shell/router";
import { ToInstalledApp } from "../../shell/ToInstalledApp";
import { openSheet, provisionalSheet, type StoredSheet } from "../../store";
import { type Arrival, meetLink, type Outcome } from "../../store/arrivals";
import { inMemory, type OpenedSheet } from "../../store/live";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { CopyNotice } from "./CopyNotice";

export async function openLink(link: string): Promise<{ sheet: StoredSheet; banner: VNode }> {
  const arrival = await meetLink(link);
  const { key, copy, relation } = arrival;
  const mine = relation === "new" ? undefined : await openSheet(key).catch(() => undefined);
  if (mine) return { sheet: mine, banner: <KinNotice arrival={arrival} /> };
  // If the library's copy can't be opened, the link's becomes a separate character.
  const from = relation === "new" ? copy : {};
  const sheet = provisionalSheet(await loadSheet(arrival), from);
  return { sheet, banner: <CopyNotice changed={copy.changed} sheet={sheet} /> };
}

async function loadSheet({ copy }: Arrival): Promise<OpenedSheet> {
  const reply = await engine.call("sheet.load", { character: copy.data as unknown as Character });
  return { ...reply, game: reply.game as GameView };
}

function KinNotice({ arrival }: { arrival: Arrival }) {
  const [settled, setSettled] = useState(false);
  const { copy, relation, card } = arrival;
  if (settled || (relation === "same" && card?.binned)) return null;
  const decided = ({ added: [beside] }: Outcome) => {
    setSettled(true);
    if (beside) go("sheet", beside);
    else readdress("sheet", copy.id);
  };
  const view = () =>
    attempt("It can’t be shown", async () => {
      const sheet = inMemory(await loadSheet(arrival), { readOnly: true });
      showOverlay(
        <Dialog title="The link’s copy" onClose={closeOverlay}>
          <PlayView sheet={Object.assign(sheet, { embedded: true })} />
        </Dialog>,
      );
    });
  const notice =
    relation === "same" ? (
      <Notice>This is your own copy: the link has the same.</Notice>
    ) : (
      <Notice tone={relation === "diverged" ? "warning" : "notice"}>
        <ArrivalView arrival={arrival} onDecided={decided} />
        <div class="cluster">
          <Button onClick={view}>View the link’s copy</Button>
        </div>
      </Notice>
    );
  return (
    <>
      {notice}
      <ToInstalledApp />
    </>
  );
}
