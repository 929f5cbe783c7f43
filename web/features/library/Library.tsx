import "./library.css";
import { useRef, useState } from "preact/hooks";
import type { Catalog } from "../../generated/protocol";
import { attempt, showOverlay } from "../../shell/overlay";
import { type Card, setBinned, store } from "../../store";
import { Announcer } from "../../ui/Announcer";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { plainLetters } from "../../ui/letters";
import { EmptyState, Notice } from "../../ui/Notice";
import { usePlace } from "../../ui/place";
import { ago, countText, nameOf } from "../../ui/wording";
import { CardRow, gameOf } from "./CardRow";

/** The list starts with this many rows, so that the games below stay in reach. */
const FIRST_ROWS = 12;
const FEW = 5;

interface Props {
  /** The cards of all kinds of document. */
  cards: Card[];
  catalog: Catalog;
  onImport: () => void;
}

export function Library({ cards, catalog, onImport }: Props) {
  const [query, setQuery] = usePlace("search", "");
  const [wanted, setWanted] = usePlace("tag", "");
  const [all, setAll] = usePlace("all", false);
  const [selection, setSelection] = useState<Set<string>>();
  const [deleted, setDeleted] = useState(new Set<string>());
  const heading = useRef<HTMLHeadingElement>(null);

  const kept = cards.filter((card) => card.kind === "character" && !card.binned);
  const binned = cards.filter((card) => card.binned);
  const tags = [...new Set(kept.flatMap((card) => card.tags ?? []))].sort(
    new Intl.Collator().compare,
  );
  const tag = tags.includes(wanted) ? wanted : "";
  const words = plainLetters(query).split(/\s+/).filter(Boolean);
  const found = kept.filter((card) => {
    const text = words.length
      ? plainLetters(`${nameOf(card)} ${gameOf(card, catalog).title} ${card.tags ?? ""}`)
      : "";
    return (!tag || card.tags?.includes(tag)) && words.every((word) => text.includes(word));
  });
  const selected = found.filter(({ key }) => selection?.has(key));
  const justDeleted = binned.filter(({ key }) => deleted.has(key));

  const openMenu = (chosen: Card[]) =>
    attempt("The menu can’t be opened", async () => {
      const { CardMenu } = await import("./CardMenu");
      const onDelete = () => {
        setDeleted(new Set(chosen.map(({ key }) => key)));
        setSelection(undefined);
      };
      showOverlay(<CardMenu cards={chosen} tags={tags} onDelete={onDelete} />);
    });
  const restore = () =>
    attempt("It can’t be restored", async () => {
      await setBinned([...deleted], false);
      heading.current?.focus();
    });
  const stopSelecting = () => {
    setSelection(undefined);
    heading.current?.focus();
  };
  const toggle = (key: string) => {
    const next = new Set(selection);
    if (!next.delete(key)) next.add(key);
    setSelection(next);
  };

  return (
    <section class="library stack">
      <div class="spread">
        <h1 ref={heading} tabIndex={-1}>
          Your characters
        </h1>
        <Button icon="upload" onClick={onImport}>
          Import
        </Button>
      </div>
      {(kept.length > FEW || query) && (
        <label class="library-search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search your characters"
            placeholder={`Search ${countText(kept.length, "character")}`}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </label>
      )}
      {tags.length > 0 && (
        <nav class="cluster library-tags" aria-label="Tags">
          {["", ...tags].map((each) => (
            <Button key={each} aria-pressed={each === tag} onClick={() => setWanted(each)}>
              <bdi>{each || "All"}</bdi>
            </Button>
          ))}
        </nav>
      )}
      <Announcer text={(query || tag) && `${countText(found.length, "character")} found`} />
      {justDeleted[0] && (
        <Notice tone="calm">
          <div class="spread">
            <p>
              <bdi>
                {justDeleted[1]
                  ? countText(justDeleted.length, "character")
                  : nameOf(justDeleted[0])}
              </bdi>{" "}
              {justDeleted[1] ? "are" : "is"} in the bin.
            </p>
            <Button key={justDeleted[0].key} ref={focusOnArrival} onClick={restore}>
              Undo
            </Button>
          </div>
        </Notice>
      )}
      {selection && (
        <div class="cluster library-selection">
          <Button kind="primary" disabled={!selected.length} onClick={() => openMenu(selected)}>
            Options for {selected.length.toLocaleString("en")}
          </Button>
          <Button
            ref={focusOnArrival}
            onClick={() => setSelection(new Set(found.map(({ key }) => key)))}
          >
            Select all
          </Button>
          <Button kind="quiet" icon="close" label="Stop selecting" onClick={stopSelecting} />
        </div>
      )}
      {found.length ? (
        <ul class="card-rows">
          {found.slice(0, all ? undefined : FIRST_ROWS).map((card) => (
            <CardRow
              key={card.key}
              card={card}
              catalog={catalog}
              remark={remarkOn(card)}
              onTap={selection && (() => toggle(card.key))}
            >
              {selection ? (
                <label class="card-check">
                  <input
                    type="checkbox"
                    aria-label={`Select ${nameOf(card)}`}
                    checked={selection.has(card.key)}
                    onChange={() => toggle(card.key)}
                  />
                </label>
              ) : (
                <Button
                  kind="quiet"
                  icon="more"
                  label={`Options for ${nameOf(card)}`}
                  onClick={() => openMenu([card])}
                />
              )}
            </CardRow>
          ))}
        </ul>
      ) : (
        <EmptyState title={query ? "Nobody by that name" : "Nobody here"}>
          <p>{query ? "Search by name, game or tag." : "Start a character below."}</p>
        </EmptyState>
      )}
      <div class="spread library-more">
        {found.length > FIRST_ROWS && (
          <Button kind="quiet" icon={all ? "up" : "down"} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${found.length.toLocaleString("en")}`}
          </Button>
        )}
        {kept.length > 1 && !selection && (
          <Button kind="quiet" icon="check" onClick={() => setSelection(new Set())}>
            Select several
          </Button>
        )}
        {binned.length > 0 && (
          <a class="button quiet" href="#/bin">
            <Icon name="trash" />
            Bin ({binned.length})
          </a>
        )}
      </div>
    </section>
  );
}

function focusOnArrival(element: HTMLElement | null): void {
  element?.focus();
}

function remarkOn(card: Card): string {
  return store.unsaved.value.some(({ key }) => key === card.key) ? "not saved" : ago(card.changed);
}
