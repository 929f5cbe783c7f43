import { computed } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { engine, locate } from "../../engine";
import { contentOf, DefinitionForm, useForm } from "../../forms/DefinitionForm";
import { type FormHost, FormHostContext } from "../../forms/host";
import { SpreadsheetDialog } from "../../forms/SpreadsheetDialog";
import type { FormPart } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { messageOf } from "../../ui/message";
import { Notice } from "../../ui/Notice";
import { useEditor } from "./context";

/** The contents show this many lists. More would fill a phone's screen. */
const MAX_CONTENTS = 6;
/** Each edit is a step to undo, so it waits for more than the gap between two keys. */
const EDIT_AFTER_MS = 400;

interface Props {
  at: string[];
  /** Called when the definition is renamed or removed, so that Back skips its old key. */
  onMoved: (key: string[]) => void;
}

/** The form for one part of the draft. */
export function Forms({ at, onMoved }: Props) {
  const { session, files, marks, openForm, openLine, showView } = useEditor();
  const source = useMemo(() => computed(() => ({ files: session.files.value })), [session]);
  const { form, error, onSearch } = useForm(source.value, at);
  if (error) {
    const { file = "", line = 1 } = marks?.[0] ?? {};
    return (
      <div class="tool">
        <Notice tone="warning">
          <p>The forms need text that can be read. {messageOf(error)}</p>
          <Button onClick={() => openLine(file, line)}>Mend it in the text</Button>
        </Notice>
      </div>
    );
  }
  if (!form) return <div class="tool" />;
  const host: FormHost = {
    source,
    marks,
    typingPauseMs: EDIT_AFTER_MS,
    openForm,
    showView,
    edit: (edit) => session.edit(edit),
    listButtons: ({ catalog_of }) => catalog_of && <SpreadsheetButton table={catalog_of} />,
  };
  const showText = async () => {
    const { file, line } = await engine.call("make.locate", { files, key: form.key });
    openLine(file, line);
  };
  return (
    <FormHostContext.Provider value={host}>
      <div class="tool" key={form.key.join(".")}>
        <DefinitionForm
          {...{ form, onMoved, onSearch }}
          buttons={
            <Button kind="quiet" icon="code" label="Show it in the text" onClick={showText} />
          }
        >
          {!form.key.length && <Contents parts={form.parts} />}
        </DefinitionForm>
        <KeysLink model={form.model} />
      </div>
    </FormHostContext.Provider>
  );
}

/** A page that was opened as a file can't open another that it holds, so it offers a download. */
function KeysLink({ model }: { model: string }) {
  const download = location.protocol === "file:" ? "keys.html" : undefined;
  const href = `${locate("keys.html")}#${model}`;
  return (
    <a class="button quiet keys-link" target="_blank" rel="noopener" {...{ href, download }}>
      Reference of these keys
    </a>
  );
}

/** The whole game's form is long, so each of its lists can be opened alone. */
function Contents({ parts }: { parts: FormPart[] }) {
  const { openForm } = useEditor();
  return (
    <nav class="contents" aria-label="Lists of the game">
      {parts
        .filter(({ field, common }) => common && !field)
        .slice(0, MAX_CONTENTS)
        .map(contentOf)
        .map(({ key, label }) => (
          <button key={label} type="button" onClick={() => openForm(key)}>
            {label}
          </button>
        ))}
    </nav>
  );
}

function SpreadsheetButton({ table }: { table: string }) {
  const { session, files } = useEditor();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" icon="upload" onClick={() => setOpen(true)}>
        From a spreadsheet
      </Button>
      {open && (
        <SpreadsheetDialog
          catalog={{ files, table }}
          label={table}
          apply={(edit) => session.edit({ do: "paste", ...edit })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
