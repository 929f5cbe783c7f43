import type { CellView, FieldView } from "../../generated/protocol";
import { useController } from "../controller";
import { fillStyle, MAX_PIPS } from "./Meter";

/** An input that is drawn as so few parts that each can be tapped. */
export function hasPips({ kind, meter = "bar" }: FieldView, { of = 0 }: CellView): boolean {
  return kind === "input" && meter !== "bar" && of > 0 && of <= MAX_PIPS;
}

/** A tap fills up to that pip, or empties it if it was the last one filled. */
export function Pips({ path, name, cell }: { path: string; name: string; cell: CellView }) {
  const controller = useController();
  const filled = Math.floor(cell.number ?? 0);
  return (
    <fieldset class="pips" aria-label={name}>
      {Array.from({ length: cell.of ?? 0 }, (_, index) => (
        <button
          key={index}
          type="button"
          aria-label={`${name} ${index + 1}`}
          aria-pressed={index < filled}
          onClick={() =>
            controller.tap({ do: "set", path, value: index + 1 === filled ? index : index + 1 })
          }
        >
          <i style={fillStyle((cell.number ?? 0) - index)} />
        </button>
      ))}
    </fieldset>
  );
}
