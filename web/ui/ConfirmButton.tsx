import { useState } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  label: string;
  warning: string;
  onConfirm(): unknown;
}

/** A button that asks first, for what Undo can't take back. */
export function ConfirmButton({ label, warning, onConfirm }: Props) {
  const [isAsking, setAsking] = useState(false);
  return (
    <div class="confirmed" data-asking={isAsking}>
      <Button kind={isAsking ? undefined : "quiet danger"} onClick={() => setAsking(!isAsking)}>
        {isAsking ? "Cancel" : label}
      </Button>
      {isAsking && (
        <>
          <Button kind="danger" onClick={onConfirm}>
            {label}
          </Button>
          <p role="alert">{warning}</p>
        </>
      )}
    </div>
  );
}
