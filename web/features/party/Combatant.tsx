import "./combatant.css";
import "./list.css";
import { useComputed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Member } from "../../generated/protocol";
import { WaitingChoices } from "../../sheet/choices/WaitingChoices";
import { useController } from "../../sheet/controller";
import { WhoseSheet } from "../../sheet/extension";
import { FollowUps } from "../../sheet/FollowUps";
import { ModifierChip, useModifiers } from "../../sheet/own/Modifiers";
import { Sections } from "../../sheet/Sections";
import { SheetFrame } from "../../sheet/SheetFrame";
import { States } from "../../sheet/States";
import { showOverlay } from "../../shell/overlay";
import { Reasons } from "../../shell/Reasons";
import type { StoredSheet } from "../../store";
import { Button } from "../../ui/Button";
import { countText, dateText } from "../../ui/wording";
import { MemberMenu } from "./MemberMenu";
import { Problem } from "./Problem";
import { Summary } from "./Summary";
import type { Screen } from "./screen";

/** These are plain values, so a member is drawn again only when one of its own changes. */
interface Props extends Omit<Member, "character"> {
  screen: Screen;
  id: string;
  acting: boolean;
  /** Whether it is drawn as a line of the list, which opens into its card. */
  listed: boolean;
  open: boolean;
  /** Its card is drawn ahead, unseen, so that the tap that passes the turn only shows it. */
  upcoming: boolean;
  /** How its rules differ from those of most members. */
  differs: string;
}

/** One member on the GM's screen. */
export function Combatant(props: Props) {
  const { screen, id, source, initiative, acting, listed, open, upcoming, differs } = props;
  const seat = screen.seat(id);
  const sheet = seat.sheet.value;
  const error = seat.error.value ?? sheet?.fault.value;
  const name = useComputed(() => screen.nameOf(id)).value;
  const chosen = useComputed(() => screen.chosen.value.includes(id)).value;
  const waiting = useComputed(() => screen.requestsWaitingFor(id)).value;
  const summarized = useComputed(() => screen.isSummarized(id)).value;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    const isWanted = open && (acting || screen.opened.peek() === id);
    if (isWanted && item.current) bringIntoView(item.current, acting && listed);
  }, [acting, open, listed, open && summarized]);
  useEffect(() => void (open && screen.completeSheet(id)), [open, sheet]);
  const isDue = acting || upcoming;
  useEffect(() => (isDue ? sheet?.prepare() : undefined), [isDue, sheet]);

  const toggle = () => {
    screen.opened.value = open ? "" : id;
  };
  const choose = (on: boolean) => {
    const others = screen.chosen.peek().filter((each) => each !== id);
    screen.chosen.value = on ? [...others, id] : others;
  };
  return (
    <li
      ref={item}
      class="combatant"
      data-source={source}
      data-chosen={chosen}
      data-open={open}
      data-upcoming={upcoming || undefined}
      aria-current={acting || undefined}
    >
      <header>
        <Initiative {...{ screen, id, name, initiative }} />
        <div class="combatant-name">
          <h2 dir="auto">
            {listed ? (
              <button type="button" aria-expanded={open} onClick={toggle}>
                {name}
              </button>
            ) : (
              name
            )}
          </h2>
          <small>
            {acting ? <b>Their turn</b> : sheet && <Origin {...{ screen, id, source, sheet }} />}
            {waiting > 0 && ` · ${countText(waiting, "change")} on the way`}
          </small>
        </div>
        {listed && sheet && error === undefined && (
          <SheetFrame sheet={sheet} mode="card">
            <Summary />
          </SheetFrame>
        )}
        <label class="combatant-choice screen-only">
          <input
            type="checkbox"
            aria-label={`Select ${name}`}
            checked={chosen}
            onChange={(event) => choose(event.currentTarget.checked)}
          />
        </label>
        <Button
          kind="quiet"
          icon="more"
          label={`More for ${name}`}
          onClick={() => showOverlay(<MemberMenu screen={screen} id={id} />)}
        />
      </header>
      {differs && <p class="combatant-differs">Rules differ: {differs}</p>}
      {error !== undefined && <Reasons error={error} />}
      {error === undefined && (!sheet || (open && summarized)) && (
        <p class="soft">Waiting for the rules…</p>
      )}
      {error === undefined && sheet && !summarized && (open || upcoming) && (
        <Card sheet={sheet} name={name} />
      )}
    </li>
  );
}

/** With `toTop`, a line that was out of sight goes to the top, so the next turns need no scroll. */
function bringIntoView(item: HTMLElement, toTop: boolean): void {
  const before = scrollY;
  item.scrollIntoView({ block: "nearest" });
  if (toTop && scrollY !== before) item.scrollIntoView({ block: "start" });
}

function Origin({
  screen,
  id,
  source,
  sheet,
}: Pick<Props, "screen" | "id" | "source"> & { sheet: StoredSheet }) {
  const saved = useComputed(() => sheet.character.value.saved).value;
  const isLive = useComputed(() => screen.isLive(id)).value;
  const isRevealed = useComputed(() => screen.party.value.members[id]?.revealed).value;
  const holder = useComputed(() => screen.party.value.members[id]?.holder).value;
  if (isLive) return <>At the table</>;
  if (isRevealed) return <>Revealed to the players</>;
  if (source === "creature") return <>Creature</>;
  if (holder) return <bdi>With {screen.nameOf(holder)}</bdi>;
  if (source === "link") return <>{saved ? `Copy of ${dateText(saved)}` : "A player’s copy"}</>;
  return <>{sheet.document.binned.value ? "In your library’s bin" : "Saves to their sheet"}</>;
}

function Card({ sheet, name }: { sheet: StoredSheet; name: string }) {
  return (
    <div class="combatant-card">
      <div>
        <p class="combatant-title" dir="auto" aria-hidden="true">
          {name}
        </p>
        <WhoseSheet.Provider value={name}>
          <SheetFrame sheet={sheet} mode="card">
            <States>
              <Modifiers />
            </States>
            <Sections sections={sheet.game.value.layouts.party} />
            <FollowUps />
            <WaitingChoices />
            <Problem />
          </SheetFrame>
        </WhoseSheet.Provider>
      </div>
    </div>
  );
}

/** A tap opens the modifier's form, where it can be changed or removed. */
function Modifiers() {
  const controller = useController();
  const active = useModifiers().filter(({ modifier }) => modifier.on !== false);
  return active.map(({ id, modifier, effect }) => (
    <li key={id}>
      <button
        type="button"
        title={effect}
        aria-haspopup="dialog"
        onClick={() => controller.open({ kind: "modifier", id })}
      >
        <ModifierChip modifier={modifier} />
      </button>
    </li>
  ));
}

type InitiativeProps = Pick<Props, "screen" | "id" | "initiative"> & { name: string };

/** The order changes only once the number is complete, so the card stays under the fingers. */
function Initiative({ screen, id, name, initiative }: InitiativeProps) {
  const [unsaved, setUnsaved] = useState<string>();
  async function commit(total: string): Promise<void> {
    await screen.tap({ do: "initiative", id, total });
    setUnsaved((now) => (now === total ? undefined : now));
  }
  return (
    <input
      class="combatant-initiative"
      aria-label={`Initiative of ${name}`}
      title="Initiative"
      placeholder="init"
      inputMode="decimal"
      autocomplete="off"
      maxLength={20}
      value={unsaved ?? initiative ?? ""}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setUnsaved(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}
