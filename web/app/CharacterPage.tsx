import "./character.css";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { CarriedVersion } from "../features/campaign/CarriedVersion";
import { HouseRuleButton } from "../features/campaign/HouseRuleButton";
import { Buttons } from "../features/other-sheets/Buttons";
import { OtherSheetButtons, WhyExtension } from "../sheet/extension";
import { portraitOf } from "../sheet/Portrait";
import { Unopened } from "../shell/Failure";
import { DocumentNotices, StorageNotice } from "../shell/Notices";
import { attempt } from "../shell/overlay";
import { addressOf, readdress } from "../shell/router";
import { EngineBar, EngineNotice, StateLine, UpdateButton } from "../shell/Status";
import { useTitle } from "../shell/title";
import type { StoredSheet } from "../store/sheets/storedSheet";
import { accentStyle } from "../ui/accent";
import { Icon } from "../ui/Icon";
import { nameOf } from "../ui/wording";
import { ChangedValues } from "./ChangedValues";
import { type LoadedTab, TABS, tabNamed } from "./tabs";

interface Props {
  sheet: StoredSheet;
  tab: LoadedTab;
  /** The sheet's address for as long as it is not in the library. */
  provisionalAddress?: string[];
  /** Shown above the sheet. */
  banner?: ComponentChildren;
}

export function CharacterPage(props: Props) {
  const [crash, redraw] = useErrorBoundary((thrown) => reportError(thrown));
  // A view stored by another release may fail to draw. Python's fresh one will replace it.
  useLayoutEffect(() => {
    if (!crash) return;
    const undrawable = props.sheet.view.peek();
    return props.sheet.view.subscribe((view) => view === undrawable || redraw());
  }, [crash]);
  const error = props.sheet.fault.value ?? crash;
  return error ? (
    <Unopened document={props.sheet.document.key} error={error} />
  ) : (
    <Opened {...props} />
  );
}

function Opened({ sheet, tab: firstTab, provisionalAddress, banner }: Props) {
  const [tab, setTab] = useState(firstTab);
  const isProvisional = sheet.document.provisional.value;
  const address =
    provisionalAddress && isProvisional ? provisionalAddress : ["sheet", sheet.document.id];

  useEffect(() => sheet.prepare(), [sheet]);

  // Switching tabs replaces the address, so that Back leaves the character altogether.
  const arrived = useRef(false);
  useLayoutEffect(() => {
    if (arrived.current) readdress(...address, tab.id);
    arrived.current = true;
  }, [isProvisional, tab.id]);

  const choose = (event: MouseEvent, id: string) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    attempt("This tab can’t be opened", async () => {
      // A link's glance has only what Play shows.
      if (isProvisional) await sheet.views.refresh();
      setTab(await tabNamed(id));
      scrollTo(0, 0);
    });
  };

  return (
    <div class="character" style={accentStyle(sheet.game.value.accent)}>
      <header class="character-bar screen-only">
        <HomeLink />
        {tab.id === "play" && <Face sheet={sheet} />}
        <div class="character-title">
          <Name sheet={sheet} tab={tab.label} />
          <StateLine document={sheet.document} />
        </div>
        <UpdateButton />
        <nav class="tabs character-tabs" aria-label="Character">
          {TABS.map(({ id, label, icon }) => (
            <a
              key={id}
              href={addressOf(...address, id)}
              aria-current={id === tab.id ? "page" : undefined}
              onClick={(event) => choose(event, id)}
            >
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
        <EngineBar />
      </header>
      <main>
        <div class="character-notices stack screen-only">
          <EngineNotice />
          <StorageNotice />
          <DocumentNotices document={sheet.document} />
          <CarriedVersion document={sheet.document} />
          <ChangedValues sheet={sheet} />
          {banner}
        </div>
        <WhyExtension.Provider value={HouseRuleButton}>
          <OtherSheetButtons.Provider value={Buttons}>
            <tab.View sheet={sheet} />
          </OtherSheetButtons.Provider>
        </WhyExtension.Provider>
      </main>
    </div>
  );
}

export function HomeLink() {
  return (
    <a class="button quiet icon-only" href="#/" aria-label="Library" title="Library">
      <Icon name="home" />
    </a>
  );
}

/** On a phone Play has no room for its masthead, so the portrait stands beside the name. */
function Face({ sheet }: { sheet: StoredSheet }) {
  const portrait = portraitOf(sheet.character.value);
  return portrait ? <img class="character-face" src={portrait} alt="Portrait" /> : null;
}

function Name({ sheet, tab }: { sheet: StoredSheet; tab: string }) {
  let typed = sheet.character.value.name;
  for (const action of sheet.pending.value) {
    if (action.do === "set" && action.path === "name") typed = String(action.value);
  }
  const name = nameOf({ ...sheet.character.value, name: typed });
  useTitle(name, tab);
  return (
    <h1 tabIndex={-1} dir="auto">
      {name}
    </h1>
  );
}
