import { useContext } from "preact/hooks";
import { Chip } from "../ui/Notice";
import { usePart } from "./controller";
import { OtherSheetButtons } from "./extension";
import { Section } from "./Section";

/** The character's crew, companion and the like: a section for each. */
export function OtherSheets() {
  const others = usePart("", ({ view }) => view.value.sheets ?? []);
  const Buttons = useContext(OtherSheetButtons);
  return others
    .filter(({ name }) => name !== undefined || Buttons)
    .map((other) => (
      <Section key={other.kind} title={other.label} screenOnly={!other.name} digest={other.name}>
        <div class="stack" data-path={`sheets.${other.kind}`}>
          {other.name === undefined ? (
            <p class="no-rows">{other.note || "None yet."}</p>
          ) : (
            <p>
              <bdi class="numeral">{other.name}</bdi>
              <br />
              <span class="soft">{other.facts.join(" · ")}</span>
            </p>
          )}
          {other.states.map(({ text, severity }) => (
            <div key={text}>
              <Chip tone={severity}>{text}</Chip>
            </div>
          ))}
          {Buttons && <Buttons other={other} />}
        </div>
      </Section>
    ));
}
