import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { fieldAt, rowNameAt } from "../engine/paths";
import type { GameView, RowsItem, SectionView, SheetView } from "../generated/protocol";
import { matches } from "../ui/letters";
import { useController, usePart } from "./controller";
import { OutcomeKey } from "./odds/OutcomeKey";
import { FoldContext, Section } from "./Section";
import { SearchContext } from "./search";
import { Item, labelOf } from "./widgets/Item";
import { Rows } from "./widgets/Rows";

type Block = [SectionView, ...SectionView[]];

/** A section with no title goes on from the one before, so the two stay together. */
export function blocksOf(sections: SectionView[]): Block[] {
  const blocks: Block[] = [];
  for (const section of sections) {
    const last = blocks.at(-1);
    const goesOn = last && !section.title && last[0].tab === section.tab;
    if (goesOn && last[0].wide === section.wide) last.push(section);
    else blocks.push([section]);
  }
  return blocks;
}

/** Draws any of a game's layouts. */
export function Sections({ sections }: { sections: SectionView[] }) {
  const folds = useContext(FoldContext);
  const searching = useContext(SearchContext);
  const blocks = folds && !searching ? blocksOf(sections) : sections.map((each): Block => [each]);
  return (
    <>
      {blocks.map(([first, ...rest], index) => (
        <LayoutSection key={first.title || index} section={first}>
          {rest.length > 0 &&
            rest.map((section, place) => <LayoutSection key={place} section={section} />)}
        </LayoutSection>
      ))}
    </>
  );
}

interface Props {
  section: SectionView;
  children?: ComponentChildren;
}

function LayoutSection({ section, children }: Props) {
  const { title, style } = section;
  const { mode } = useController();
  const sought = useContext(SearchContext);
  const query = matches(sought, title) ? "" : sought;
  const shown = usePart(JSON.stringify([query, section.items]), ({ game, view }) =>
    section.items.map((item) => {
      if (item.kind === "rows") {
        if (!query || hasColumn(game.value, item, query)) return "whole";
        return namesIn(view.value, item).some((name) => matches(query, name));
      }
      const label = labelOf(game.value, view.value, item);
      return label !== undefined && matches(query, label);
    }),
  );
  const items = section.items.filter((_, index) => shown[index]);
  const onlyButtons = usePart(JSON.stringify(items), ({ view }) =>
    items.every((item) => item.kind === "move" && !view.value.moves[item.name]?.roll),
  );
  if (items.length === 0 && !children) return null;
  const drawn = items.map((item) =>
    item.kind === "rows" ? (
      <Rows
        key={item.key}
        list={item}
        style={style}
        query={shown[section.items.indexOf(item)] === "whole" ? "" : query}
      />
    ) : (
      <Item
        key={`${item.kind} ${item.name}`}
        kind={item.kind}
        path={item.name}
        form={style === "list" ? "line" : "tile"}
      />
    ),
  );
  return (
    <Section {...section} screenOnly={onlyButtons} digest={<Digest items={items} />}>
      <div class={`items as-${style}`}>
        {style === "list" || mode === "build" ? (
          drawn
        ) : (
          <OutcomeKey items={items}>{drawn}</OutcomeKey>
        )}
      </div>
      {children}
    </Section>
  );
}

function hasColumn(game: GameView, { table, show, more }: RowsItem, query: string): boolean {
  return [...show, ...more].some(({ name }) =>
    matches(query, fieldAt(game, `${table}.*.${name}`)?.label ?? ""),
  );
}

function namesIn(view: SheetView, { table, key }: RowsItem): string[] {
  const ids = view.lists[key]?.flatMap((group) => group.rows) ?? [];
  return ids.flatMap((id) => rowNameAt(view, `${table}.${id}`) ?? []);
}

/** The most values that a folded section's one-line summary can hold. */
const MAX_DIGESTED = 12;

function Digest({ items }: Pick<SectionView, "items">) {
  const parts = usePart(JSON.stringify(items), ({ game, view: { value: view } }) =>
    items.flatMap((item) => {
      if (item.kind === "rows") return namesIn(view, item).slice(0, MAX_DIGESTED);
      const [cell, label] = [view.cells[item.name], labelOf(game.value, view, item)];
      if (!cell || !label || cell.needs || cell.typed === false) return [];
      return cell.typed === true ? label : `${label} ${cell.text}`;
    }),
  );
  return <>{parts.join(" · ") || "None yet"}</>;
}
