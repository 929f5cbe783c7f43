import "./table.css";
import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Combatant } from "../../generated/protocol";
import { statusWords } from "../../shell/LiveStatus";
import { attempt, showOverlay } from "../../shell/overlay";
import { type OpenDocument, store } from "../../store";
import { secretMembers } from "../../store/secrecy";
import { Announcer } from "../../ui/Announcer";
import { Button } from "../../ui/Button";
import { Dismissible } from "../../ui/Dismissible";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";
import { isActive, type TableRecord, tables } from "./records";
import { exchangeJob, type TableView } from "./session/session";
import { TableDialog } from "./TableDialog";
import { viewOf } from "./views";

/** A message covers the page's bar, so it disappears after this long. */
const NEWS_MS = 12_000;

const FAREWELLS = {
  ended: "The GM has ended the live table. This character stays yours.",
  removed:
    "You are no longer at the live table. This character stays yours, and the GM can send you a new link.",
};

/** The bar above a sheet or screen at a live table: its status, and a button for the dialog. */
export function TableBar({ document }: { document: OpenDocument }) {
  const own = tables.all.value.filter((each) => each.document === document.key);
  const record = own.find(isActive) ?? own[0];
  if (!record) return <AboveOtherSheet document={document} />;
  if (record.role === "player" && record.over) {
    return <Dismissible text={FAREWELLS[record.over]} onDismiss={() => tables.remove(record)} />;
  }
  return record.closing ? (
    <Closing record={record} />
  ) : (
    <Active record={record} document={document} />
  );
}

/** A sheet that the GM shares, or has on the screen, says so if the table bears on its rolls. */
function AboveOtherSheet({ document }: { document: OpenDocument }) {
  const record = tables.all.value.find(
    (each) => isActive(each) && Object.values(each.shared ?? {}).includes(document.key),
  );
  const key = record?.document;
  const { result: own } = useLoaded(() => (key ? store.open(key) : undefined), [key]);
  if (record) return own ? <Active record={record} document={own} /> : null;
  if (!secretMembers.has(document.key)) return null;
  return <p class="soft">Roll in secret is on at its GM’s screen, so no roll goes to Discord.</p>;
}

function Closing({ record }: { record: TableRecord }) {
  if (viewOf(record.id).connected) return null;
  const text = `${record.role === "gm" ? "The table has ended. The players" : "You have left the table. The others"} will be told when a relay answers.`;
  return <Dismissible text={text} label="Stop trying" onDismiss={() => tables.remove(record)} />;
}

function Active({ record, document }: { record: TableRecord; document: OpenDocument }) {
  const view = viewOf(record.id);
  const secret = useComputed(() => document.version.value.exchange?.secret).value;
  const refusals = useComputed(() => document.version.value.exchange?.refusals.join(" ")).value;
  const ownTurn = ownTurnWords(view);
  const isOwnTurn = Boolean(ownTurn);
  useEffect(() => {
    if (ownTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }, [ownTurn]);
  const roll = view.rolls.findLast(({ own }) => !own);
  const forgetRefusals = () =>
    exchangeJob(document.key, { kind: "set", settings: { refusals: [] } });
  return (
    <>
      <button
        type="button"
        class="table-bar screen-only"
        aria-haspopup="dialog"
        data-own-turn={isOwnTurn}
        onClick={() => showOverlay(<TableDialog table={record.id} document={document} />)}
      >
        <span class="visually-hidden">Live table: </span>
        <span class="table-status" data-connected={view.connected}>
          {statusWords(view)} {secret && <small>In secret </small>}
        </span>
        <span class="table-lines">
          <b dir="auto">{summaryOf(record, view, document, ownTurn)}</b>
          {roll && (
            <span>
              <b>
                {roll.step.roll?.total} <bdi>{roll.step.outcome?.label}</bdi>
              </b>
              {" · "}
              <bdi>{roll.name}</bdi> · <bdi>{roll.step.label}</bdi>
            </span>
          )}
        </span>
        <Icon name="forward" />
      </button>
      <Announcer text={ownTurn} />
      {view.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
      {refusals && <Dismissible text={refusals} onDismiss={forgetRefusals} />}
      {record.role === "player" && <FromTheGm document={document} ownTurn={ownTurn} />}
    </>
  );
}

/** Empty unless it is the turn of this player's character, or of its companion. */
function ownTurnWords({ scene, member }: TableView): string {
  const acting = scene?.order.find(({ id }) => id === scene.turn);
  if (!member || !acting) return "";
  if (acting.id === member) return "Your turn";
  return acting.holder === member ? `Your turn, as ${acting.name.trim() || "your companion"}` : "";
}

function turnWords({ name, is_creature }: Combatant): string {
  return `${name.trim() || (is_creature ? "A creature" : "Someone else")}’s turn`;
}

function summaryOf(
  record: TableRecord,
  { scene, member, connected, asked: onSharedSheet }: TableView,
  document: OpenDocument,
  ownTurn: string,
): string {
  if (record.role === "gm") {
    const count = Object.keys(document.version.value.exchange?.players ?? {}).length;
    return count ? `${count} ${count === 1 ? "player" : "players"}` : "Invite the players";
  }
  const [request] = Object.values(document.version.value.exchange?.requests ?? {});
  const asked = request?.label ?? onSharedSheet;
  if (asked) return `Waiting for the GM: ${asked}`;
  if (!member) return connected ? "Waiting for the GM" : "";
  if (ownTurn) return ownTurn;
  const acting = scene?.order.find(({ id }) => id === scene.turn);
  return acting ? turnWords(acting) : "At the table";
}

/** The latest thing that the GM did to this sheet, until the player does something else. */
function FromTheGm({ document, ownTurn }: { document: OpenDocument; ownTurn: string }) {
  const { done, undone } = document.history.value;
  const last = done.at(-1);
  const [dismissed, setDismissed] = useState(last?.id);
  const entry = last?.from && last.id !== dismissed && !undone.length ? last : undefined;
  useEffect(() => {
    const timer = entry && setTimeout(setDismissed, NEWS_MS, entry.id);
    return () => clearTimeout(timer);
  }, [entry?.id]);
  return (
    <div class="table-news screen-only" role="status">
      {ownTurn && <TurnNews key={ownTurn} text={ownTurn} />}
      {entry && (
        <div class="notice" data-tone="notice">
          <p class="table-lines">
            <bdi>{entry.label}</bdi> <bdi class="soft">{entry.changed}</bdi>
          </p>
          <Button
            kind="quiet"
            icon="undo"
            label={`Undo ${entry.label}`}
            onClick={() =>
              attempt("This can’t be undone", () => store.undoEntry(document.key, entry.id))
            }
          />
          <Button
            kind="quiet"
            icon="close"
            label="Dismiss"
            onClick={() => setDismissed(entry.id)}
          />
        </div>
      )}
    </div>
  );
}

/** For a player who has scrolled the bar out of sight. A screen reader is told by the bar. */
function TurnNews({ text }: { text: string }) {
  const [isShown, setShown] = useState(scrollY > 0);
  useEffect(() => {
    const timer = setTimeout(setShown, NEWS_MS, false);
    const hideAtTop = () => scrollY > 0 || setShown(false);
    addEventListener("scroll", hideAtTop);
    return () => {
      clearTimeout(timer);
      removeEventListener("scroll", hideAtTop);
    };
  }, []);
  if (!isShown) return null;
  return (
    <div class="notice table-turn" aria-hidden="true">
      <b dir="auto">{text}</b>
    </div>
  );
}
