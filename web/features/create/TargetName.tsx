import type { TargetView } from "../../generated/protocol";
import { usePart } from "../../sheet/controller";

/** An input's label and note, with its row's main value if that differs from the input's. */
export function TargetName({ target }: { target: TargetView }) {
  const { path, label, note, shows = "" } = target;
  const value = usePart(path, ({ view: { value: view } }) => {
    const cell = view.cells[shows];
    return cell && !cell.needs && cell.text !== view.cells[path]?.text ? cell.text : "";
  });
  return (
    <span class="creation-field-name">
      <bdi>{label}</bdi>
      {value && <span class="numeral"> {value}</span>}
      {note && <small>{note}</small>}
    </span>
  );
}
