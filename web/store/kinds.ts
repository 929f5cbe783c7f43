/** The kinds of document. Python checks and compares each: see `pyrules/bridge/kinds.py`. */

/** What each is called, and the first part of its page's address. */
export const KINDS = {
  character: { noun: "character", route: "sheet" },
  campaign: { noun: "campaign", route: "campaigns" },
  party: { noun: "GM’s screen", route: "party" },
  game: { noun: "game", route: "imported" },
  draft: { noun: "game draft", route: "draft" },
};

export type Kind = keyof typeof KINDS;

export function documentKey(kind: string, id: string): string {
  return `${kind}/${id}`;
}

export function keyOfCopy({ kind, id = "" }: { kind: string; id?: string }): string {
  return documentKey(kind, id);
}

export function parseKey(key: string): { kind: Kind; id: string } {
  const slash = key.indexOf("/");
  return { kind: key.slice(0, slash) as Kind, id: key.slice(slash + 1) };
}

export function nounOf(kind: string): string {
  return KINDS[kind as Kind]?.noun ?? "record";
}

/** What a list shows of a document. */
export interface Summary {
  name: string;
  game: string;
  /** The title of the game that it carries, whose id may be anyone's. */
  ownGame?: string;
  campaign?: string;
  /** Its id, where it is a crew or another of its game's kinds of sheet. */
  sheetKind?: string;
  accent?: string;
}

interface Described {
  name?: unknown;
  game?: unknown;
  sheet_kind?: unknown;
  game_file?: { title?: unknown; accent?: unknown };
  campaign?: { id?: unknown };
}

export function summaryOf(kind: Kind, data: Described): Summary {
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  const sheetKind = text(data.sheet_kind);
  const ownGame = text(data.game_file?.title);
  const accent = text(data.game_file?.accent)?.match(/^#[\da-f]{6}$/i)?.[0];
  const name = kind === "game" ? ownGame : text(data.name);
  return {
    name: name ?? "",
    game: text(data.game) ?? "",
    ownGame,
    ...(accent && { accent }),
    campaign: text(data.campaign?.id),
    ...(sheetKind && { sheetKind }),
  };
}
