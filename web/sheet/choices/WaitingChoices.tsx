import "./choices.css";
import { Icon } from "../../ui/Icon";
import { useController, usePart } from "../controller";

/** A button that opens the first waiting choice. The others open in turn after it. */
export function WaitingChoices() {
  const controller = useController();
  const [first, ...others] = usePart("", ({ view }) => view.value.choices ?? []);
  if (!first || controller.sheet.readOnly) return null;
  return (
    <button
      type="button"
      class="waiting-choice"
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "choice", id: first.id })}
    >
      <span>
        <b>Choose</b> <bdi>{first.label}</bdi>
        {others.length > 0 && <small> and {others.length} more</small>}
      </span>
      <Icon name="forward" />
    </button>
  );
}
