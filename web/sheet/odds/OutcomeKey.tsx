import "./chances.css";
import { type ComponentChildren, createContext, Fragment } from "preact";
import type { OutcomeChance, SectionView, SheetView } from "../../generated/protocol";
import { usePart } from "../controller";

type Outcome = Pick<OutcomeChance, "id" | "label" | "success">;

/** The outcomes that the figures on a section's tiles stand for, in their order. */
export const KeyedOutcomes = createContext<Outcome[]>([]);

/** Whether the chances add up to 1. If not, the rest depends on an opposing roll. */
export function areComplete(chances: OutcomeChance[]): boolean {
  return chances.length > 1 && chances.reduce((sum, { chance }) => sum + chance, 0) > 0.999;
}

interface Props extends Pick<SectionView, "items"> {
  children: ComponentChildren;
}

/** Names the outcomes once under a section's tiles, which have room only for the figures. */
export function OutcomeKey({ items, children }: Props) {
  const outcomes = usePart(JSON.stringify(items), ({ view }) => sharedOutcomes(items, view.value));
  return (
    <KeyedOutcomes.Provider value={outcomes}>
      {children}
      {outcomes.length > 0 && (
        <p class="outcome-key" aria-hidden="true">
          {outcomes.map(({ id, label, success }, index) => (
            <Fragment key={id}>
              {index === 0 ? "Chance of " : " · "}
              <bdi data-success={success}>{label}</bdi>
            </Fragment>
          ))}
        </p>
      )}
    </KeyedOutcomes.Provider>
  );
}

/** The outcomes of the roll that has all the other rolls' outcomes too. Empty if none does. */
function sharedOutcomes(items: SectionView["items"], view: SheetView): Outcome[] {
  const paths = items.flatMap((item) =>
    item.kind === "rows"
      ? (view.lists[item.key] ?? [])
          .flatMap(({ rows }) => rows)
          .flatMap((row) => item.show.map(({ name }) => `${item.table}.${row}.${name}`))
      : item.name,
  );
  const [fullest = [], ...others] = paths
    .map((path) => view.moves[path] ?? view.cells[path])
    .map((shown) => (!shown?.hidden && shown?.chances) || [])
    .filter(areComplete)
    .sort((one, other) => other.length - one.length);
  const ids = new Set(fullest.map(({ id }) => id));
  const isShared = others.flat().every(({ id }) => ids.has(id));
  return isShared ? fullest.map(({ id, label, success }) => ({ id, label, success })) : [];
}
