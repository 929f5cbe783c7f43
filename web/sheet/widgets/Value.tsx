import "./value.css";
import type { CellView, FieldView } from "../../generated/protocol";
import { useController, usePart } from "../controller";
import type { PathSignals } from "../pathSignals";

/** As in “2d10+12”. */
const LONGEST_FIGURE = 7;
const WORDED_DICE = /d[\dF].* | .*d[\dF]|tens di/;
const FIGURES = /([+−]?\d*d[\dF]+(?:[+−]\d*d[\dF]+|[+−]\d+)*|[+−]\d+)/;

interface Props {
  path?: string;
  field?: FieldView;
  cell: CellView;
}

/** A value, with marks for whatever sets it apart from the book's plain reading. */
export function Value({ path, field, cell }: Props) {
  const words = field && field.type !== "number" && field.type !== "dice";
  const worded = !words && WORDED_DICE.test(cell.text);
  const known = words ? "words" : worded ? "worded" : "figure";
  const kind = cell.needs || cell.fault ? "unknown" : known;
  // A meter's unit follows both of its numbers: 5/20 lb.
  const unit = cell.of !== undefined && cell.number !== undefined ? (field?.unit ?? "") : "";
  return (
    <span
      class={`value ${kind}`}
      data-modified={Boolean(cell.modified?.length)}
      data-long={cell.text.length > LONGEST_FIGURE || undefined}
    >
      <bdi data-path={path}>
        {kind === "worded" ? (
          <DiceWords text={cell.text} />
        ) : (
          cell.text.slice(0, cell.text.length - unit.length)
        )}
      </bdi>
      {cell.of !== undefined && (
        <small>
          /{cell.of}
          {unit}
        </small>
      )}
      {cell.overridden && <Mark kind="override" />}
      {cell.house_rule && <Mark kind="house" />}
      {cell.rulings?.length ? <RulingMark rulings={cell.rulings} /> : null}
    </span>
  );
}

/** Dice in a player's words. What is thrown and added stands out, as it does in a plain roll. */
function DiceWords({ text }: { text: string }) {
  return <>{text.split(FIGURES).map((run, at) => (at % 2 ? <b key={at}>{run}</b> : run))}</>;
}

/** What acts on a value, in a few words. */
export function Modified({ cell }: { cell: CellView }) {
  const remarks = cell.overridden ? ["Overridden"] : cell.modified;
  return remarks?.length ? <bdi class="modified"> {remarks.join(" · ")}</bdi> : null;
}

function RulingMark({ rulings }: { rulings: string[] }) {
  const { paths } = useController();
  return rulings.some((id) => isSwitched(paths, id)) ? <Mark kind="ruling" /> : null;
}

function isSwitched(paths: PathSignals, id: string): boolean {
  const chosen = paths.rulings[id];
  return chosen !== undefined && chosen !== paths.game.rulings[id]?.default;
}

const MARKS = {
  ruling: "Follows a ruling that your table changed",
  house: "House rule",
  override: "Overridden",
};

export function Mark({ kind }: { kind: keyof typeof MARKS }) {
  return <span class={`mark ${kind}`} role="img" aria-label={MARKS[kind]} title={MARKS[kind]} />;
}

/** Only the marks that are on this sheet. */
export function MarkLegend() {
  const { paths } = useController();
  const used = usePart("", (sheet) => {
    const cells = Object.values(sheet.view.value.cells);
    return {
      ruling: Object.keys(sheet.game.value.rulings).some((id) => isSwitched(paths, id)),
      house: cells.some((cell) => cell.house_rule),
      override: cells.some((cell) => cell.overridden),
    };
  });
  return (
    <p class="legend">
      {(Object.keys(MARKS) as (keyof typeof MARKS)[]).map(
        (kind) =>
          used[kind] && (
            <span key={kind}>
              <i class={`mark ${kind}`} /> {MARKS[kind]}
            </span>
          ),
      )}
    </p>
  );
}
