"""The games that a site's owner adds to it: as folders of TOML, and as wheels."""

from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from pyrules.errors import PyrulesError
from pyrules.game.reading.files import read_texts
from pyrules.game.registry import ENTRY_POINTS, read_game
from pyrules.site.toolchain import Files


class Additions(NamedTuple):
    games: dict[str, Files]
    """Each game's files, by its id. They are published as if they came with pyrules."""
    wheels: Files
    entry_points: dict[str, str]
    """Game id → the package in a wheel that holds it."""


NOTHING = Additions({}, {}, {})


def read_additions(games: Iterable[Path] = (), wheels: Iterable[Path] = ()) -> Additions:
    additions = Additions({}, {}, {})
    for path in games:
        game_id = read_game(path).id
        if game_id in additions.games:
            raise PyrulesError(f"Another of these games has the id “{game_id}” too.", str(path))
        additions.games[game_id] = {
            Path(file).name: text.encode() for file, text in read_texts(path).items()
        }
    for path in wheels:
        additions.wheels[path.name] = path.read_bytes()
        additions.entry_points.update(_entry_points(path))
    if additions.wheels and not additions.entry_points:
        raise PyrulesError(f"No wheel has a game: an entry point in the group {ENTRY_POINTS}.")
    return additions


def _entry_points(wheel: Path) -> dict[str, str]:
    """Read from the wheel's metadata. Its code runs only under Pyodide."""
    found = list(distributions(path=[str(wheel)]))
    if wheel.suffix != ".whl" or not found:
        raise PyrulesError("This is not a wheel. Make one with: pip wheel FOLDER", str(wheel))
    return {point.name: point.value for point in found[0].entry_points.select(group=ENTRY_POINTS)}
