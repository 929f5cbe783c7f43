/** The GM's parts of the table's dialog. */

import type { Party } from "../../generated/protocol";
import { writeInvitation } from "../../relay/invitation";
import { InvitationLink } from "../../shell/InvitationLink";
import { attempt } from "../../shell/overlay";
import { addressOf } from "../../shell/router";
import { type OpenDocument, store } from "../../store";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { countText, nameOf } from "../../ui/wording";
import { type GmRecord, tables } from "./records";
import { removePlayer, reseat } from "./session/commands";
import { keysOfScreen } from "./session/gm";

interface Props {
  record: GmRecord;
  screen: OpenDocument;
}

export function Invite({ record: { id, secret, relays, site }, screen }: Props) {
  const link = site + addressOf("table", writeInvitation({ host: id, secret, relays }));
  const isEmpty = !Object.keys(screen.version.value.exchange?.players ?? {}).length;
  return (
    <InvitationLink link={link} purpose="to the live table" showsCode={isEmpty}>
      Anyone with this link can join, and can read what the table shares.
    </InvitationLink>
  );
}

export function Players({ record, screen }: Props) {
  const { data, exchange } = screen.version.value;
  const requests = Object.values(exchange?.requests ?? {});
  const players = Object.entries(exchange?.players ?? {});
  const isSeated = (id: string) => id in (data as Party).members;
  const remove = (id: string) =>
    attempt("They can’t be removed", async () => {
      await removePlayer(tables, record, id);
      if (!isSeated(id)) return;
      await store.change(
        "party.act",
        { id: screen.id, action: { do: "remove", ids: [id] } },
        keysOfScreen(screen),
      );
    });
  return (
    <section class="stack">
      <h3 class="ruled">Players</h3>
      {players.length === 0 && <p class="soft">Nobody has joined yet.</p>}
      <ul class="table-rows">
        {players.map(([id, { name }]) => {
          const waiting = requests.filter(({ member }) => member === id).length;
          return (
            <li key={id}>
              <div>
                <bdi class="numeral">{nameOf({ name })}</bdi>
                <small>
                  {waiting
                    ? `${countText(waiting, "change")} on the way`
                    : "Has your changes to the sheet"}
                </small>
              </div>
              {!isSeated(id) && (
                <Button onClick={() => reseat(screen.key, id)}>Put on the screen</Button>
              )}
              <ConfirmButton
                label="Remove"
                warning="The table gets a new link, and the old one stops working. The others stay."
                onConfirm={() => remove(id)}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
