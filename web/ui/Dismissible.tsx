import { Button } from "./Button";
import { Notice, type Tone } from "./Notice";

interface Props {
  text: string;
  label?: string;
  tone?: Tone;
  onDismiss(): unknown;
}

/** A notice that stays until the user has read it. */
export function Dismissible({ text, label = "Got it", tone, onDismiss }: Props) {
  return (
    <Notice tone={tone}>
      <div class="spread">
        <p>{text}</p>
        <Button onClick={onDismiss}>{label}</Button>
      </div>
    </Notice>
  );
}
