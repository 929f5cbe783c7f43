/** What Python made of one character, for a sheet to draw. All of it can be worked out again. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { engine } from "../../engine";
import { mergeView } from "../../engine/partialViews";
import { inputTextAt } from "../../engine/paths";
import type {
  ActionReport,
  CellView,
  Character,
  GameView,
  Operations,
  SheetView,
} from "../../generated/protocol";

import { characterIn } from "../characterAt";
import { newId } from "../ids";
import type { Action } from "../queue/task";

export interface Drawn {
  /** The stored data that it was made from, if that is known. */
  source?: Character;
  /** The same as its game reads it, which differs once the game has been updated. */
  character: Character;
  game: GameView;
  view: SheetView;
  /** What the engine knows `view` by, so that it can send only what differs from it. */
  viewName?: string;
  /** Which engine made it: this one, one that is taken on trust, or an older one. */
  origin: "current" | "foreign" | "outdated";
  /** It has only what a line on the GM's screen draws. It is never stored. */
  summaryOnly?: boolean;
}

/** A value that a new release shows differently. */
export interface ChangedValue {
  path: string;
  before: string;
  after: string;
}

/**
 * The view of each game, from the first sheet that was loaded in it. The others wait for that one,
 * so that a screen of 200 members is not sent it 200 times. Python sends any that differs.
 */
const gamesById = new Map<string, Promise<GameView | undefined>>();

export class SheetViews {
  readonly drawn = signal<Drawn | undefined>(undefined);
  /** Why the engine can't open this character. */
  readonly fault = signal<Error | undefined>(undefined);
  /** Kept until the player has seen them. */
  readonly changedValues = signal<ChangedValue[]>([]);
  readonly source: ReadonlySignal<Character | undefined>;
  readonly stale = computed(() => {
    const [drawn, source] = [this.drawn.value, this.source.value];
    return source !== undefined && (drawn?.source !== source || drawn.origin === "outdated");
  });
  /** An older release's view of the same character. */
  earlier?: SheetView;
  /** What storage has. */
  saved?: { drawn: Drawn; changedValues: ChangedValue[] };
  private loading?: { source: Character; done: Promise<void> };

  constructor(
    readonly slot: string,
    data: ReadonlySignal<unknown>,
    at: string[],
  ) {
    this.source = computed(() => characterIn(data.value, at));
  }

  /** Catches up with the document. Never rejects. */
  async refresh(summaryOnly = false): Promise<void> {
    if (this.stale.peek()) await this.loadOnce(summaryOnly);
  }

  /** Replaces a summary with the whole view. Never rejects. */
  async complete(): Promise<void> {
    if (this.drawn.peek()?.summaryOnly) await this.loadOnce();
  }

  /** Has the engine work out a view that came from storage, so that the first tap finds it done. */
  async prepare(): Promise<void> {
    const [drawn, request] = this.known();
    if (drawn.viewName || drawn.origin !== "current" || this.stale.peek()) return;
    if (drawn.summaryOnly) return this.complete();
    await engine.call("sheet.load", { character: drawn.character, ...request });
    drawn.viewName = request.new_view;
  }

  /** What comes of an action on `character`. It is not drawn yet. */
  async tryAction(character: Character, action: Action): Promise<[Drawn, ActionReport]> {
    const [known, request] = this.known();
    const reply = await engine.call("sheet.act", { character, action, ...request });
    return [completeReply(reply, known, request.new_view), reply.step];
  }

  private async loadOnce(summaryOnly = false): Promise<void> {
    const source = this.source.peek();
    if (!source) return;
    if (this.loading?.source === source) return this.loading.done;
    const loading = { source, done: this.load(source, summaryOnly) };
    this.loading = loading;
    if (!gamesById.has(source.game)) {
      gamesById.set(
        source.game,
        loading.done.then(() => currentGame(this.drawn.peek())),
      );
    }
    await loading.done;
    if (this.loading === loading) this.loading = undefined;
  }

  private async load(source: Character, summaryOnly: boolean): Promise<void> {
    try {
      const likely = currentGame(this.drawn.peek()) ?? (await gamesById.get(source.game));
      const [known, request] = this.known();
      const asked = { ...request, character: source, known_game: likely?.key };
      const op = summaryOnly ? "sheet.summarize" : "sheet.load";
      const reply = { game: likely, ...(await engine.call(op, asked)) };
      // A tap that was answered meanwhile has drawn a later version.
      if (source !== this.source.peek() && !this.stale.peek() && this.drawn.peek()) return;
      const extent = summaryOnly && { summaryOnly, viewName: undefined };
      const drawn = { ...completeReply(reply, known, request.new_view), ...extent, source };
      if (this.earlier) {
        const news = changedValues(this.earlier, drawn.view);
        this.changedValues.value = [...this.changedValues.peek(), ...news];
      }
      this.earlier = undefined;
      this.drawn.value = drawn;
      this.fault.value = undefined;
    } catch (error) {
      this.fault.value = error as Error;
    }
  }

  /** What is drawn, and how to ask for only what differs from it. */
  private known() {
    const drawn = this.drawn.peek() as Drawn;
    const known_game = currentGame(drawn)?.key;
    return [drawn, { known_game, known_view: drawn?.viewName, new_view: newId() }] as const;
  }
}

/** What the field at `path` shows. */
export function textAt({ character, view }: Pick<Drawn, "character" | "view">, path: string) {
  return path === "name" || path === "notes" ? (character[path] ?? "") : inputTextAt(view, path);
}

function currentGame(drawn?: Drawn): GameView | undefined {
  return drawn?.origin === "current" ? drawn.game : undefined;
}

function completeReply(
  reply: Operations["sheet.load"]["reply"],
  known: Drawn,
  viewName: string,
): Drawn {
  const view = reply.partial ? mergeView(reply.view, known.view) : reply.view;
  const { character, game = known.game } = reply;
  return { character, game, view, viewName, origin: "current" };
}

/** A cell's text has labels in it, which an update may reword without changing the value. */
function isSameValue(one: CellView, other: CellView): boolean {
  if (one.text === other.text || (one.needs && other.needs)) return true;
  if (one.track && other.track && !one.overridden && !other.overridden) {
    return one.track.stage === other.track.stage && one.track.stages === other.track.stages;
  }
  if (one.number !== undefined) return one.number === other.number && one.of === other.of;
  const isAsTyped = ({ typed, modified, overridden }: CellView) =>
    typed && !modified && !overridden;
  return Boolean(isAsTyped(one) && isAsTyped(other)) && one.typed === other.typed;
}

/** Only a stored view remembers what an older release showed, so Python can't compare the two. */
export function changedValues(older: SheetView, newer: SheetView): ChangedValue[] {
  return Object.entries(newer.cells).flatMap(([path, cell]) => {
    const before = older.cells[path];
    if (!before || isSameValue(before, cell) || (before.hidden && cell.hidden)) return [];
    return { path, before: before.text, after: cell.text };
  });
}
