import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine";
import type { FieldSuggestion, FormField } from "../generated/protocol";
import { Button } from "../ui/Button";
import { type ControlProps, reveal } from "../ui/Field";
import { useLoaded } from "../ui/useLoaded";
import { FormulaHelp } from "./FormulaHelp";
import { useFormHost } from "./host";

interface Props {
  control: ControlProps;
  field: FormField;
  text: string;
  onChange(text: string): void;
  onEnter(): void;
  onFocus(): void;
  onBlur(): void;
}

/** A box that grows with its text. It completes names in a formula, and between braces in words. */
export function FormulaBox({ control, field, text, onChange, onEnter, onFocus, onBlur }: Props) {
  const { key, kind } = field;
  const { marks } = useFormHost();
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  /**
   * The text before the cursor at the last keystroke. Any other act clears it, to hide suggestions.
   */
  const [before, setBefore] = useState("");
  const [active, setActive] = useState(0);
  const [helping, setHelping] = useState(false);
  const isCode = kind === "formula" || kind === "name";
  const suggestions = useSuggestions(key, isCode || before.includes("{") ? before : "");

  const list = useRef<HTMLDivElement>(null);
  // New marks take room from the form, and could cover the list.
  useLayoutEffect(() => reveal(list.current), [suggestions, marks]);

  function replace(start: number, end: number, inserted: string): void {
    const element = box.current as HTMLTextAreaElement;
    element.setRangeText(inserted, start, end, "end");
    onChange(element.value);
    setBefore("");
  }
  const accept = ({ text, replaces }: FieldSuggestion) =>
    replace(before.length - replaces, before.length, text);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const chosen = suggestions[active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (chosen && step) setActive((active + step + suggestions.length) % suggestions.length);
    else if (chosen && event.key === "Enter") accept(chosen);
    else if (chosen && event.key === "Escape") setBefore("");
    else if (event.key === "Enter" && kind !== "prose") finish();
    else return;
    event.preventDefault();
  }

  function finish(): void {
    onEnter();
    box.current?.form?.requestSubmit();
  }

  function write(formula: string, isWhole: boolean): void {
    const { selectionStart, selectionEnd, value } = box.current as HTMLTextAreaElement;
    if (isWhole) replace(0, value.length, formula);
    else replace(selectionStart, selectionEnd, formula);
    onEnter();
    setHelping(false);
  }

  return (
    <div class="formula-box" data-kind={kind}>
      <div class="growing" data-text={text || field.placeholder}>
        <textarea
          {...control}
          ref={box}
          rows={1}
          dir={isCode ? "ltr" : "auto"}
          autocomplete="off"
          spellcheck={kind === "prose"}
          autocapitalize={kind === "prose" || kind === "line" ? "sentences" : "off"}
          placeholder={field.placeholder}
          aria-autocomplete={isCode ? "list" : undefined}
          aria-controls={suggestions.length ? listId : undefined}
          aria-activedescendant={suggestions.length ? `${listId}-${active}` : undefined}
          value={text}
          onInput={({ currentTarget: { value, selectionEnd } }) => {
            onChange(value);
            setBefore(value.slice(0, selectionEnd));
            setActive(0);
          }}
          onKeyDown={onKeyDown}
          onFocus={onFocus}
          onBlur={() => {
            setBefore("");
            onBlur();
          }}
        />
        {suggestions.length > 0 && (
          <div ref={list} id={listId} role="listbox" aria-label="Names">
            {suggestions.map((suggestion, index) => (
              <div
                key={suggestion.text}
                id={`${listId}-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onMouseDown={(event) => {
                  event.preventDefault(); // The box keeps the focus.
                  accept(suggestion);
                }}
              >
                <code>{suggestion.text}</code> <bdi>{suggestion.help}</bdi>
              </div>
            ))}
          </div>
        )}
      </div>
      {kind === "formula" && (
        <Button
          kind="quiet"
          label={`${field.is_condition ? "Build" : "Help with"} ${field.label}`}
          aria-haspopup="dialog"
          onClick={() => setHelping(true)}
        >
          {field.is_condition ? "Build" : "Help"}
        </Button>
      )}
      {helping && (
        <FormulaHelp field={field} text={text} onWrite={write} onClose={() => setHelping(false)} />
      )}
    </div>
  );
}

function useSuggestions(key: string[], before: string): FieldSuggestion[] {
  const { source } = useFormHost();
  const isInName = /[\p{L}_][\p{L}\d_]*\.?$/u.test(before);
  const { result } = useLoaded(async () => {
    if (!isInName) return undefined;
    return { before, found: await engine.call("forms.suggest", { ...source.peek(), key, before }) };
  }, [before]);
  // Suggestions for an earlier keystroke would replace the wrong characters.
  return result?.before === before ? result.found : [];
}
