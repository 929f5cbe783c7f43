import "./forms.css";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import type { FormPart, FormView } from "../generated/protocol";
import { attempt } from "../shell/overlay";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { useLoaded } from "../ui/useLoaded";
import { RenameDialog } from "./EditDialog";
import { type FormSource, marksAt, useFormHost } from "./host";
import { ItemLink, ItemList } from "./ItemList";
import { KeyField } from "./KeyField";
import { askRemoval, RemoveDialog } from "./RemoveDialog";

/** The form at a key, as Python lays it out from the schema of a game file. */
export function useForm(source: FormSource, key: string[]) {
  const place = key.join(".");
  const [search, setSearch] = useState({ place, query: "" });
  const query = search.place === place ? search.query : "";
  const { result: form, error } = useLoaded(
    () => engine.call("forms.form", { ...source, key, query }),
    [source, place, query],
  );
  return { form, error, onSearch: (query: string) => setSearch({ place, query }) };
}

interface FormProps {
  form: FormView;
  /** Called when the definition is renamed or removed. */
  onMoved: (key: string[]) => void;
  onSearch: (query: string) => void;
  /** Drawn beside the heading. */
  buttons?: ComponentChildren;
  /** Drawn under the heading. */
  children?: ComponentChildren;
}

/** One definition, or one list of them. Give it a `key` that changes with the form's. */
export function DefinitionForm({ form, onMoved, onSearch, buttons, children }: FormProps) {
  const host = useFormHost();
  const { marks, openForm } = host;
  const { key, title, trail } = form;
  const [dialog, setDialog] = useState<VNode>();
  const onClose = () => setDialog(undefined);
  // A field stays where it first was, so that it doesn't move as it is filled in or cleared.
  const [first] = useState(form.parts);
  const now = new Map(form.parts.map((part) => [nameOf(part), part]));
  const parts = [...new Set([...first, ...form.parts].map(nameOf))].flatMap(
    (name) => now.get(name) ?? [],
  );
  const usual = new Set(first.filter(({ common }) => common).map(nameOf));
  const leading = parts.filter((part) => usual.has(nameOf(part)));
  const more = parts.filter((part) => !usual.has(nameOf(part)));
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);

  const rename = () =>
    setDialog(<RenameDialog at={key} name={title} onDone={onMoved} onClose={onClose} />);
  const remove = () =>
    attempt("It can’t be removed", async () => {
      const onDone = () => onMoved(trail.at(-1)?.key ?? []);
      const removal = await askRemoval(host, key);
      if (removal.removed.length) {
        return setDialog(<RemoveDialog at={key} name={title} {...{ removal, onDone, onClose }} />);
      }
      await host.edit({ do: "remove", key });
      onDone();
    });
  const draw = (part: FormPart) => (
    <Part
      key={nameOf(part)}
      part={part}
      onSearch={part.list?.key.length === key.length ? onSearch : undefined}
    />
  );
  return (
    <div class="stack key-form">
      {trail.length > 0 && (
        <nav class="trail" aria-label="Parts of the game">
          {trail.map((link) => (
            <button key={link.key.join(".")} type="button" onClick={() => openForm(link.key)}>
              <bdi>{link.label}</bdi>
            </button>
          ))}
        </nav>
      )}
      {title && (
        <header>
          <h2 ref={heading} tabIndex={-1} dir="auto">
            {title} {form.id && <code>{form.id}</code>}
          </h2>
          <div>
            {form.id && (
              <Button kind="quiet" aria-haspopup="dialog" onClick={rename}>
                Rename
              </Button>
            )}
            {buttons}
            {form.removable && (
              <Button kind="quiet" icon="trash" label={`Remove ${title}`} onClick={remove} />
            )}
          </div>
        </header>
      )}
      {children}
      {form.help && <p class="soft">{form.help}</p>}
      {marksAt(marks, key).map(({ message, severity }) => (
        <Notice key={message} tone={severity === "error" ? "danger" : "warning"}>
          {message}
        </Notice>
      ))}
      {leading.map(draw)}
      {more.length > 0 && (
        <details>
          <summary>
            More <small>{more.map((part) => contentOf(part).label).join(", ")}</small>
          </summary>
          <div class="stack">{more.map(draw)}</div>
        </details>
      )}
      {dialog}
    </div>
  );
}

export function contentOf({ field, list, link }: FormPart) {
  return (field ?? list ?? link) as { key: string[]; label: string };
}

function nameOf(part: FormPart): string {
  return contentOf(part).key.join(".");
}

function Part({ part, onSearch }: { part: FormPart; onSearch?: FormProps["onSearch"] }) {
  if (part.field) return <KeyField field={part.field} />;
  if (part.list) return <ItemList list={part.list} onSearch={onSearch} />;
  return part.link ? <ItemLink link={part.link} /> : null;
}
