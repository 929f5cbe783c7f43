"""What the site's build computes, so that the page can draw before Python is up.

| Name              | Holds                              |
|-------------------|------------------------------------|
| `catalog`         | `Catalog`                          |
| `games/GAME`      | `GameView`                         |
| `rules/GAME`      | `Reference`                        |
| `new/GAME`        | `Starter`, a blank character       |
| `create/GAME`     | `CreationView`, of its first step  |
| `samples/GAME/ID` | `Starter`                          |
"""

from typing_extensions import TypedDict

from pyrules.game import registry
from pyrules.sheet.character import Character
from pyrules.sheet.examples import sample
from pyrules.sheet.sheet import Sheet
from pyrules.view.creation import creation_view
from pyrules.view.game import game_card, game_view
from pyrules.view.models.game import GameCard, GameView, Option
from pyrules.view.models.sheet import SheetView
from pyrules.view.reference.chapters import reference
from pyrules.view.sheet import sheet_view


class CatalogGame(GameCard):
    samples: list[Option]


class Catalog(TypedDict):
    games: list[CatalogGame]


class Starter(TypedDict):
    character: Character
    view: SheetView


# The page needs their types, although no operation returns them.
SITE_MODELS: tuple[type, ...] = (Catalog, GameView, Starter)


def site_data() -> dict[str, object]:
    data: dict[str, object] = {}
    cards = []
    for game in map(registry.installed_game, registry.game_ids()):
        samples = game.spec.get("samples", {})
        options = [
            Option(id=id, label=s["name"], note=s.get("note", "")) for id, s in samples.items()
        ]
        cards.append(CatalogGame(**game_card(game), samples=options))
        data[f"games/{game.id}"] = game_view(game)
        data[f"rules/{game.id}"] = reference(game)
        data[f"new/{game.id}"] = starter(Sheet.new(game))
        data[f"create/{game.id}"] = creation_view(Sheet.new(game), "")
        data |= {f"samples/{game.id}/{id}": starter(sample(game, id)) for id in samples}
    return data | {"catalog": Catalog(games=cards)}


def starter(sheet: Sheet) -> Starter:
    return Starter(character=sheet.character, view=sheet_view(sheet))
