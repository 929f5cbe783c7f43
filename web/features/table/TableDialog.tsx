import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { CampaignFile, Combatant, GameView } from "../../generated/protocol";
import { Report } from "../../sheet/Report";
import { Sections } from "../../sheet/Sections";
import { SheetFrame } from "../../sheet/SheetFrame";
import { States } from "../../sheet/States";
import { LiveStatus } from "../../shell/LiveStatus";
import { attempt, closeOverlay, overlayCloser } from "../../shell/overlay";
import { Pending } from "../../shell/Pending";
import { documentKey, type OpenDocument, store } from "../../store";
import { inMemory } from "../../store/live";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Dialog } from "../../ui/Dialog";
import { Check } from "../../ui/Field";
import { Chip } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";
import { nameOf } from "../../ui/wording";
import { Invite, Players } from "./Hosting";
import { isActive, tables } from "./records";
import { SharedSheets } from "./SharedSheets";
import { close, rollInSecret } from "./session/commands";
import type { TableView } from "./session/session";
import { viewOf } from "./views";

const WAYS_OUT = {
  gm: { label: "End the table", warning: "The link stops working. Everyone keeps what they have." },
  player: { label: "Leave the table", warning: "You keep your character. The GM keeps a copy." },
};

const SECRECY = {
  gm: "Your rolls for anyone on this screen reach neither the table nor Discord.",
  player: "Rolls on this sheet reach neither the table nor Discord.",
};

export function TableDialog({ table, document }: { table: string; document: OpenDocument }) {
  const [shown, setShown] = useState<string>();
  const record = tables.all.value.find((each) => each.id === table && isActive(each));
  if (!record) {
    return (
      <Dialog title="Live table" onClose={closeOverlay}>
        <p>This device is no longer at the table.</p>
      </Dialog>
    );
  }
  const view = viewOf(table);
  const revealed = view.scene?.order.find(({ id, character }) => id === shown && character);
  if (revealed) {
    return (
      <Dialog title={nameOf(revealed)} onClose={closeOverlay} onBack={() => setShown(undefined)}>
        <Revealed combatant={revealed} campaign={record.campaign} />
      </Dialog>
    );
  }
  const leave = () =>
    attempt("This can’t be done", () => close(tables, record).then(overlayCloser()));
  return (
    <Dialog title="Live table" onClose={closeOverlay}>
      {record.role === "gm" ? (
        <>
          <Invite record={record} screen={document} />
          <Players record={record} screen={document} />
        </>
      ) : (
        <Order view={view} onShow={setShown} />
      )}
      <SharedSheets record={record} />
      <section class="stack">
        <h3 class="ruled">Rolls</h3>
        <Check
          label="Roll in secret"
          note={`${SECRECY[record.role]} A paired device follows once it is online, and says so.`}
          checked={Boolean(document.version.value.exchange?.secret)}
          onChange={(secret) => rollInSecret(record, secret)}
        />
        <Rolls rolls={view.rolls} />
      </section>
      <LiveStatus status={view} />
      <ConfirmButton {...WAYS_OUT[record.role]} onConfirm={leave} />
    </Dialog>
  );
}

function Order({ view: { scene, member }, onShow }: { view: TableView; onShow(id: string): void }) {
  if (!scene?.order.length) return null;
  return (
    <section class="stack">
      <h3 class="ruled">{scene.round ? `Round ${scene.round}` : "At the table"}</h3>
      <ol class="table-rows">
        {scene.order.map(({ id, name, character }) => (
          <li key={id} aria-current={id === scene.turn || undefined}>
            <div>
              <bdi class="numeral">{nameOf({ name })}</bdi>{" "}
              {id === member && <span class="soft">(you)</span>}
            </div>
            {id === scene.turn && (
              <Chip tone="good">{id === member ? "Your turn" : "Their turn"}</Chip>
            )}
            {character && (
              <Button
                kind="quiet"
                aria-label={`Numbers of ${nameOf({ name })}`}
                onClick={() => onShow(id)}
              >
                Numbers
              </Button>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Rolls({ rolls }: Pick<TableView, "rolls">) {
  if (!rolls.length) return <p class="soft">Nobody has rolled yet.</p>;
  return (
    <ol class="table-rolls" aria-label="Rolls, the latest first">
      {rolls.toReversed().map(({ id, name, step }) => (
        <li key={id}>
          <bdi class="soft">{nameOf({ name })}</bdi>
          <Report step={step} brief />
        </li>
      ))}
    </ol>
  );
}

function Revealed({
  combatant: { character = {} },
  campaign: id,
}: {
  combatant: Combatant;
  campaign: string;
}) {
  const { result: sheet, error } = useLoaded(async () => {
    const campaign = (
      await store.open<CampaignFile>(documentKey("campaign", id))
    ).data.peek() as CampaignFile;
    const opened = await engine.call("live.open_revealed", { character, campaign });
    return inMemory({ ...opened, game: opened.game as GameView }, { readOnly: true });
  }, [JSON.stringify(character)]);
  if (!sheet) return <Pending error={error} />;
  return (
    <SheetFrame sheet={sheet} mode="card">
      <States />
      <Sections sections={sheet.game.value.layouts.party} />
    </SheetFrame>
  );
}
