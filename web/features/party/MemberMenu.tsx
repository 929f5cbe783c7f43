import { Fragment } from "preact";
import type { PartyRequest } from "../../generated/protocol";
import { PlayView } from "../../sheet/PlayView";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import { Reasons } from "../../shell/Reasons";
import { go } from "../../shell/router";
import { addDocument, type StoredSheet } from "../../store";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { IconName } from "../../ui/Icon";
import { CreatureDialog } from "./CreatureDialog";
import type { Screen } from "./screen";
import { GiveModifier } from "./Together";

const SOURCE_NOTES = {
  library: "This is your library’s own character: whatever you do here is saved on its sheet.",
  link: "This is a copy. Nothing that you do here reaches the player, and nothing that they do shows here until you add their newer link or file.",
  live: "This is the player’s own sheet: whatever you do here reaches their device.",
  creature: "This creature is kept with this screen.",
  companion: "This is kept with its character: whatever you do here changes that sheet too.",
};

export function MemberMenu({ screen, id }: { screen: Screen; id: string }) {
  const { members, order, round, turn } = screen.party.value;
  const source = members[id]?.source;
  const sheet = screen.seat(id).sheet.value;
  const [name, place] = [screen.nameOf(id), order.indexOf(id)];
  const canReveal = screen.document.version.value.exchange && source !== "link";
  const isSeated = (kind: string) =>
    (sheet?.character.value.sheets?.[kind]?.id ?? "") in members ||
    Object.values(members).some((each) => each.holder === id && each.kind === kind);
  const others = source === "companion" ? [] : (sheet?.view.value.sheets ?? []);
  const unseated = others.filter(({ kind, takes_turns }) => takes_turns && !isSeated(kind));
  const item = (icon: IconName, label: string, work: PartyRequest["action"] | (() => unknown)) => (
    <Button
      icon={icon}
      kind={icon === "trash" ? "danger" : undefined}
      onClick={() => {
        closeOverlay();
        if (typeof work === "function") attempt("This can’t be done", async () => work());
        else screen.tap(work);
      }}
    >
      {label}
    </Button>
  );

  const showSheet = (open: StoredSheet) => {
    screen.completeSheet(id);
    showOverlay(
      <Dialog title={name} onClose={closeOverlay} wide>
        <WholeSheet screen={screen} id={id} sheet={open} />
      </Dialog>,
    );
  };
  const edit = () => showOverlay(<CreatureDialog screen={screen} id={id} />);
  const addModifier = () => showOverlay(<GiveModifier screen={screen} ids={[id]} />);
  const copyToLibrary = async ({ character }: StoredSheet) =>
    go("sheet", await addDocument("character", character.peek()));

  return (
    <Dialog title={name} onClose={closeOverlay}>
      {source && <p class="soft">{SOURCE_NOTES[screen.isLive(id) ? "live" : source]}</p>}
      <div class="card-menu">
        {sheet && source === "creature" && (
          <>
            {item("copy", "Add another, unhurt", { do: "copy_creature", id })}
            {item("pencil", "Edit its totals", edit)}
          </>
        )}
        {canReveal &&
          (members[id]?.revealed
            ? item("close", "Hide its numbers from the players", { do: "hide", id })
            : item("party", "Reveal its numbers to the players", { do: "reveal", id }))}
        {unseated.map(({ kind, name }) => (
          <Fragment key={kind}>
            {item("plus", `Give ${name} a turn`, { do: "add_companions", id })}
          </Fragment>
        ))}
        {sheet && item("plus", "Add a modifier", addModifier)}
        {sheet && item("book", "Whole sheet", () => showSheet(sheet))}
        {sheet?.game.value.encounter.order_by &&
          item("die", "Roll initiative", { do: "roll_initiative", ids: [id] })}
        {round > 0 && turn !== id && item("forward", "Make it their turn", { do: "give_turn", id })}
        {place > 0 && item("up", "Move earlier", { do: "reorder", id, by: -1 })}
        {place < order.length - 1 && item("down", "Move later", { do: "reorder", id, by: 1 })}
        {sheet &&
          (source === "library"
            ? item("external", "Open in the library", () => go("sheet", id))
            : item("download", "Copy to the library", () => copyToLibrary(sheet)))}
        {item("trash", "Remove from this screen", { do: "remove", ids: [id] })}
      </div>
    </Dialog>
  );
}

/** Drawn from a summary, the sheet would say that it has no weapons, traits or gear. */
function WholeSheet({ screen, id, sheet }: { screen: Screen; id: string; sheet: StoredSheet }) {
  if (!screen.isSummarized(id)) return <PlayView sheet={sheet} />;
  const fault = sheet.fault.value;
  return fault ? <Reasons error={fault} /> : <p class="soft">Waiting for the rules…</p>;
}
