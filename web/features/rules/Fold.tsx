import type { ComponentChildren } from "preact";
import { usePlace } from "../../ui/place";

interface Props {
  /** Identifies it among the page's folds. */
  name: string;
  summary: ComponentChildren;
  /** Whether it starts open. */
  open?: boolean;
  children: ComponentChildren;
}

/** A section that folds. Its state survives Back and a reload, so the scroll position does too. */
export function Fold({ name, summary, open = false, children }: Props) {
  const [shown, setShown] = usePlace(`fold ${open} ${name}`, open);
  return (
    <details open={shown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
