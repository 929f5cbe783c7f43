import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../engine";
import { fieldAt } from "../engine/paths";
import type { GameView, Passage, Piece, SectionView, SheetView } from "../generated/protocol";
import { Markdown } from "../ui/Markdown";
import { useLoaded } from "../ui/useLoaded";
import { useController, usePart } from "./controller";
import { printWanted } from "./printing";
import { Section } from "./Section";

const LULL_MS = 1000;

/** On paper nothing can be tapped, so whatever only Build or a dialog shows is written out. */
export function PrintDetails() {
  const { sheet } = useController();
  const passages = usePassages();
  if (!usePrinting()) return null;
  const details = detailsOf(sheet.game.value, sheet.view.value);
  const waiting = sheet.view.value.choices ?? [];
  return (
    <div class="print-details">
      {waiting.length > 0 && (
        <p>
          <b>To choose:</b> {waiting.map(({ label }) => label).join("\u00a0· ")}
        </p>
      )}
      {details.length > 0 && (
        <Section title="Details">
          <dl>
            {details.map(({ title, lines }, index) => (
              <div key={index}>
                <dt class="eyebrow">{title}</dt>
                {lines.map(({ name, values }, line) => (
                  <dd key={line}>
                    {name && <b dir="auto">{name} </b>}
                    {values.join("\u00a0· ")}
                  </dd>
                ))}
              </div>
            ))}
          </dl>
        </Section>
      )}
      {passages.length > 0 && (
        <Section title="Rules to play by">
          <div class="passages">
            {passages.map((passage, index) => (
              <Rule key={index} passage={passage} />
            ))}
          </div>
        </Section>
      )}
    </div>
  );
}

function Rule({ passage: { title, description, clauses } }: { passage: Passage }) {
  const words = (pieces: Piece[]) => pieces.map(({ text }) => text).join("");
  return (
    <div class="passage">
      <h3 dir="auto">{title}</h3>
      <Markdown nodes={description} />
      {clauses.map(({ lead, pieces, when, nested }, index) => (
        <p key={index} data-nested={nested}>
          <b>{lead}</b> {words(pieces)} {when && <i>when {words(when)}</i>}
        </p>
      ))}
    </div>
  );
}

/** Fetches the rules to print while the page is idle, since printing can't wait for Python. */
function usePassages(): Passage[] {
  const { character, game, embedded } = useController().sheet;
  const picks = usePart("", ({ view }) =>
    Object.values(view.value.rows).map((rows) =>
      rows.flatMap(({ entry, levels }) => (entry ? [{ entry, levels }] : [])),
    ),
  );
  const ready = !embedded && engine.status.value.state === "ready";
  const read = () =>
    ready ? engine.call("printout.read", { character: character.peek() }) : undefined;
  const wanted = printWanted.value;
  const { result, error } = useLoaded(read, [picks, ready, game.value.key], wanted ? 0 : LULL_MS);
  const settled = Boolean(result || error) || engine.status.value.state === "failed";
  useEffect(() => {
    if (!(wanted && settled)) return;
    printWanted.value = false;
    print();
  }, [wanted, settled]);
  useEffect(
    () => () => {
      printWanted.value = false;
    },
    [],
  );
  return result ?? [];
}

function usePrinting(): boolean {
  const [printing, setPrinting] = useState(() => matchMedia("print").matches);
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("beforeprint", () => setPrinting(true), { signal: listening.signal });
    addEventListener("afterprint", () => setPrinting(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return printing;
}

function detailsOf(game: GameView, view: SheetView) {
  const { play, build } = game.layouts;
  const printed = new Set(
    play.flatMap((section) => pathsIn(section, view, () => false).flatMap(({ paths }) => paths)),
  );

  /** Prints each value once, and skips unticked boxes, empty fields and zeros in rows. */
  function valueText(path: string, inRow: boolean): string | [] {
    const [field, cell] = [fieldAt(game, path), view.cells[path]];
    if (!field || !cell || cell.hidden || cell.needs || !cell.text || printed.has(path)) return [];
    printed.add(path);
    const isNothing = cell.number === 0 && (inRow || cell.worked_out);
    if (isNothing || cell.typed === false || cell.typed === "") return [];
    return cell.typed === true ? field.label : `${field.label}:\u00a0${cell.text}`;
  }

  const tablesInPlay = new Set(
    play.flatMap(({ items }) => items.map((item) => "table" in item && item.table)),
  );
  // How each row is classed would fill a page, and is not read during play.
  const isFigure = (key: string) => game.fields[key]?.type !== "choice";

  return [...build, ...play]
    .map((section) => ({
      title: section.title,
      lines: pathsIn(section, view, isFigure)
        .map(({ name, table, paths }) => ({
          name,
          table,
          values: paths.flatMap((path) => valueText(path, !!name)),
        }))
        .filter(({ table, values }) => values.length > 0 || (table && !tablesInPlay.has(table))),
    }))
    .filter(({ lines }) => lines.length > 0);
}

/** A section's values: each row's under its name, and then the others. */
function pathsIn({ items }: SectionView, view: SheetView, fromDialog: (key: string) => boolean) {
  const valueAt = (path: string) => view.moves[path]?.roll ?? path;
  const rows = items.flatMap((item) => {
    if (item.kind !== "rows") return [];
    const listed = new Set(view.lists[item.key]?.flatMap((group) => group.rows));
    const columns = [
      ...item.show,
      ...item.more.filter(({ name }) => fromDialog(`${item.table}.*.${name}`)),
    ];
    return (view.rows[item.table] ?? [])
      .filter(({ id }) => listed.has(id))
      .map(({ id, name }) => ({
        name,
        table: item.table,
        paths: columns.map((column) => valueAt(`${item.table}.${id}.${column.name}`)),
      }));
  });
  const paths = items.flatMap((item) => (item.kind === "rows" ? [] : valueAt(item.name)));
  return [...rows, { name: "", table: "", paths }];
}
