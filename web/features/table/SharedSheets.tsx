import { attempt } from "../../shell/overlay";
import { addressOf } from "../../shell/router";
import { type Card, useCards } from "../../store";
import { Check } from "../../ui/Field";
import { nameOf } from "../../ui/wording";
import { type TableRecord, tables } from "./records";
import { shareSheet, stopSharing } from "./session/commands";

/** The campaign's crews and the like. The GM says which are shared, as any may be a rival's. */
export function SharedSheets({ record }: { record: TableRecord }) {
  const isShared = ({ key }: Card) => Object.values(record.shared ?? {}).includes(key);
  const canShare = ({ sheetKind, campaign, binned }: Card) =>
    record.role === "gm" && sheetKind && campaign === record.campaign && !binned;
  const cards = useCards("character")
    .filter((card) => isShared(card) || canShare(card))
    .sort((one, other) => one.name.localeCompare(other.name));
  if (!cards.length) return null;
  return (
    <section class="stack">
      <h3 class="ruled">Shared sheets</h3>
      {record.role === "gm" && (
        <p class="soft">Players can see and change those that you tick, but for your notes.</p>
      )}
      <ul class="table-rows">
        {cards.map((card) => (
          <li key={card.key}>
            {record.role === "gm" ? (
              <Check
                label={nameOf(card)}
                checked={isShared(card)}
                onChange={(on) =>
                  attempt("This can’t be done", () =>
                    (on ? shareSheet : stopSharing)(tables, record, card.key),
                  )
                }
              />
            ) : (
              <bdi class="numeral">{nameOf(card)}</bdi>
            )}
            <a class="button" href={addressOf("sheet", card.id)}>
              Open<span class="visually-hidden"> {nameOf(card)}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
