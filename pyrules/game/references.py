"""An imported game, or a version of a campaign, travels once, however many characters hold it.

In a backup or a message from the page, each `game_file` and each character's `campaign` is
`{"sha256": HASH}`, and what those stand for comes in a table of `games` beside the data.
"""

from collections.abc import Callable, Container, Mapping
from typing import Any

from pydantic_core import to_json

from pyrules.errors import PyrulesError

Games = dict[str, Any]

MAX_REMEMBERED = 16
SHARED_KEYS = ("game_file", "campaign")

# Hash → a game and its JSON, with the most recently used at the end. They are never changed.
_remembered: dict[str, tuple[object, bytes]] = {}


def recall_games(sent: Mapping[str, Any]) -> Games:
    """Returns a message's games by hash. The page sends null for one that it has sent before."""
    for key, game in sent.items():
        if game is None and key not in _remembered:
            raise PyrulesError("The game was not sent.", code="game_not_sent")
        _remembered[key] = _remembered.pop(key) if key in _remembered else (game, to_json(game))
    games = {key: _remembered[key][0] for key in sent}
    for key in list(_remembered)[:-MAX_REMEMBERED]:
        del _remembered[key]
    return games


def game_json(game_file: object) -> bytes:
    """A game as JSON. A remembered game's is reused, and is found quickly as copies share parts."""
    known = (text for game, text in reversed(_remembered.values()) if game == game_file)
    return next(known, b"") or to_json(game_file)


def with_games(data: Any, games: Mapping[str, Any], keys: Container[str] = SHARED_KEYS) -> Any:
    """Replaces each reference in `data` with the whole game or campaign from `games`."""
    if not games:
        return data
    return _swap_each(data, keys, lambda held: games.get(str(held.get("sha256")), held))


def with_references(data: Any, games: Games, *, adding: bool = False) -> Any:
    """`data` with a reference in place of each of `games`.

    If `adding`, an imported game that `games` lacks is put there, under a number.
    """

    def reference(game: dict[str, Any]) -> dict[str, Any]:
        key = next((key for key, known in games.items() if known == game), None)
        if key is None and adding:
            key = str(len(games))
            games[key] = game
        return game if key is None else {"sha256": key}

    keys = ("game_file",) if adding else SHARED_KEYS
    if not isinstance(data, dict):
        return _swap_each(data, keys, reference)
    # Views are large, and hold no game.
    views = {key: data[key] for key in ("view", "game") if key in data}
    return _swap_each(data | dict.fromkeys(views), keys, reference) | views


def _swap_each(data: Any, keys: Container[str], swap: Callable[[dict[str, Any]], Any]) -> Any:
    if isinstance(data, list):
        return [_swap_each(each, keys, swap) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        # A campaign's own document has a `kind`. It is not swapped, but the game inside it may be.
        key: swap(value)
        if key in keys and isinstance(value, dict) and "kind" not in value
        else _swap_each(value, keys, swap)
        for key, value in data.items()
    }
