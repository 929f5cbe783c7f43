/** The campaign page's button for its live table. */

import { useState } from "preact/hooks";
import type { CampaignFile } from "../../generated/protocol";
import { siteRelays } from "../../relay/site";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import { RelayChoice } from "../../shell/RelayChoice";
import { addressOf, go } from "../../shell/router";
import { type Card, listCards, newId, store } from "../../store";
import { KINDS, parseKey } from "../../store/kinds";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { isActive, tables } from "./records";

export function GoLive({ campaign }: { campaign: CampaignFile }) {
  const record = tables.all.value.find((each) => each.campaign === campaign.id && isActive(each));
  const place = record && parseKey(record.document);
  return (
    <section class="stack" aria-labelledby="live-table">
      <h2 id="live-table" class="ruled">
        Live table
      </h2>
      {place ? (
        <div class="spread">
          <p>
            {record.role === "gm"
              ? "This campaign is live. Changes reach the players by themselves."
              : "You are at this campaign’s live table. The GM’s changes replace yours."}
          </p>
          <a class="button" href={addressOf(KINDS[place.kind].route, place.id)}>
            Go to the table
          </a>
        </div>
      ) : (
        <div class="spread">
          <p>One link keeps every sheet, roll and house rule in step.</p>
          <Button kind="primary" onClick={() => begin(campaign)}>
            Go live
          </Button>
        </div>
      )}
    </section>
  );
}

/** It asks only where there is something to choose: a screen, or relays. */
function begin(campaign: CampaignFile): Promise<void> {
  return attempt("The table can’t go live", async () => {
    const [{ relays, site }, cards] = await Promise.all([siteRelays(), listCards("party")]);
    const taken = tables.all
      .peek()
      .filter(isActive)
      .map(({ document }) => document);
    const screens = cards.filter(({ key, binned }) => !binned && !taken.includes(key));
    if (relays.length && !screens.length) await start(campaign, newId(), relays, site);
    else showOverlay(<Choices campaign={campaign} screens={screens} />);
  });
}

function Choices({ campaign, screens }: { campaign: CampaignFile; screens: Card[] }) {
  const [fresh] = useState(newId);
  const [screen, setScreen] = useState(
    screens.find(({ name }) => name === campaign.name)?.id ?? fresh,
  );
  const options = [
    { id: fresh, label: "A new screen" },
    ...screens.map(({ id, name }) => ({ id, label: name })),
  ];
  return (
    <Dialog title="Go live" onClose={closeOverlay}>
      {screens.length > 0 && (
        <Field label="GM’s screen" hint="Players see its turn order, and the names on it.">
          {(control) => (
            <Select {...control} options={options} chosen={screen} choose={setScreen} />
          )}
        </Field>
      )}
      <RelayChoice
        action="Go live"
        onChosen={(relays, site) => start(campaign, screen, relays, site)}
      />
    </Dialog>
  );
}

let isStarting = false;

async function start(campaign: CampaignFile, screen: string, relays: string[], site: string) {
  if (isStarting) return;
  isStarting = true;
  try {
    const [{ goLive }, { TableDialog }] = await Promise.all([
      import("./session/commands"),
      import("./TableDialog"),
    ]);
    const { id, document } = await goLive(tables, { campaign, screen, relays, site });
    const dialog = <TableDialog table={id} document={await store.open(document)} />;
    // Arriving at an address closes whatever dialog is open.
    addEventListener("hashchange", () => showOverlay(dialog), { once: true });
    go("party", screen);
  } finally {
    isStarting = false;
  }
}
