import type { ComponentChildren } from "preact";
import {
  useEffect,
  useErrorBoundary,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "preact/hooks";
import { engine, siteAddress } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { Embedded } from "../../generated/protocol";
import { BuildView } from "../../sheet/BuildView";
import { CardView } from "../../sheet/CardView";
import { PlayView } from "../../sheet/PlayView";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { messageOf } from "../../ui/message";
import { Notice } from "../../ui/Notice";
import { Tabs } from "../../ui/Tabs";
import { useLoaded } from "../../ui/useLoaded";
import { Calculator } from "./Calculator";
import { Footer } from "./Footer";
import { keepInView } from "./inView";
import { TooMuchToDraw } from "./limit";
import { RollEmbed } from "./RollEmbed";
import { type EmbeddedSheet, embeddedSheet } from "./sheet";
import { readToken } from "./token";
import "./embed.css";

/** Using one of these starts Python. Tabs don't, since a reader can switch them without it. */
const CONTROLS = "input, select, textarea, button:not(.tabs > *)";

interface Props {
  token: string;
  /** Shown until the token is read, and below the error if it can't be. */
  children?: ComponentChildren;
  onRead?: (content: Embedded) => void;
}

/** Draws what a snippet's token holds, or says why it can't. */
export function Embed({ token, children, onRead }: Props) {
  // Views from another release may fail to draw. Python can then compute them afresh.
  const [redrawn, setRedrawn] = useState<string>();
  const { result: content, error } = useLoaded(async () => {
    const read = await readToken(token);
    const { character, options } = read;
    return redrawn === token ? engine.call("wiki.redraw", { character, options }) : read;
  }, [token, redrawn]);
  useLayoutEffect(() => content && onRead?.(content), [content]);
  const crashedOn = useRef<Embedded>(undefined);
  const [thrown] = useErrorBoundary(() => {
    crashedOn.current = content;
  });
  const crash = crashedOn.current === content ? thrown : undefined;

  if (content && !crash && !error) return <Content content={content} />;
  if (content && !error && crash instanceof TooMuchToDraw) {
    return <LinkInstead content={content}>{children}</LinkInstead>;
  }
  return (
    <>
      {(error || crash) && (
        <div class="embed broken">
          <Notice tone="warning">
            <p>
              This pyrules snippet can’t be shown.{" "}
              {error
                ? messageOf(error)
                : "Its numbers were stored in a form that is not known here."}
            </p>
            {content && !error && (
              <Button onClick={() => setRedrawn(token)}>Work them out again</Button>
            )}
            {content && !error && <EngineProgress />}
          </Notice>
        </div>
      )}
      {children}
    </>
  );
}

/** Stands in for an embed that has too much to draw. Any static text stays below it. */
function LinkInstead({ content, children }: { content: Embedded; children: ComponentChildren }) {
  return (
    <>
      <div class="embed linked">
        <div class="embed-foot">
          <span>This is too large to draw here.</span>
          <a href={siteAddress() + content.link} target="_blank" rel="noreferrer">
            Open in pyrules <Icon name="external" />
          </a>
        </div>
      </div>
      {children}
    </>
  );
}

function Content({ content }: { content: Embedded }) {
  const [resets, setResets] = useState(0);
  const sheet = useMemo(() => embeddedSheet(content), [content, resets]);
  const onUse = (event: Event) => {
    if ((event.target as Element).closest(CONTROLS)) sheet.startPython();
  };
  const [embed, edge] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  useEffect(
    () => (embed.current && edge.current ? keepInView(embed.current, edge.current) : undefined),
    [],
  );
  return (
    <div
      ref={embed}
      class="embed"
      data-show={content.options.show}
      style={accentStyle(sheet.game.value.accent)}
      onClickCapture={onUse}
      onInputCapture={onUse}
    >
      <Body key={`${resets} ${content.link} ${content.options.path}`} {...{ content, sheet }} />
      <div ref={edge} class="embed-edge" />
      <Footer {...{ content, sheet }} onReset={() => setResets(resets + 1)} />
    </div>
  );
}

function Body({ content, sheet }: { content: Embedded; sheet: EmbeddedSheet }) {
  const { calculator, roll } = content.drawn;
  if (!sheet.withinLimit.value) return null;
  if (calculator) return <Calculator sheet={sheet} first={calculator} />;
  if (roll) return <RollEmbed sheet={sheet} first={roll} />;
  return content.options.show === "card" ? <CardView sheet={sheet} /> : <Whole sheet={sheet} />;
}

const SIDES = [
  { id: "play", label: "Play" },
  { id: "build", label: "Build" },
] as const;

function Whole({ sheet }: { sheet: EmbeddedSheet }) {
  const [side, turn] = useState<"play" | "build">("play");
  return (
    <>
      <Tabs label="Sides of the sheet" tabs={SIDES} current={side} onChange={turn} />
      {side === "play" ? <PlayView sheet={sheet} /> : <BuildView sheet={sheet} />}
    </>
  );
}
