import "./start.css";
import { engine } from "../../engine";
import type { CatalogGame } from "../../generated/protocol";
import { attempt } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { addressOf, go } from "../../shell/router";
import { addDocument, type Card, setBinned, useCards } from "../../store";
import { base64 } from "../../store/copies";
import { Button } from "../../ui/Button";
import { FileButton } from "../../ui/FileButton";
import { ago } from "../../ui/wording";

export interface Template {
  id: string;
  title: string;
  tagline: string;
}

/** An address has this in place of a template's id, to begin from nothing. */
export const EMPTY = "empty";

interface Props {
  templates: Template[];
  games: CatalogGame[];
  drafts: Card[];
}

export function StartPage({ templates, games, drafts }: Props) {
  const mine = useCards("draft", drafts).filter(({ binned }) => !binned);
  return (
    <Page title="Make a game">
      <header class="stack">
        <h1 tabIndex={-1}>Make a game</h1>
        <p>
          Start from a small game that works, and change it while its sheet stands beside you. It is
          saved in this browser as you type.
        </p>
      </header>
      {mine.length > 0 && <Drafts drafts={mine} />}
      <section class="stack">
        <h2 class="ruled">Start from a template</h2>
        <ul class="starts">
          {templates.map((each) => (
            <Start key={each.id} {...each} address={addressOf("make", each.id)} />
          ))}
        </ul>
      </section>
      <section class="stack">
        <h2 class="ruled">Or from something else</h2>
        <ul class="starts">
          <Start
            title="An empty game"
            tagline="Add your own numbers, rolls and lists, one at a time."
            address={addressOf("make", EMPTY)}
          />
          {games.map((each) => (
            <Start key={each.id} {...each} address={addressOf("make", "from", each.id)} />
          ))}
        </ul>
        <div class="cluster">
          <FileButton
            onChosen={(files) =>
              files.length && attempt("These files can’t be opened", () => open(files))
            }
          >
            Open a game’s files
          </FileButton>
          <span class="soft">Choose all of its .toml and .csv files together.</span>
        </div>
      </section>
    </Page>
  );
}

async function open(chosen: File[]): Promise<void> {
  const files = await Promise.all(chosen.map(async (file) => [file.name, await base64(file)]));
  const draft = await engine.call("make.read", { files: Object.fromEntries(files) });
  go("draft", await addDocument("draft", draft));
}

function Start({ title, tagline, address }: Omit<Template, "id"> & { address: string }) {
  return (
    <li>
      <a class="card" href={address}>
        <b class="numeral">{title}</b>
        <span class="soft">{tagline}</span>
      </a>
    </li>
  );
}

function Drafts({ drafts }: { drafts: Card[] }) {
  return (
    <section class="stack">
      <h2 class="ruled">Your drafts</h2>
      <ul class="starts">
        {drafts.map(({ key, id, name, changed }) => (
          <li key={key}>
            <a class="card" href={addressOf("draft", id)}>
              <bdi class="numeral">{name}</bdi>
              <span class="soft">Changed {ago(changed)}</span>
            </a>
            <Button
              kind="quiet"
              icon="trash"
              label={`Move ${name} to the bin`}
              onClick={() => attempt("It can’t be moved", () => setBinned([key], true))}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
