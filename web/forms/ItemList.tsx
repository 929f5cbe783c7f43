import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FormLink, FormList, FormStarter } from "../generated/protocol";
import { attempt } from "../shell/overlay";
import { Button } from "../ui/Button";
import { FieldError } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { Chip } from "../ui/Notice";
import { AddDialog } from "./AddDialog";
import { RenameDialog } from "./EditDialog";
import { type Edit, isWithin, mistakeAt, useFormHost } from "./host";
import { KeyField, TotalsField } from "./KeyField";
import { askRemoval, RemoveDialog } from "./RemoveDialog";

interface Props {
  list: FormList;
  /** Given only when the list is the whole form. */
  onSearch?: (query: string) => void;
}

/** Definitions, outcomes, steps or names: each can be opened, moved and removed. */
export function ItemList({ list, onSearch }: Props) {
  const host = useFormHost();
  const { marks, openForm } = host;
  const [dialog, setDialog] = useState<VNode>();
  const close = () => setDialog(undefined);
  const { key, label, items, total, totals } = list;
  const section = useRef<HTMLElement>(null);
  const nextFocus = useRef("");
  /** The pressed button disappears with its item, so `next` selects where the focus goes. */
  const change = (edit: Edit, next: string) => {
    nextFocus.current = next;
    return attempt("That can’t be done", () => host.edit(edit));
  };
  useLayoutEffect(() => {
    if (nextFocus.current && document.activeElement === document.body) {
      section.current?.querySelector<HTMLElement>(nextFocus.current)?.focus();
      nextFocus.current = "";
    }
  }, [list]);
  const add = (starter: FormStarter) =>
    starter.asks === "nothing"
      ? attempt("It can’t be added", async () =>
          openForm(await host.edit({ do: "add", key, name: "", starter: starter.label })),
        )
      : setDialog(<AddDialog list={list} starter={starter} onClose={close} />);
  const remove = (at: string[], name: string) =>
    attempt("It can’t be removed", async () => {
      const removal = list.has_ids ? await askRemoval(host, at) : undefined;
      if (!removal?.removed.length) return change({ do: "remove", key: at }, ".cluster button");
      setDialog(<RemoveDialog {...{ at, name, removal }} onClose={close} />);
    });
  return (
    <section ref={section} class="form-list" aria-label={label}>
      {onSearch ? (
        <input
          type="search"
          aria-label={`Search ${label}`}
          placeholder="Search"
          onInput={(event) => onSearch(event.currentTarget.value)}
        />
      ) : (
        <h3 class="ruled">{label}</h3>
      )}
      {list.help && <p class="soft">{list.help}</p>}
      <FieldError text={mistakeAt(marks, key)} />
      <ul class="item-list" data-sort={totals ? "results" : list.ordered ? "ordered" : "named"}>
        {items.map((item, at) => {
          const name =
            "text" in item && (list.ordered || list.has_ids || totals) ? item.text : item.label;
          const move = (by: -1 | 1) =>
            change(
              { do: "move", key: item.key, by },
              `li:nth-child(${at + by + 1}) [data-by="${by}"]`,
            );
          return (
            <li key={totals ? at : identityOf(item, items)}>
              {totals && <TotalsField item={item} totals={totals[at] ?? ""} name={name} />}
              {"text" in item ? <KeyField field={item} /> : <ItemLink link={item} />}
              {list.ordered && total > 1 && (
                <>
                  <Button
                    kind="quiet"
                    key={`${name} up`}
                    icon="up"
                    data-by={-1}
                    label={`Move ${name} up`}
                    aria-disabled={!at}
                    onClick={() => move(-1)}
                  />
                  <Button
                    kind="quiet"
                    key={`${name} down`}
                    icon="down"
                    data-by={1}
                    label={`Move ${name} down`}
                    aria-disabled={at === total - 1}
                    onClick={() => move(1)}
                  />
                </>
              )}
              {list.has_ids && "text" in item && (
                <Button
                  kind="quiet"
                  icon="pencil"
                  label={`Rename ${name}`}
                  onClick={() =>
                    setDialog(<RenameDialog at={item.key} name={name} onClose={close} />)
                  }
                />
              )}
              {"text" in item && (
                <Button
                  key={`${name}${total}`}
                  kind="quiet"
                  icon="trash"
                  label={`Remove ${name}`}
                  onClick={() => remove(item.key, name)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div class="cluster">
        {total > items.length &&
          (onSearch ? (
            <p class="soft">
              These are the first of {total.toLocaleString("en")}. Search for the others.
            </p>
          ) : (
            <Button onClick={() => openForm(key)}>All {total.toLocaleString("en")}</Button>
          ))}
        {list.starters.map((starter) => (
          <Button
            key={starter.label}
            kind="quiet"
            icon="plus"
            label={starter.label ? `Add: ${starter.label}` : `Add to ${label}`}
            onClick={() => add(starter)}
          >
            {starter.label || "Add"}
          </Button>
        ))}
        {host.listButtons?.(list)}
      </div>
      {dialog}
    </section>
  );
}

/** An item's render key. It keeps the focus on a link that moves, and in a field being typed in. */
function identityOf(item: FormList["items"][number], all: FormList["items"]): string {
  const isUnique = all.filter(({ label }) => label === item.label).length === 1;
  return "summary" in item && isUnique ? `link ${item.label}` : String(item.key.at(-1));
}

export function ItemLink({ link: { key, label, summary } }: { link: FormLink }) {
  const { marks, openForm } = useFormHost();
  const isWrong = marks?.some((mark) => mark.severity === "error" && isWithin(mark.key, key));
  return (
    <button type="button" class="item-link" onClick={() => openForm(key)}>
      <bdi>{label}</bdi>
      {isWrong && <Chip tone="danger">Mistake</Chip>}
      <span class="soft">{summary}</span>
      <Icon name="forward" />
    </button>
  );
}
