import "./summary.css";
import { fieldAt, rowNameAt } from "../../engine/paths";
import type { GameView, SheetView } from "../../generated/protocol";
import { usePart } from "../../sheet/controller";
import { ModifierChip, useModifiers } from "../../sheet/own/Modifiers";
import { Meter } from "../../sheet/widgets/Meter";
import { Value } from "../../sheet/widgets/Value";
import { Chip } from "../../ui/Notice";

/** No more than these fit a line on a phone. */
const MAX_FIGURES = 4;

/** A member in one line: the first figures of their card, their conditions and their modifiers. */
export function Summary() {
  const figures = usePart("", ({ game, view }) => figuresOf(game.value, view.value));
  const states = usePart("", ({ view }) =>
    view.value.states.filter(({ severity }) => severity !== "calm"),
  );
  const modifiers = useModifiers().filter(({ modifier }) => modifier.on !== false);
  return (
    <div class="summary">
      <dl>
        {figures.map(({ path, label, field, cell }) => (
          <div key={path}>
            <dt dir="auto">{label}</dt>
            <dd>
              <Value {...{ path, field, cell }} />
              {cell.of !== undefined && <Meter value={cell.number} of={cell.of} />}
            </dd>
          </div>
        ))}
      </dl>
      {states.length + modifiers.length > 0 && (
        <ul class="summary-conditions" aria-label="Conditions">
          {states.map(({ text, severity }) => (
            <li key={text}>
              <Chip tone={severity}>
                <bdi>{text}</bdi>
              </Chip>
            </li>
          ))}
          {modifiers.map(({ id, modifier }) => (
            <li key={id}>
              <ModifierChip modifier={modifier} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The card's figures. A table gives each row's first column, labeled with the row's name. */
function figuresOf(game: GameView, view: SheetView) {
  const places = game.layouts.party.flatMap(({ items }) =>
    items.flatMap((item): { path: string; label?: string }[] => {
      if (item.kind !== "rows") return [{ path: item.name }];
      const rows = view.lists[item.key]?.flatMap((group) => group.rows) ?? [];
      return rows.slice(0, MAX_FIGURES).map((id) => ({
        path: `${item.table}.${id}.${item.show[0]?.name}`,
        label: rowNameAt(view, `${item.table}.${id}`),
      }));
    }),
  );
  const figures = places.flatMap(({ path, label }) => {
    const [field, cell] = [fieldAt(game, path), view.cells[path]];
    if (!field || !cell || cell.hidden || cell.needs || field.type === "text") return [];
    return { path, label: label ?? field.short ?? field.label, field, cell };
  });
  return figures.slice(0, MAX_FIGURES);
}
