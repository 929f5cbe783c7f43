import { useState } from "preact/hooks";
import { siteAddress } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { Embedded } from "../../generated/protocol";
import { useAnswer } from "../../sheet/useAnswer";
import { Button } from "../../ui/Button";
import { Field, FieldError } from "../../ui/Field";
import { Icon } from "../../ui/Icon";
import type { EmbeddedSheet } from "./sheet";

interface Props {
  content: Embedded;
  sheet: EmbeddedSheet;
  onReset: () => void;
}

/** Shows Python's loading progress, with buttons to reset the embed and to open it on the site. */
export function Footer({ content, sheet, onReset }: Props) {
  const [blocked, setBlocked] = useState(false);
  const changed = sheet.changed.value;
  const whole = content.options.show === "sheet" || content.options.show === "card";
  const hint = sheet.readOnly ? "Tap a number to see why." : "Try it: nothing is saved.";
  const base = siteAddress();
  const request = { character: sheet.character.value, base };
  const { reply } = useAnswer("files.link", changed && whole ? request : undefined);
  const link = (changed && reply) || base + content.link;

  // In a sandbox that forbids new tabs, `window.open` returns null and throws nothing.
  function open(event: MouseEvent): void {
    if (self.origin !== "null" || self === top) return;
    event.preventDefault();
    const tab = window.open(link);
    if (tab) tab.opener = null;
    else setBlocked(true);
  }

  return (
    <div class="embed-foot screen-only">
      {sheet.usesPython.value && <EngineProgress />}
      <FieldError text={sheet.problem.value} />
      {changed ? (
        <Button kind="quiet" icon="undo" onClick={onReset}>
          Start over
        </Button>
      ) : (
        <span>{content.drawn.roll ? "The odds are exact." : hint}</span>
      )}
      <a href={link} target="_blank" rel="noreferrer" onClick={open}>
        Open in pyrules <Icon name="external" />
      </a>
      {blocked && (
        <Field label="This page allows no new tabs. Copy the address:">
          {(control) => (
            <input {...control} readOnly value={link} onFocus={(e) => e.currentTarget.select()} />
          )}
        </Field>
      )}
    </div>
  );
}
