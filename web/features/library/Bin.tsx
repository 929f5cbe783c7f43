import type { Catalog } from "../../generated/protocol";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { type Card, setBinned, useCards } from "../../store";
import { catchUpMembers } from "../../store/catchUp";
import { erase } from "../../store/library";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { EmptyState } from "../../ui/Notice";
import { ago, countText } from "../../ui/wording";
import { CardRow, titleOf } from "./CardRow";

export function Bin({ catalog, cards: first }: { catalog: Catalog; cards: Card[] }) {
  const cards = useCards(undefined, first).filter((card) => card.binned);
  cards.sort((one, other) => (other.binned ?? 0) - (one.binned ?? 0));
  const restore = (card: Card) =>
    change("It can’t be restored", () => setBinned([card.key], false));
  return (
    <Page title="Bin" narrow>
      <div>
        <a class="button quiet" href="#/">
          <Icon name="back" />
          Your characters
        </a>
      </div>
      <div class="spread">
        <h1 tabIndex={-1}>Bin</h1>
        {cards.length > 0 && (
          <Button kind="danger" onClick={() => showOverlay(<Erase cards={cards} />)}>
            Empty the bin
          </Button>
        )}
      </div>
      <p class="soft">
        What you delete stays here, and in your backups, until you delete it for good.
      </p>
      {cards.length ? (
        <ul class="card-rows">
          {cards.map((card) => (
            <CardRow
              key={card.key}
              card={card}
              catalog={catalog}
              remark={`deleted ${ago(card.binned ?? 0)}`}
            >
              <Button kind="quiet" onClick={() => restore(card)}>
                Restore<span class="visually-hidden"> {titleOf(card)}</span>
              </Button>
              <Button
                kind="quiet"
                icon="trash"
                label={`Delete ${titleOf(card)} for good`}
                onClick={() => showOverlay(<Erase cards={[card]} />)}
              />
            </CardRow>
          ))}
        </ul>
      ) : (
        <EmptyState icon="trash" title="The bin is empty" />
      )}
    </Page>
  );
}

function Erase({ cards }: { cards: Card[] }) {
  const [first, second] = cards;
  const whom = first && !second ? titleOf(first) : `these ${countText(cards.length, "item")}`;
  const confirm = () => {
    closeOverlay();
    change("It can’t be deleted", async () => {
      await catchUpMembers(cards);
      await erase(cards.map((card) => card.key));
    });
  };
  return (
    <Dialog title="Delete for good?" onClose={closeOverlay}>
      <p>
        Only a file or a link that you saved earlier could bring back <bdi>{whom}</bdi>.
      </p>
      <div class="cluster">
        <Button onClick={closeOverlay}>Keep in the bin</Button>
        <Button kind="danger" icon="trash" onClick={confirm}>
          Delete for good
        </Button>
      </div>
    </Dialog>
  );
}

/** Runs a change that removes the focused row, and moves the focus to the heading. */
function change(failure: string, work: () => Promise<void>): void {
  attempt(failure, async () => {
    await work();
    document.querySelector("h1")?.focus();
  });
}
