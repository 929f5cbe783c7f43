/** Reads what a snippet carries; see pyrules/view/embed/token.py. Anyone may have written it. */

import { siteData } from "../../engine";
import { inflate, unpack } from "../../engine/packing";
import { parsePath } from "../../engine/paths";
import { MAX_EMBED_BYTES, MAX_STAGES } from "../../generated/limits";
import type { CellView, Embedded, GameView, SheetView } from "../../generated/protocol";

const FORMAT = 3;
const DAMAGED = "It is cut short or altered. Copy the whole snippet again.";
const NEWER = "It was made by a newer release of pyrules.";

type ShortCell = CellView | number;
type Carried = Embedded & { drawn: { columns?: Record<string, (ShortCell | null)[]> } };

export async function readToken(text: string): Promise<Embedded> {
  const token = text.slice(text.lastIndexOf("#") + 1).replace(/\s/g, "");
  if (!token) throw new Error("It is empty. Copy the whole snippet again.");
  if (Number(token[0]) > FORMAT) throw new Error(NEWER);
  const read = /^\d/.test(token) ? unpack : unpackFormat1;
  const content = (await read(token, MAX_EMBED_BYTES).catch(refuse)) as Carried | null;
  if (Number(content?.format) > FORMAT) throw new Error(NEWER);
  if (!content?.format || !content.options) throw new Error(DAMAGED);
  content.character ||= await characterIn(content.link).catch(refuse);
  await fillIn(content);
  if (!isSafe(content)) throw new Error(DAMAGED);
  return content;
}

function refuse(error: unknown): never {
  throw new Error(error instanceof RangeError ? "It is larger than the limit, 4 MB." : DAMAGED);
}

async function characterIn(link: string): Promise<Embedded["character"]> {
  const linked = await unpack(link.slice(link.lastIndexOf("/") + 1), MAX_EMBED_BYTES);
  const { _: _glance, ...character } = linked as Embedded["character"] & { _?: unknown };
  return character;
}

/** JSON, zlib, then URL-safe base 64. */
async function unpackFormat1(token: string, mostBytes: number): Promise<unknown> {
  const binary = atob(token.replaceAll("-", "+").replaceAll("_", "/"));
  const zipped = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  return JSON.parse(await inflate(zipped, "deflate", mostBytes));
}

/** Restores the parts that the token leaves out to stay short. */
async function fillIn({ character, drawn }: Carried): Promise<void> {
  if (!drawn?.columns) return;
  const { view, columns } = drawn;
  for (const [path, cell] of Object.entries(view.cells)) view.cells[path] = inFull(cell);
  for (const [key, cells] of Object.entries(columns)) {
    const { name, column } = parsePath(key);
    cells.forEach((cell, index) => {
      if (cell === null) return;
      view.cells[`${name}.${view.rows[name]?.[index]?.id}.${column}`] = inFull(cell);
    });
  }
  if (drawn.game) return;
  drawn.game = await siteData<GameView>(`games/${character.game}`);
  mendLists(drawn.game, view, character.game_version === drawn.game.version);
}

function inFull(cell: ShortCell): CellView {
  return typeof cell === "number" ? { text: `${cell}`, number: cell, typed: `${cell}` } : cell;
}

/** The game's layout may have changed since. A list that no longer matches it shows every row. */
function mendLists({ layouts }: GameView, view: SheetView, sameVersion: boolean): void {
  for (const item of [...layouts.play, ...layouts.build].flatMap(({ items }) => items)) {
    if (item.kind !== "rows") continue;
    const ids = new Set(view.rows[item.table]?.map(({ id }) => id));
    const fits = view.lists[item.key]?.every(({ rows }) => rows.every((id) => ids.has(id)));
    if (!(sameVersion && fits)) view.lists[item.key] = [{ title: "", rows: [...ids] }];
  }
}

/**
 * Checks the parts that become addresses, styles or loop counts. Everything else is drawn as text,
 * and Python checks the character.
 */
function isSafe({ link, drawn }: Embedded): boolean {
  const addresses = [drawn?.game?.url, drawn?.calculator?.why?.source?.url];
  const cells = Object.values(drawn?.view?.cells ?? {});
  return (
    /^#\/[\w/.%-]*$/.test(link) &&
    addresses.every((address) => address === undefined || /^https?:\/\//.test(address)) &&
    /^#[\da-f]{6}$/i.test(drawn?.game?.accent ?? "#000000") &&
    cells.every((cell) => !cell?.track || cell.track.stages <= MAX_STAGES)
  );
}
