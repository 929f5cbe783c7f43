import { useContext } from "preact/hooks";
import type { OtherSheetView } from "../generated/protocol";
import { Chip } from "../ui/Notice";
import { usePart } from "./controller";
import { OtherSheetButtons } from "./extension";
import { Section } from "./Section";

/** The character's crew, companion and the like: a section for each. */
export function OtherSheets() {
  return useOtherSheets().map((other) => <OtherSheet key={other.kind} other={other} />);
}

/** One that the character lacks is listed only where it can be chosen. */
export function useOtherSheets(): OtherSheetView[] {
  const others = usePart("", ({ view }) => view.value.sheets ?? []);
  const canChoose = useContext(OtherSheetButtons);
  return others.filter(({ name }) => name !== undefined || canChoose);
}

export function OtherSheet({ other }: { other: OtherSheetView }) {
  const Buttons = useContext(OtherSheetButtons);
  return (
    <Section title={other.label} screenOnly={!other.name} digest={other.name}>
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
  );
}
