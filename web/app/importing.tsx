/** Connects importing to the features that handle their own kinds of document. */

import { CampaignArrival } from "../features/campaign/CampaignArrival";
import { GameArrival, isAnotherVersion } from "../features/games/GameArrival";
import { isGamePart, readGame } from "../features/games/readGame";
import { ImportDialog } from "../features/library/ImportDialog";
import { closeOverlay, showOverlay } from "../shell/overlay";
import { Page } from "../shell/Page";
import { ToInstalledApp } from "../shell/ToInstalledApp";
import { type Arrival, meetLink } from "../store/arrivals";

let opened = 0;

export function showImport(files: File[]): void {
  const importers = { isGamePart, readGame, arrivalScreen };
  showOverlay(<ImportDialog key={++opened} files={files} importers={importers} />);
}

export async function openCampaignLink([game, packed]: string[]) {
  const arrival = await meetLink(`#/campaign/${game}/${packed}`);
  const name = String(arrival.copy.data.name);
  return (
    <Page title={name} narrow>
      <h1 tabIndex={-1} dir="auto">
        {name}
      </h1>
      <ToInstalledApp />
      <CampaignArrival arrival={arrival} onDone={closeOverlay} />
    </Page>
  );
}

async function arrivalScreen(arrival: Arrival) {
  if (arrival.copy.kind === "game") {
    return (await isAnotherVersion(arrival)) ? <GameArrival arrival={arrival} /> : undefined;
  }
  if (arrival.copy.kind !== "campaign") return undefined;
  return (
    <div class="stack">
      <h2 dir="auto">{String(arrival.copy.data.name)}</h2>
      <CampaignArrival arrival={arrival} onDone={closeOverlay} />
    </div>
  );
}
