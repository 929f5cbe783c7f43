/** Opening, choosing and making the sheet that a character refers to. */

import { engine } from "../../engine";
import type { Character, OtherSheetView } from "../../generated/protocol";
import { ArrivalView } from "../../shell/ArrivalView";
import { attempt, closeOverlay, overlayCloser, showOverlay } from "../../shell/overlay";
import { go } from "../../shell/router";
import {
  addCopies,
  addDocument,
  documentKey,
  listCards,
  type StoredSheet,
  store,
} from "../../store";
import { meet } from "../../store/arrivals";
import { asCopy, type Held, keyOfHeld } from "../../store/otherSheets";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { nameOf } from "../../ui/wording";

/** Opens the held sheet. One that came with the character is added to the library first. */
export async function open(sheet: StoredSheet, { kind }: OtherSheetView): Promise<void> {
  const [character, held] = await readHeld(sheet, kind);
  const copy = asCopy({ ...held, sheet_kind: kind }, character);
  const id = held.id ?? (await addDocument("character", copy.data));
  if (held.id) await addCopies([copy]);
  else await refer(sheet, kind, id);
  await store.sync([documentKey("character", id)]);
  go("sheet", id);
}

export async function compare(sheet: StoredSheet, { kind, label }: OtherSheetView): Promise<void> {
  const [character, held] = await readHeld(sheet, kind);
  const own = (await store.open(keyOfHeld(held))).data.peek();
  const [arrival] = await meet({ copies: [asCopy(held, character, own)], source: "link" });
  const follow = () => attempt("This can’t be done", () => refer(sheet, kind, held.id));
  if (!arrival) return;
  showOverlay(
    <Dialog title={label} onClose={closeOverlay}>
      <ArrivalView arrival={arrival} onDecided={follow} />
    </Dialog>,
  );
}

export async function choose(sheet: StoredSheet, other: OtherSheetView): Promise<void> {
  const { kind, label, noun, name } = other;
  const [character, held] = await readHeld(sheet, kind);
  const cards = (await listCards("character")).filter(
    (card) => card.game === character.game && card.sheetKind === kind && !card.binned,
  );
  const others = cards.filter(({ id }) => id !== held.id);
  const doing = (work: () => Promise<void>) => () => {
    closeOverlay();
    attempt("This can’t be done", work);
  };
  const make = async () => {
    const id = await addDocument(
      "character",
      await engine.call("others.start", { character, kind }),
    );
    await refer(sheet, kind, id);
    go("create", character.game, id);
  };
  showOverlay(
    <Dialog title={label} onClose={closeOverlay}>
      <div class="stack" style={accentStyle(sheet.game.peek().accent)}>
        <p class="soft">
          {others.length > 0
            ? "Choose one from your library, or make a new one."
            : "To join one that a friend has made, open its link first."}
        </p>
        <div class="cluster">
          {others.map((card) => (
            <Button key={card.id} onClick={doing(() => refer(sheet, kind, card.id))}>
              <bdi>{nameOf(card)}</bdi>
            </Button>
          ))}
          <Button kind="primary" icon="plus" onClick={doing(make)}>
            New {noun}
          </Button>
          {name !== undefined && (
            <Button kind="quiet" onClick={doing(() => refer(sheet, kind))}>
              No {noun}
            </Button>
          )}
        </div>
      </div>
    </Dialog>,
  );
}

async function readHeld(sheet: StoredSheet, kind: string): Promise<[Character, Held]> {
  const character = await sheet.settled();
  return [character, { ...character.sheets?.[kind] }];
}

async function refer(sheet: StoredSheet, kind: string, id?: string): Promise<void> {
  const close = overlayCloser();
  const copy = id ? (await store.open(documentKey("character", id))).copy() : undefined;
  const other = copy ? ({ ...copy.data, id, lineage: copy.lineage } as Character) : null;
  await sheet.act({ do: "refer", kind, sheet: other });
  close();
}
