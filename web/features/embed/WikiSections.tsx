import { useState } from "preact/hooks";
import { sharedAddress } from "../../engine";
import type { TextRequest } from "../../generated/protocol";
import { useAnswer } from "../../sheet/useAnswer";
import type { LiveSheet } from "../../store/live";
import { Button } from "../../ui/Button";
import { Check, FieldError } from "../../ui/Field";
import { Choice, Output } from "./controls";
import { openEmbedDialog, snapshotOf } from "./open";

const FORMATS = [
  { id: "markdown", label: "Markdown", note: "GitHub, MkDocs, Obsidian" },
  { id: "wikitext", label: "Wikitext", note: "MediaWiki, Fandom" },
  { id: "bbcode", label: "BBCode", note: "World Anvil" },
  { id: "html", label: "HTML", note: "Any web page" },
  { id: "discord", label: "Discord", note: "The stat block, in one message" },
] as const;

/** The Share tab's sections for wikis: a live embed, and plain text forms. */
export function WikiSections({ sheet }: { sheet: LiveSheet }) {
  return (
    <>
      <section class="stack" aria-labelledby="share-embed">
        <h2 id="share-embed" class="ruled">
          Put it in a wiki
        </h2>
        <p>The sheet, a stat block, one rule or one roll, live in your campaign’s pages.</p>
        <div class="cluster">
          <Button icon="code" onClick={() => openEmbedDialog(async () => snapshotOf(sheet))}>
            Embed…
          </Button>
        </div>
      </section>
      <TextForms sheet={sheet} />
    </>
  );
}

function TextForms({ sheet }: { sheet: LiveSheet }) {
  const [format, setFormat] = useState<TextRequest["format"]>("markdown");
  const [brief, setBrief] = useState(true);
  const [linked, setLinked] = useState(location.protocol !== "file:");
  const base = linked ? sharedAddress() : "";
  const request = { character: sheet.character.value, format, brief, base };
  const { reply, error } = useAnswer("wiki.text", request);
  const chat = format === "discord";
  return (
    <section class="stack" aria-labelledby="share-text">
      <h2 id="share-text" class="ruled">
        Copy as text
      </h2>
      <div class="embed-choices">
        <Choice label="Format" of={FORMATS} chosen={format} choose={setFormat} />
        <div>
          <Check
            label="Only the stat block"
            note="It leaves out the notes."
            checked={brief || chat}
            disabled={chat}
            onChange={setBrief}
          />
          <Check label="With a link back" checked={linked} onChange={setLinked} />
        </div>
      </div>
      <FieldError text={error} />
      {reply && !error && !sheet.stale.value && <Output label="Text" text={reply} rows={6} />}
    </section>
  );
}
