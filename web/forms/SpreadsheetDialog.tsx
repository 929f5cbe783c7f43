/** Bringing a spreadsheet into a catalog, of a draft or of a campaign, and exporting one. */

import "./spreadsheet.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../engine";
import { MAX_GAME_BYTES } from "../generated/limits";
import type { CatalogRequest, SpreadsheetLine, SpreadsheetPreview } from "../generated/protocol";
import { saveFile } from "../shell/download";
import { attempt } from "../shell/overlay";
import { Pending } from "../shell/Pending";
import { base64 } from "../store/copies";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check, Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Form } from "../ui/Form";
import { useLoaded } from "../ui/useLoaded";

const PAUSE_MS = 200;
const MAX_NAMED = 30;
const EFFECTS = { new: "New", changed: "Changed", same: "As they are already" };

interface Props {
  catalog: CatalogRequest;
  /** The name of the exported file, without its ending. */
  label: string;
  apply: (edit: { table: string; text: string; add_columns: string[] }) => Promise<unknown>;
  onClose: () => void;
  /** Drawn first in the dialog, for such things as choosing the catalog. */
  children?: ComponentChildren;
}

interface Given {
  source: string | File;
  /** Which way to read the file's letters, if there are several. */
  reading?: number;
}

export function SpreadsheetDialog({ catalog, label, apply, onClose, children }: Props) {
  const { table } = catalog;
  const [{ source, reading }, setGiven] = useState<Given>({ source: "" });
  const setSource = (source: Given["source"]) => setGiven({ source });
  const [added, setAdded] = useState<string[]>([]);
  const titles = useLoaded(() => engine.call("spreadsheets.titles", catalog), [table]).result;
  const read = async () =>
    engine.call("spreadsheets.preview", {
      ...catalog,
      ...(await contentOf(source)),
      add_columns: added,
      reading,
    });
  const { result, error } = useLoaded(
    () => (source ? read() : undefined),
    [source, reading, table, added],
    PAUSE_MS,
  );

  async function submit(): Promise<void> {
    if (!source) throw new Error("Paste some cells, or choose a file.");
    const { text, problems, readings } = await read();
    if (readings.length && reading === undefined) throw new Error("Choose how its letters read.");
    if (problems.length) throw new Error("Nothing was changed. Fix what is named above first.");
    await apply({ table, text, add_columns: added });
    onClose();
  }
  const download = () =>
    attempt("It can’t be exported", async () => {
      saveFile(`${label}.csv`, await engine.call("spreadsheets.export", catalog), "text/csv");
    });

  const buttons = (
    <>
      <Button icon="download" onClick={download}>
        Export
      </Button>
      <Button kind="primary" type="submit">
        Apply
      </Button>
    </>
  );
  const hint = `The first line names the columns: ${titles?.join(" · ") ?? "Name, and any others"}`;
  return (
    <Dialog title="From a spreadsheet" onClose={onClose} wide>
      <Form onSubmit={submit} buttons={buttons}>
        {children}
        <Field label="Paste cells" hint={hint}>
          {(control) => (
            <textarea
              {...control}
              class="spreadsheet-cells"
              rows={4}
              wrap="off"
              spellcheck={false}
              value={typeof source === "string" ? source : ""}
              onInput={(event) => setSource(event.currentTarget.value)}
            />
          )}
        </Field>
        <p class="spreadsheet-file">
          <FileButton single onChosen={([file]) => file && setSource(file)}>
            Or choose a CSV file
          </FileButton>
          {typeof source !== "string" && <bdi class="soft">{source.name}</bdi>}
        </p>
        {result && result.readings.length > 0 && (
          <fieldset class="spreadsheet-readings">
            <legend>The file doesn’t say which alphabet it is in. Which of these is right?</legend>
            {result.readings.map((words, at) => (
              <Check
                key={at}
                group="reading"
                label={words}
                checked={reading === at}
                onChange={() => setGiven({ source, reading: at })}
              />
            ))}
            <p class="soft">If none is, save it again as CSV UTF-8.</p>
          </fieldset>
        )}
        {result?.unknown_titles.map((title) => (
          <Check
            key={title}
            label={`Add the column “${title}”`}
            checked={added.includes(title)}
            onChange={(on) =>
              setAdded(on ? [...added, title] : added.filter((each) => each !== title))
            }
          />
        ))}
        <section class="stack spreadsheet-preview" aria-label="What it would do" aria-live="polite">
          {result && error === undefined ? (
            <Preview {...result} />
          ) : (
            source && <Pending error={error} />
          )}
        </section>
      </Form>
    </Dialog>
  );
}

async function contentOf(source: string | File) {
  if (typeof source === "string") return { pasted: source };
  // Read just one byte past the limit, which is enough for Python to refuse the file.
  return { base64: await base64(new File([source.slice(0, MAX_GAME_BYTES + 1)], source.name)) };
}

function Preview({ text, entries, problems, readings }: SpreadsheetPreview) {
  if (readings.length && !text) return null;
  if (problems.length) {
    return (
      <ul class="bad-cells" data-tone="danger">
        {problems.map(({ line, entry, column, message }, index) => (
          <li key={index}>
            <b>{[line && `Line ${line}`, entry, column].filter(Boolean).join(" · ")}</b> {message}
          </li>
        ))}
      </ul>
    );
  }
  if (!entries.length) return <p class="soft">There is no line under the columns’ names yet.</p>;
  return Object.entries(EFFECTS).map(([effect, words]) => {
    const lines = entries.filter((entry) => entry.effect === effect);
    const named = lines.slice(0, MAX_NAMED);
    return lines.length === 0 ? null : (
      <div key={effect}>
        <b>
          {words} ({lines.length.toLocaleString("en")}):
        </b>{" "}
        {effect === "changed" ? (
          <Changes lines={named} />
        ) : (
          named.map(({ name }) => name).join(", ")
        )}
        {lines.length > MAX_NAMED && "…"}
      </div>
    );
  });
}

function Changes({ lines }: { lines: SpreadsheetLine[] }) {
  return (
    <dl class="changed-cells">
      {lines.map(({ name, cells }, index) => (
        <div key={index}>
          <dt>{name}</dt>
          {cells.map(({ column, before, after }) => (
            <dd key={column}>
              <span class="soft">{column}:</span> {before || <i>empty</i>} → {after || <i>empty</i>}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
