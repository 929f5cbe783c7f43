import "./home.css";
import { locate } from "../engine";
import { AtTheTable } from "../features/campaign/AtTheTable";
import { DevicesLink } from "../features/devices";
import { isPaired, pairing } from "../features/devices/pairing";
import { Library } from "../features/library/Library";
import { Safekeeping } from "../features/library/Safekeeping";
import { InstallOffer, SingleFileLink } from "../features/offline";
import type { Catalog } from "../generated/protocol";
import { isInstalled } from "../shell/installation";
import { Page } from "../shell/Page";
import { type Card, useCards } from "../store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { countText } from "../ui/wording";
import { GameList } from "./GameList";
import { openImport } from "./openImport";
import { SampleOdds } from "./SampleOdds";

export function Home({ catalog, cards: first }: { catalog: Catalog; cards: Card[] }) {
  const cards = useCards(undefined, first);
  const returning = cards.length > 0;
  // Whoever has installed it needs no welcome, and on iOS their characters have stayed in Safari.
  const moving = !returning && isInstalled();
  return (
    <Page footer={<Footer offersPairing={!returning} />}>
      {returning ? (
        <div class="home-library">
          <Library cards={cards} catalog={catalog} onImport={() => openImport()} />
          <Safekeeping cards={cards} isPaired={isPaired(pairing.current.value)}>
            <DevicesLink />
            <InstallOffer />
          </Safekeeping>
        </div>
      ) : moving ? (
        <section class="stack">
          <h1 tabIndex={-1}>Your characters</h1>
          <Bring>None here yet. Bring those in your browser as a link or a backup.</Bring>
        </section>
      ) : (
        <Welcome />
      )}
      <AtTheTable>
        <section class="stack" aria-labelledby="games">
          <h2 id="games" class="ruled">
            {returning ? "Start a character" : "Pick a game"}
          </h2>
          <GameList catalog={catalog} cards={cards} />
          {!returning && !moving && (
            <Bring>Have a character already? Bring a file, a backup or a link.</Bring>
          )}
        </section>
      </AtTheTable>
      <MakeAGame drafts={cards.filter(({ kind, binned }) => kind === "draft" && !binned).length} />
    </Page>
  );
}

function Bring({ children }: { children: string }) {
  return (
    <div class="spread home-import">
      <p>{children}</p>
      <Button icon="upload" onClick={() => openImport()}>
        Import
      </Button>
    </div>
  );
}

function MakeAGame({ drafts }: { drafts: number }) {
  return (
    <section class="stack" aria-labelledby="making">
      <h2 id="making" class="ruled">
        Your own game
      </h2>
      <div class="spread">
        <p>
          Change a template until it is yours, with its sheet beside you.
          {drafts > 0 && ` You have ${countText(drafts, "draft")}.`}
        </p>
        <a class="button" href="#/make">
          <Icon name="pencil" />
          Make a game
        </a>
      </div>
    </section>
  );
}

function Welcome() {
  return (
    <section class="welcome">
      <div class="stack">
        <h1 tabIndex={-1}>
          The character sheet that <em>knows the rules</em>
        </h1>
        <p>
          Tap any number to see why it is what it is. Roll, and know the exact odds. There is no
          account and no server: your characters stay on this device, and travel as links.
        </p>
      </div>
      <SampleOdds />
    </section>
  );
}

/** A library that has anything in it offers pairing beside its backup. */
function Footer({ offersPairing }: { offersPairing: boolean }) {
  const inFile = location.protocol === "file:";
  return (
    <>
      <p>Nothing that you type leaves this device unless you share it.</p>
      {!inFile && <SingleFileLink>Download as one file</SingleFileLink>}
      {offersPairing && <DevicesLink plain />}
      <a href="#/discord">Rolls to Discord</a>
      <a href={locate("notices.html")} download={inFile ? "notices.html" : undefined}>
        Licences
      </a>
    </>
  );
}
