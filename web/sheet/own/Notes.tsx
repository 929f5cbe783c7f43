import { useRef, useState } from "preact/hooks";
import { engine } from "../../engine";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { Markdown } from "../../ui/Markdown";
import { useController } from "../controller";
import { Section } from "../Section";
import { useAnswer } from "../useAnswer";
import { useFieldState } from "../widgets/fieldState";
import { typingProps } from "../widgets/Input";

/** Text with none of these reads the same unparsed, so it need not wait for the parser. */
const MARKUP = /[*_#`<>[|~]|^\s*([-+=]|\d+[.)])/m;

/** Notes are written in Markdown. Build has the text, and Play shows it until Edit is tapped. */
export function Notes() {
  const { sheet, mode } = useController();
  const fieldState = useFieldState("notes");
  const text = String(fieldState.value);
  const [editing, setEditing] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  if (sheet.readOnly && !text) return null;
  const writing = !sheet.readOnly && (mode === "build" || editing || !text);

  function toggle(): void {
    setEditing(!editing);
    requestAnimationFrame(() => field.current?.focus());
  }

  return (
    <Section title="Notes" digest={text.slice(0, 200)}>
      {writing && (
        <textarea
          ref={field}
          class="notes screen-only"
          aria-label="Notes"
          placeholder="# Heading, **bold**, - list…"
          data-path="notes"
          {...typingProps(fieldState, "text")}
          onFocusIn={() => setEditing(true)}
        />
      )}
      <FieldError text={fieldState.error} />
      {/* A textarea prints only the lines in view. */}
      <div class={writing ? "notes print-only" : "notes written"}>
        <Written text={text} parsed={!writing} />
      </div>
      {!sheet.readOnly && mode !== "build" && text && (
        <p class="add-own screen-only">
          <Button icon={editing ? "check" : "pencil"} onClick={toggle}>
            {editing ? "Done" : "Edit notes"}
          </Button>
        </p>
      )}
    </Section>
  );
}

function Written({ text, parsed }: { text: string; parsed: boolean }) {
  // An embed starts no Python for the sake of its notes.
  const wanted = parsed && MARKUP.test(text) && engine.status.value.state === "ready";
  const { reply } = useAnswer("markdown.parse", wanted ? { text } : undefined);
  return wanted && reply ? <Markdown nodes={reply} /> : <p dir="auto">{text}</p>;
}
