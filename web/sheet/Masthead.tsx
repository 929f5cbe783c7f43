import type { ComponentChildren } from "preact";
import { useController, usePart } from "./controller";
import { Portrait } from "./Portrait";
import { MarkLegend } from "./widgets/Value";

/** The character's name over its game. `children` stand in for the name. */
export function Masthead({ children }: { children?: ComponentChildren }) {
  const { title, noun } = useController().sheet.game.value;
  const [name, campaign] = usePart("", ({ character: { value } }) => [
    value.name,
    value.campaign?.name,
  ]);
  return (
    <div class="masthead">
      <Portrait />
      <div class="masthead-words">
        {children ?? (
          <p class="masthead-name">
            <bdi>{name || "Unnamed"}</bdi>
          </p>
        )}
        <p class="eyebrow">
          {noun && <bdi>{noun} · </bdi>}
          <bdi>{title}</bdi>
          {campaign && <bdi> · {campaign}</bdi>}
        </p>
      </div>
    </div>
  );
}

export function Colophon() {
  const { credit, url } = useController().sheet.game.value;
  return (
    <div class="colophon">
      <MarkLegend />
      <p>
        {credit}{" "}
        {url && (
          <a href={url} target="_blank" rel="noreferrer">
            {url.replace(/^https?:\/\/|\/$/g, "")}
          </a>
        )}
      </p>
    </div>
  );
}
