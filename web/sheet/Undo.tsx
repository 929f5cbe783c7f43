import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { useController } from "./controller";

interface Undoable {
  undo(): unknown;
  redo(): unknown;
}

interface Props {
  steps: Undoable;
  canUndo: boolean;
  canRedo: boolean;
}

export function UndoButtons({ steps, canUndo, canRedo }: Props) {
  return (
    <>
      {canRedo && <Button kind="quiet" icon="redo" label="Redo" onClick={() => steps.redo()} />}
      <Button
        kind="quiet"
        icon="undo"
        label="Undo"
        aria-disabled={!canUndo}
        onClick={() => steps.undo()}
      />
    </>
  );
}

/**
 * The Undo and Redo shortcuts, for a sheet that is alone on its page. Text fields keep their own.
 */
export function UndoKeys() {
  const controller = useController();
  useUndoKeys(controller.sheet.embedded ? undefined : controller);
  return null;
}

export function useUndoKeys(steps?: Undoable): void {
  useEffect(() => {
    if (!steps) return;
    function onKey(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      const [target] = event.composedPath();
      if ((target as Element).matches("textarea, input:not([type=checkbox], [type=radio])")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) steps?.redo();
      else steps?.undo();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [steps]);
}
