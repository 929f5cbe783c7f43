import { useState } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import { MAX_LABEL, MAX_TAG } from "../../generated/limits";
import { saveCopy, saveFile } from "../../shell/download";
import { closeOverlay, overlayCloser } from "../../shell/overlay";
import { reasonsOf } from "../../shell/Reasons";
import { addDocument, type Card, setBinned, setTag, store, useCards } from "../../store";
import { makeBackup } from "../../store/backup";
import { catchUp } from "../../store/catchUp";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Check, Field, FieldError } from "../../ui/Field";
import { clip, countText, nameOf } from "../../ui/wording";

const COPY = " (copy)";

interface Props {
  cards: Card[];
  /** The tags in use in the library. */
  tags: string[];
  onDelete: () => void;
}

/** What can be done to one character, or to several at once. */
export function CardMenu({ cards: chosen, tags: used, onDelete }: Props) {
  const keys = chosen.map(({ key }) => key);
  const wanted = new Set(keys);
  const cards = useCards("character", chosen).filter(({ key }) => wanted.has(key));
  const only = chosen.length === 1 ? chosen[0] : undefined;
  const [tags, setTags] = useState(used);
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);

  const fail = (error: unknown) => setError(reasonsOf(error).join(" "));
  const closing = async (work: () => Promise<unknown>) => {
    if (busy) return;
    setBusy(true);
    const close = overlayCloser();
    await work().then(close, fail);
    setBusy(false);
  };
  const copies = async () => {
    await store.settled();
    const documents = await Promise.all(keys.map((key) => store.open(key)));
    if (documents.every(({ data }) => data.peek())) return documents.map((each) => each.copy());
    throw new Error("This character is no longer in the library.");
  };

  const rename = (value: string) => {
    const action = { do: "set", path: "name", value } as const;
    return store.enqueue({ do: "act", at: [], action, over: only?.name }, keys);
  };
  const duplicate = async () => {
    // Tags may have been changed since the menu opened.
    const current = new Map([...chosen, ...cards].map((card) => [card.key, card]));
    for (const [index, { data }] of (await copies()).entries()) {
      const { gameTitle, accent, tags, ...card } = current.get(keys[index] as string) as Card;
      const name = clip(nameOf(card), MAX_LABEL - COPY.length) + COPY;
      await addDocument("character", { ...data, name }, { gameTitle, accent, tags });
    }
  };
  const download = async () => {
    await catchUp(keys);
    if (only) (await copies()).forEach(saveCopy);
    else saveFile("pyrules-characters.json", new Blob((await makeBackup(wanted)).text));
  };
  const remove = async () => {
    await setBinned(keys, true).then(overlayCloser());
    onDelete();
  };
  const addTag = (typed: string) => {
    const tag = tags.find((each) => each.toLowerCase() === typed.toLowerCase()) ?? typed;
    if (!tag) return;
    setTags([...new Set([...tags, tag])]);
    setTag(keys, tag, true).catch(fail);
  };

  return (
    <Dialog
      title={only ? nameOf(only) : countText(chosen.length, "character")}
      onClose={closeOverlay}
    >
      {only && (
        <TextForm
          label="Name"
          verb="Rename"
          first={only.name}
          most={MAX_LABEL}
          onEnter={(name) => closing(() => rename(name))}
        />
      )}
      <div>
        {tags.map((tag) => (
          <Check
            key={tag}
            label={tag}
            checked={cards.every((card) => card.tags?.includes(tag))}
            onChange={(on) => setTag(keys, tag, on).catch(fail)}
          />
        ))}
        <TextForm
          label="New tag"
          verb="Add tag"
          first=""
          most={MAX_TAG}
          onEnter={(tag) => addTag(tag.trim())}
        />
      </div>
      <div class="card-menu">
        <Button icon="copy" onClick={() => closing(duplicate)}>
          Duplicate
        </Button>
        <Button icon="download" onClick={() => closing(download)}>
          Download file
        </Button>
        <Button icon="trash" kind="danger" onClick={() => closing(remove)}>
          Move to bin
        </Button>
      </div>
      {busy && <EngineProgress />}
      <FieldError text={error} />
    </Dialog>
  );
}

interface TextFormProps {
  label: string;
  verb: string;
  first: string;
  most: number;
  onEnter: (text: string) => void;
}

function TextForm({ label, verb, first, most, onEnter }: TextFormProps) {
  const [text, setText] = useState(first);
  const submit = (event: Event) => {
    event.preventDefault();
    onEnter(text);
    if (!first) setText("");
  };
  return (
    <form class="field-and-button" onSubmit={submit}>
      <Field label={label}>
        {(control) => (
          <input
            {...control}
            dir="auto"
            maxLength={most}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
      </Field>
      <Button type="submit">{verb}</Button>
    </form>
  );
}
