/** Pages for when there is nothing else to show. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Refusal, Unavailable } from "../engine";
import { anythingUnsaved, setBinned } from "../store";
import { trouble } from "../store/database/connection";
import { rawData, readStoredCopies } from "../store/library";
import { Button } from "../ui/Button";
import { useLoaded } from "../ui/useLoaded";
import { saveCopy, saveJson } from "./download";
import { Page } from "./Page";
import { Reasons } from "./Reasons";

function DeadEnd({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <Page title={title} narrow>
      <h1 tabIndex={-1}>{title}</h1>
      {children}
    </Page>
  );
}

function Ways({ children }: { children?: ComponentChildren }) {
  return (
    <div class="cluster">
      <a class="button primary" href="#/">
        Go to your library
      </a>
      {children}
    </div>
  );
}

/** Offered unless the same refusal would come again, or a reload would lose work. */
function Reload({ error }: { error: unknown }) {
  if (anythingUnsaved.value) return null;
  if (error instanceof Refusal && !(error instanceof Unavailable)) return null;
  return <Button onClick={() => location.reload()}>Reload</Button>;
}

export function Failure({ title, error }: { title: string; error: unknown }) {
  return (
    <DeadEnd title={title}>
      <Reasons error={error} />
      <Ways>
        <Reload error={error} />
      </Ways>
    </DeadEnd>
  );
}

export function Lost({ title }: { title?: string }) {
  return (
    <DeadEnd title={title ?? "There is no such page"}>
      {title && (
        <p>
          An address like this one works only in the browser that holds the character. To send a
          character to someone, or to another device, use the link on its Share tab.
        </p>
      )}
      <Ways />
    </DeadEnd>
  );
}

/** A stored character that can't be opened. Its file may open on a site that has its game. */
export function Unopened({ document: key, error }: { document: string; error: unknown }) {
  const [failure, setFailure] = useState<unknown>();
  const [whole] = useLoaded(() => readStoredCopies([key]), [key]).result ?? [];
  const exportRaw = async () => saveJson(`raw-${key}`, await rawData(key));
  const remove = async () => {
    await setBinned([key], true);
    location.hash = "#/";
  };
  return (
    <DeadEnd title="This character can’t be opened">
      <Reasons error={failure ?? error} />
      <Ways>
        <Reload error={error} />
        {whole && (
          <Button icon="download" onClick={() => saveCopy(whole)}>
            Download file
          </Button>
        )}
        {!trouble.value && (
          <>
            <Button icon="download" onClick={() => exportRaw().catch(setFailure)}>
              Export raw data
            </Button>
            <Button icon="trash" onClick={() => remove().catch(setFailure)}>
              Move to bin
            </Button>
          </>
        )}
      </Ways>
    </DeadEnd>
  );
}
