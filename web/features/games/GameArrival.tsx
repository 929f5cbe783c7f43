/** The screen for an incoming game: whether it is newer, and how it would change characters. */

import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { gameHash } from "../../engine/games";
import type { Character } from "../../generated/protocol";
import { ArrivalView, Decided } from "../../shell/ArrivalView";
import { Consequences } from "../../shell/Consequences";
import { closeOverlay } from "../../shell/overlay";
import { Pending } from "../../shell/Pending";
import { addressOf } from "../../shell/router";
import { type Card, listCards, readAll } from "../../store";
import type { Arrival, Compared, Outcome } from "../../store/arrivals";
import { Button } from "../../ui/Button";
import { useLoaded } from "../../ui/useLoaded";
import { countText } from "../../ui/wording";
import { type GameFile, versionOf } from "./imported";

/** The effects are previewed for at most this many documents. */
const MAX_PREVIEWED = 20;

/** Whether the library, or any character in it, has another version of the game. */
export async function isAnotherVersion(arrival: Arrival): Promise<boolean> {
  if (arrival.relation !== "new" && arrival.relation !== "same") return true;
  return (await charactersBehind(arrival)).length > 0;
}

export function GameArrival({ arrival }: { arrival: Arrival }) {
  const [outcome, setOutcome] = useState<Outcome>();
  const game_file = arrival.copy.data.game_file as GameFile;
  const { result, error } = useLoaded(async () => {
    const behind = await charactersBehind(arrival);
    const list = [];
    for (const character of behind.slice(0, MAX_PREVIEWED)) {
      list.push(await engine.call("games.preview", { character, game_file }));
    }
    return { behind: behind.length, list };
  }, [arrival]);

  if (outcome) {
    return (
      <Decided outcome={outcome}>
        <a href={addressOf("imported", arrival.copy.id, "new")} onClick={closeOverlay}>
          Make a character
        </a>
      </Decided>
    );
  }
  if (!result) return <Pending error={error} />;
  const { behind, list } = result;
  return (
    <section class="stack">
      <h2 dir="auto">{`${game_file.title}, version ${versionOf(game_file)}`}</h2>
      <ArrivalView
        arrival={arrival}
        onDecided={setOutcome}
        opening={openingOf}
        takeLabel={`Update the game${behind ? ` and ${countText(behind, "character")}` : ""}`}
        details={async () => ({ followers: (await holders(arrival)).map(({ key }) => key) })}
        buttons={(take) =>
          behind > 0 && (
            <Button onClick={() => take({}).then(setOutcome)}>Only for new characters</Button>
          )
        }
      >
        {() => (
          <>
            <p>
              {behind
                ? "This is what it would do to your characters. Campaigns and creatures follow too, and Undo takes it all back."
                : "None of your characters uses it."}
            </p>
            <Consequences list={list} />
            {behind > list.length && (
              <p class="soft">And {countText(behind - list.length, "other")}.</p>
            )}
          </>
        )}
      </ArrivalView>
    </section>
  );
}

function openingOf({ relation, own }: Compared): string {
  if (!own || relation === "same") return "Some of your characters play by another version.";
  const version = versionOf(own.data.game_file as GameFile);
  if (relation === "older") return `This is older than your version ${version}.`;
  if (relation === "newer") return `It replaces your version ${version}.`;
  return `This renames values, but its version is ${version}, as yours is, so your characters’ values would not follow. Ask its maker to raise the version.`;
}

/** The characters, campaigns and GM's screens that may hold the game. */
async function holders({ copy }: Arrival): Promise<Card[]> {
  return (await listCards()).filter(
    ({ kind, game, ownGame }) =>
      kind === "party" || (kind !== "game" && ownGame && game === copy.id),
  );
}

async function charactersBehind(arrival: Arrival): Promise<Character[]> {
  const cards = (await holders(arrival)).filter(({ kind }) => kind === "character");
  const hash = gameHash(arrival.copy.data.game_file as GameFile);
  return (await readAll<Character>(cards)).filter((it) => gameHash(it.game_file ?? {}) !== hash);
}
