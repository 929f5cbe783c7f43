import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { gameChoices } from "../../shell/games";
import { attempt, showOverlay } from "../../shell/overlay";
import { addressOf } from "../../shell/router";
import { newId, useCards } from "../../store";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { ago } from "../../ui/wording";

const AT_A_TIME = 50;

/** Lists the library's parties and campaigns above `children`, with buttons for new ones below. */
export function AtTheTable({ children }: { children: ComponentChildren }) {
  const records = [...useCards("party"), ...useCards("campaign")].filter(({ binned }) => !binned);
  const [shown, setShown] = useState(AT_A_TIME);
  const [fresh] = useState(newId);
  return (
    <>
      {records.length > 0 && (
        <section class="stack" aria-labelledby="yours-to-run">
          <h2 id="yours-to-run" class="ruled">
            Your campaigns and screens
          </h2>
          <ul class="card-rows">
            {records.slice(0, shown).map(({ kind, id, name, changed }) => (
              <li key={id} class="card-row">
                <a href={addressOf(kind === "party" ? "party" : "campaigns", id)}>
                  <span class="monogram">
                    <Icon name={kind === "party" ? "party" : "scales"} />
                  </span>
                  <span class="card-text">
                    <bdi class="numeral">{name}</bdi>
                    <small>
                      {kind === "party" ? "GM’s screen" : "Campaign"} · {ago(changed)}
                    </small>
                  </span>
                </a>
              </li>
            ))}
          </ul>
          {records.length > shown && (
            <Button onClick={() => setShown(shown + AT_A_TIME)}>Show more</Button>
          )}
        </section>
      )}
      {children}
      <section class="stack" aria-labelledby="running">
        <h2 id="running" class="ruled">
          Run a game
        </h2>
        <div class="spread">
          <p>Settle rulings, write house rules, and hand them to your players in one link.</p>
          <Button icon="scales" onClick={() => attempt("It can’t be started", startCampaign)}>
            Start a campaign
          </Button>
        </div>
        <div class="spread">
          <p>See the party side by side, add creatures, and keep the turns of a fight.</p>
          <a class="button" href={addressOf("party", fresh)}>
            <Icon name="party" />
            {records.some(({ kind }) => kind === "party")
              ? "New GM’s screen"
              : "Open the GM’s screen"}
          </a>
        </div>
      </section>
    </>
  );
}

async function startCampaign(): Promise<void> {
  const { NewCampaign } = await import("./NewCampaign");
  showOverlay(<NewCampaign games={await gameChoices()} />);
}
