import { engine, siteData } from "../engine";
import type { GameView, SheetView, Starter } from "../generated/protocol";
import { PlayView } from "../sheet/PlayView";
import { EngineBar, EngineNotice, StateLine } from "../shell/Status";
import { useTitle } from "../shell/title";
import { inMemory, type LiveSheet } from "../store/live";
import { accentStyle } from "../ui/accent";
import { useLoaded } from "../ui/useLoaded";
import { HomeLink } from "./CharacterPage";

/** What links have in place of the id of a game that they carry. */
export const CARRIED = "-";

interface Props {
  game: string;
  title: string;
}

/** A game's layout with no values in it, while Python starts and reads the character. */
export function Waiting({ game, title }: Props) {
  useTitle(title);
  // A game that travels with its character has no layout on the site.
  const wanted = game !== CARRIED && engine.status.peek().state !== "ready";
  const { result: layout } = useLoaded(() => (wanted ? emptySheet(game) : undefined), [game]);
  return (
    <div class="character" style={layout && accentStyle(layout.game.value.accent)}>
      <header class="character-bar">
        <HomeLink />
        <div class="character-title">
          <h1 tabIndex={-1}>
            <bdi>{title}</bdi>…
          </h1>
          <StateLine />
        </div>
        <EngineBar />
      </header>
      <main aria-busy={engine.status.value.state !== "failed"}>
        <div class="character-notices stack">
          <EngineNotice />
        </div>
        <div class="waiting-layout" inert>
          {layout && <PlayView sheet={layout} />}
        </div>
      </main>
    </div>
  );
}

async function emptySheet(id: string): Promise<LiveSheet> {
  const [game, { character, view }] = await Promise.all([
    siteData<GameView>(`games/${id}`),
    siteData<Starter>(`new/${id}`),
  ]);
  return inMemory({ character, game, view: withoutValues(view) });
}

function withoutValues(view: SheetView): SheetView {
  const only = <T extends { hidden?: boolean }>(all: Record<string, T>, kept: Partial<T>) =>
    Object.fromEntries(
      Object.entries(all).map(([path, { hidden }]) => [path, { ...kept, hidden } as T]),
    );
  const cells = only(view.cells, { text: "…" });
  return { ...view, cells, moves: only(view.moves, {}), grids: {}, states: [], ask: [] };
}
