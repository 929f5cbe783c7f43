/** A game that came in a link, or in a page that was handed out. */

import { useState } from "preact/hooks";
import { GameArrival, isAnotherVersion } from "../features/games/GameArrival";
import { cardOf, type ImportedGame } from "../features/games/imported";
import { ArrivalView } from "../shell/ArrivalView";
import { Page } from "../shell/Page";
import { addressOf } from "../shell/router";
import { ToInstalledApp } from "../shell/ToInstalledApp";
import { type Arrival, meetLink } from "../store/arrivals";
import { Chip } from "../ui/Notice";
import { Game } from "./GameList";

export async function openGameLink(packed: string) {
  const arrival = await meetLink(`#/game/-/${packed}`);
  const isUpdate = await isAnotherVersion(arrival);
  const { title } = cardOf(arrival.copy.data as unknown as ImportedGame);
  return (
    <Page title={title} narrow>
      <h1 tabIndex={-1} dir="auto">
        {title}
      </h1>
      <ToInstalledApp />
      {isUpdate ? <GameArrival arrival={arrival} /> : <NewGame arrival={arrival} />}
    </Page>
  );
}

function NewGame({ arrival }: { arrival: Arrival }) {
  const { copy, card } = arrival;
  const [kept, setKept] = useState(Boolean(card && !card.binned));
  const game = cardOf(copy.data as unknown as ImportedGame);
  if (kept) {
    return (
      <section class="stack">
        <h2>It is among your games</h2>
        <Game
          game={game}
          address={(...parts) => addressOf("imported", copy.id, ...parts)}
          provenance={
            <div class="provenance">
              <Chip tone="notice">Imported</Chip>
            </div>
          }
        />
      </section>
    );
  }
  return (
    <section class="stack">
      <p dir="auto">{game.tagline}</p>
      <ArrivalView
        arrival={arrival}
        onDecided={() => setKept(true)}
        opening={() =>
          "Someone made this game and sent it to you. It is rules only, and runs no code."
        }
        takeLabel="Add this game"
      />
    </section>
  );
}
