"""From something on the sheet to its definition, and from that to its line in a draft."""

from contextlib import suppress

from pyrules.errors import PyrulesError
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.definitions import CHARACTER, Game
from pyrules.game.kinds import key_in_file
from pyrules.game.reading.scanning import Key
from pyrules.make.source import Source
from pyrules.make.splicing import items_at
from pyrules.make.spreadsheets import line_in_csv
from pyrules.paths import file_key, parse_path, split_key


def definition_of(game: Game, path: str) -> list[str]:
    """The key in the file of what is at `path`. It is empty if the game defines nothing there."""
    key = tuple(_definition_within(game, path))
    return list(key_in_file(() if game.kind == CHARACTER else ("kinds", game.kind), key))


def _definition_within(game: Game, path: str) -> list[str]:
    place = parse_path(path)
    if place.key in game.cells:
        return list(split_key(path_in_file(game.cells[place.key])))
    if place.key in game.moves:
        return list(split_key(file_key("moves", place.key)))
    name, *rest = split_key(path)
    if name == "rulings":
        return [name, *rest]
    if name == "sheets":
        return ["kinds", *rest]
    return (
        ["tables", name] if name in game.tables else ["grids", name] if name in game.grids else []
    )


def line_of(source: Source, key: Key) -> tuple[str, int]:
    """Where `key` is first written or, failing that, the nearest thing around it."""
    with suppress(PyrulesError):  # While the draft can't be read, only its TOML is searched.
        if in_csv := line_in_csv(source, key):
            return in_csv
    for depth in range(len(key), 0, -1):
        for file, item in items_at(source, key[:depth]):
            return file, source.files[file].count("\n", 0, item.start) + 1
    return source.main_file, 1
