import "./build.css";
import "./unfoldToPrint";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { LiveSheet } from "../store/live";
import { Button } from "../ui/Button";
import { FieldError } from "../ui/Field";
import { matches } from "../ui/letters";
import { usePlace } from "../ui/place";
import { useController, usePart } from "./controller";
import { Dock } from "./Dock";
import { Colophon, Masthead } from "./Masthead";
import { OtherSheets } from "./OtherSheets";
import { Counters } from "./own/Counters";
import { Modifiers } from "./own/Modifiers";
import { Notes } from "./own/Notes";
import { Rulings } from "./own/Rulings";
import { FoldContext } from "./Section";
import { Sections } from "./Sections";
import { SheetFrame } from "./SheetFrame";
import { States } from "./States";
import { SearchContext } from "./search";
import { UndoKeys } from "./Undo";
import { useFieldState } from "./widgets/fieldState";
import { typingProps } from "./widgets/Input";

interface Props {
  sheet: LiveSheet;
  /** Drawn under the name, as the summary of unfinished steps is. */
  children?: ComponentChildren;
}

/** Every input of a character, with the numbers that follow from them. */
export function BuildView({ sheet, children }: Props) {
  return (
    <SheetFrame sheet={sheet} mode="build">
      <div class="page">
        <Masthead>{sheet.readOnly ? undefined : <Name />}</Masthead>
        {children}
        <States />
        <Searched />
        <Colophon />
      </div>
      <Dock hint="Type in the boxes. Tap any other number to see why.">
        <GoTo />
      </Dock>
      <UndoKeys />
    </SheetFrame>
  );
}

/** The sections and their search. On a phone all but the first start folded. */
function Searched() {
  const { build } = useController().sheet.game.value.layouts;
  const [typed, setTyped] = usePlace("find", "");
  const query = typed.trim();
  const startsOpen = useMemo(() => {
    const narrow = matchMedia("(width < 44rem)").matches;
    return (title: string) => !narrow || title === build[0]?.title;
  }, [build]);
  return (
    <FoldContext.Provider value={startsOpen}>
      <input
        type="search"
        class="build-search screen-only"
        aria-label="Find on this sheet"
        placeholder="Find on this sheet"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <SearchContext.Provider value={query}>
        <div class="facing build-sections">
          <Sections sections={build} />
          {!query && <OtherSheets />}
          <OwnSections query={query} />
          <Rulings />
          <p class="no-rows nothing-found">Nothing on this sheet has those words.</p>
        </div>
      </SearchContext.Provider>
    </FoldContext.Provider>
  );
}

/** The player's own sections. A search matches their text and their titles. */
function OwnSections({ query }: { query: string }) {
  const [modifiers, counters, notes] = usePart(query, ({ character, view }) => {
    const own = character.value;
    const labels = (parts: Record<string, { label?: string }> = {}) =>
      Object.values(parts).map(({ label = "" }) => label);
    const effects = Object.values(view.value.modifiers ?? {});
    return [
      ["Your modifiers", ...labels(own.modifiers), ...effects, ...labels(own.overrides)],
      ["Counters", ...labels(own.counters)],
      ["Notes", own.notes ?? ""],
    ].map((texts) => texts.some((text) => matches(query, text)));
  });
  return (
    <>
      {modifiers && <Modifiers />}
      {counters && <Counters />}
      {notes && <Notes />}
    </>
  );
}

function GoTo() {
  const controller = useController();
  function open({ currentTarget }: { currentTarget: Element }): void {
    const headings = currentTarget.closest(".sheet")?.querySelectorAll<HTMLElement>(".section h2");
    controller.open({ kind: "sections", headings: [...(headings ?? [])] });
  }
  return <Button icon="list" label="Go to a section" aria-haspopup="dialog" onClick={open} />;
}

function Name() {
  const fieldState = useFieldState("name");
  return (
    <>
      <input
        class="masthead-name"
        aria-label="Character name"
        placeholder="Name"
        data-path="name"
        {...typingProps(fieldState, "text")}
      />
      <FieldError text={fieldState.error} />
    </>
  );
}
