import { siteData } from "../engine";
import type { Catalog, Character } from "../generated/protocol";
import { listCards, readAll } from "../store";

export interface GameChoice {
  label: string;
  /** Has nothing but its game. */
  character: Character;
}

/** The site's games, and then those that were imported. */
export async function gameChoices(): Promise<GameChoice[]> {
  const { games } = await siteData<Catalog>("catalog");
  const cards = (await listCards("game")).filter(({ binned }) => !binned);
  const imported = await readAll<Pick<Character, "game" | "game_file">>(cards);
  const choice = (label: string, game: string, game_file?: Character["game_file"]): GameChoice => ({
    label,
    character: { format: 3, game, game_file },
  });
  return [
    ...games.map(({ id, title }) => choice(title, id)),
    ...imported.map(({ game, game_file }) =>
      choice(`${game_file?.title} (imported)`, game, game_file),
    ),
  ];
}
