"""The characters that a game supplies: its samples, and the book's worked examples."""

from collections.abc import Mapping
from os import PathLike
from typing import NamedTuple, cast

from pyrules.errors import require, under
from pyrules.formula.values import Value
from pyrules.game.definitions import Game, in_words
from pyrules.game.registry import load_game
from pyrules.game.typed import to_stored
from pyrules.sheet.changes import flatten
from pyrules.sheet.character import HeldSheet
from pyrules.sheet.sheet import Sheet, new_character, start_sheet


class Figure(NamedTuple):
    """One value of an example: what the book says, and what the rules give."""

    path: str
    book: Value
    computed: Value

    @property
    def holds(self) -> bool:
        # Dice are equal if they read the same, however they were put together.
        return to_stored(self.book) == to_stored(self.computed)


class Example(NamedTuple):
    id: str
    label: str
    sheet: Sheet
    figures: list[Figure]
    disagrees: str
    """How the book contradicts itself here, where the game records that it does."""

    @property
    def holds(self) -> bool:
        return all(figure.holds for figure in self.figures)


def sample(game: Game | str | PathLike[str], id: str) -> Sheet:
    """One of a game's sample characters."""
    game = load_game(game)
    require(id, game.spec.get("samples", {}), "sample called")
    spec = game.spec["samples"][id]
    character = new_character(game) | {"name": spec["name"]}
    character["values"] |= spec["values"]
    if "chosen" in spec:
        character["chosen"] = spec["chosen"]
    if "sheets" in spec:
        character["sheets"] = cast(dict[str, HeldSheet], spec["sheets"])
    if "notes" in spec:
        character["notes"] = spec["notes"]
    with under(f"samples.{id}"):
        return start_sheet(character, game)


def example(game: Game, id: str, rulings: Mapping[str, str] = {}) -> Example:
    """Works an example, under its own rulings and then any others that are given."""
    spec = game.spec["examples"][id]
    character = {
        "format": 1,
        "game": game.id,
        "values": spec.get("given", {}),
        "rulings": {**spec.get("rulings", {}), **rulings},
    }
    with under(f"examples.{id}"):
        sheet = Sheet(character, game)
        checked = sheet.evaluation.checked
        figures = []
        for path, entry in flatten(spec["expect"]):
            with under(f"expect.{path}"):
                is_row = checked.cell(path).type.kind == "row"
                book = str(entry) if is_row else checked.read_override(path, entry)
            figures.append(Figure(path, book, sheet[path]))
    return Example(id, spec.get("label", in_words(id)), sheet, figures, spec.get("disagrees", ""))


def rulings_that_satisfy(game: Game, id: str) -> list[tuple[str, str]]:
    """Each (ruling, choice) that, switched alone, makes an example hold."""
    return [
        (name, choice)
        for name, ruling in game.rulings.items()
        for choice in ruling.type.options
        if example(game, id, {name: choice}).holds
    ]
