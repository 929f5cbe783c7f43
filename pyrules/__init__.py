"""A tabletop RPG character sheet that knows the rules.

`Sheet.new(GAME)` makes a character, and `open_sheet` opens a file or a link. `sheet[PATH]` gives a
value, and `sheet.explain(PATH)` says why. `game_ids()` lists the installed games.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyrules.errors import PyrulesError
    from pyrules.files.sheets import open_sheet, save_sheet
    from pyrules.game.definitions import Game
    from pyrules.game.registry import game_ids, load_game
    from pyrules.sheet.examples import sample
    from pyrules.sheet.sheet import ActionResult, Sheet
    from pyrules.sheet.values.explanation import Explanation

__all__ = [
    "ActionResult",
    "Explanation",
    "Game",
    "PyrulesError",
    "Sheet",
    "game_ids",
    "load_game",
    "open_sheet",
    "sample",
    "save_sheet",
]

# Imported on first use: `pyrules roll`, and a fresh clone's build, need none of these.
_HOMES = {
    "Explanation": "sheet.values.explanation",
    "Game": "game.definitions",
    "ActionResult": "sheet.sheet",
    "PyrulesError": "errors",
    "Sheet": "sheet.sheet",
    "game_ids": "game.registry",
    "load_game": "game.registry",
    "open_sheet": "files.sheets",
    "sample": "sheet.examples",
    "save_sheet": "files.sheets",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pyrules' has no attribute {name!r}")
        return vars(import_module(f"pyrules.{_HOMES[name]}"))[name]

    def __dir__() -> list[str]:
        return __all__
