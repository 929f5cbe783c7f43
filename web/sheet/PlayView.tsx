import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { SectionView } from "../generated/protocol";
import type { LiveSheet } from "../store/live";
import { usePlace } from "../ui/place";
import { Tabs } from "../ui/Tabs";
import { useController } from "./controller";
import { Dock } from "./Dock";
import { Colophon, Masthead } from "./Masthead";
import { OtherSheet, useOtherSheets } from "./OtherSheets";
import { Counters } from "./own/Counters";
import { ModifierChips, Modifiers } from "./own/Modifiers";
import { Notes } from "./own/Notes";
import { PrintDetails } from "./PrintDetails";
import { DiceButton } from "./play/DiceButton";
import { blocksOf, Sections } from "./Sections";
import { SheetFrame } from "./SheetFrame";
import { States } from "./States";
import { Foes } from "./targets/Foes";
import { UndoKeys } from "./Undo";

/** The tab for what the player adds. A game may put sections of its own there too. */
const OWN_TAB = "Notes";

/** The sheet as it is used during play. */
export function PlayView({ sheet }: { sheet: LiveSheet }) {
  return (
    <SheetFrame sheet={sheet} mode="play">
      <Tabbed />
      <Dock hint="Tap dice to roll them, or a number to see why.">
        <DiceButton />
      </Dock>
      <UndoKeys />
    </SheetFrame>
  );
}

/** Every section is drawn; the style sheet shows one tab's on a narrow screen, and all on a wide. */
function Tabbed() {
  const { game, embedded } = useController().sheet;
  const { play } = game.value.layouts;
  const others = useOtherSheets();
  const gamesTabs = play.flatMap(({ tab }) => tab || []);
  const othersTabs = gamesTabs.length ? others.map(({ label }) => label) : [];
  const tabs = [...new Set([...gamesTabs, ...othersTabs, OWN_TAB])];
  const [chosen, choose] = usePlace("part", "");
  // Reset on leaving, so that Play always opens at its first tab.
  useLayoutEffect(() => () => choose(""), []);
  const current = tabs.includes(chosen) ? chosen : (tabs[0] ?? OWN_TAB);
  const tabbed = tabs.length > 1;
  const fitted = tabbed && current === tabs[0] && canFit(play.filter(({ tab }) => tab === current));
  const blocks = blocksOf(play.filter(({ tab }) => tab || !tabbed));
  // Embeds draw at once, since one that is off screen may get no frame before printing.
  const isPartial = useIsFirstFrame() && !embedded && tabbed && current === tabs[0];
  const fold = isPartial ? firstOutOfSight(blocks, current) : -1;
  return (
    <div class="page" data-fitted={fitted}>
      <div class="headline">
        <Masthead />
        <States>
          <ModifierChips />
        </States>
        {tabbed && (
          <div class="always">
            <Sections sections={play.filter(({ tab }) => !tab)} />
          </div>
        )}
      </div>
      {tabbed && (
        <Tabs
          label="Parts of the sheet"
          tabs={tabs.map((id) => ({ id, label: id }))}
          current={current}
          onChange={choose}
        />
      )}
      <div class="columns">
        {(fold < 0 ? blocks : blocks.slice(0, fold)).map((block, index) => (
          <div
            key={index}
            class="tab"
            data-current={!tabbed || block[0].tab === current}
            data-first={tabbed && block[0].tab === tabs[0]}
          >
            {/* Where all tabs show at once, an untitled one still needs its name. */}
            {!block[0].title && block[0].tab !== blocks[index - 1]?.[0].tab && block[0].tab && (
              <h2 class="ruled tab-title">{block[0].tab}</h2>
            )}
            <Sections sections={block} />
          </div>
        ))}
        {others.map((other) => (
          <div key={other.kind} class="tab" data-current={!tabbed || other.label === current}>
            <OtherSheet other={other} />
          </div>
        ))}
        {fold < 0 && (
          <div class="tab own-tab" data-current={current === OWN_TAB}>
            <Notes />
            <Foes />
            <Counters />
            <Modifiers />
          </div>
        )}
      </div>
      <PrintDetails />
      <div class="tab" data-current={current === OWN_TAB}>
        <Colophon />
      </div>
    </div>
  );
}

/**
 * Whether this is one list with buttons under it. The list can then shrink to keep them in view.
 */
function canFit(sections: SectionView[]): boolean {
  const lists = sections.filter(({ style }) => style === "list");
  const isOneBlock = blocksOf(sections).length === 1;
  return isOneBlock && lists.length === 1 && sections.at(-1)?.style === "buttons";
}

/**
 * The index of the first block that a new page doesn't show: on a phone those of later tabs, and
 * otherwise the first wide one of a later tab. They are drawn after the first frame, which saves a
 * sixth of the page's work before it on a desktop.
 */
function firstOutOfSight(blocks: SectionView[][], firstTab: string): number {
  if (matchMedia("(width < 44rem)").matches) {
    return blocks.findLastIndex(([first]) => first?.tab === firstTab) + 1;
  }
  return blocks.findIndex(([first]) => first?.wide && first.tab !== firstTab);
}

function useIsFirstFrame(): boolean {
  const [first, setFirst] = useState(true);
  useEffect(() => void requestAnimationFrame(() => setFirst(false)), []);
  return first;
}
