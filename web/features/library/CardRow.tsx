import type { ComponentChildren } from "preact";
import type { Catalog } from "../../generated/protocol";
import { addressOf } from "../../shell/router";
import type { Card } from "../../store";
import { KINDS, nounOf } from "../../store/kinds";
import { accentStyle } from "../../ui/accent";
import { nameOf } from "../../ui/wording";

export function gameOf(card: Card, catalog: Catalog): { title: string; accent?: string } {
  const shipped = card.ownGame ? undefined : catalog.games.find((game) => game.id === card.game);
  const own = card.ownGame && `${card.ownGame} (imported)`;
  return shipped ?? { title: own ?? card.gameTitle ?? card.game, accent: card.accent };
}

export function titleOf(card: Pick<Card, "name" | "kind" | "sheetKind">): string {
  if (card.kind === "character") return nameOf(card);
  return card.name.trim() || `Unnamed ${nounOf(card.kind)}`;
}

export function addressOfCard({ kind, id }: Pick<Card, "kind" | "id">): string {
  return addressOf(KINDS[kind]?.route ?? "sheet", id);
}

interface Props {
  card: Card;
  catalog: Catalog;
  remark: string;
  /** Drawn before the row's link. */
  lead?: ComponentChildren;
  /** What a tap on the row does, in place of opening it. */
  onTap?: () => void;
  /** The row's buttons. */
  children?: ComponentChildren;
}

export function CardRow({ card, catalog, remark, lead, onTap, children }: Props) {
  const { title, accent } = gameOf(card, catalog);
  const name = titleOf(card);
  const about = [
    ...(card.sheetKind ? [card.sheetKind.replaceAll("_", " ")] : []),
    card.kind === "character" ? title : nounOf(card.kind),
    remark,
    ...(card.tags ?? []),
  ];
  const tap = (event: MouseEvent) => {
    event.preventDefault();
    onTap?.();
  };
  return (
    <li class="card-row" style={accent ? accentStyle(accent) : undefined}>
      {lead}
      <a href={addressOfCard(card)} onClick={onTap && tap}>
        <span class="monogram numeral" aria-hidden="true">
          {name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "·"}
        </span>
        <span class="card-text">
          <bdi class="numeral">{name}</bdi>
          <small>{card.changed ? about.join(" · ") : "Open it to see what is left"}</small>
        </span>
      </a>
      {children}
    </li>
  );
}
