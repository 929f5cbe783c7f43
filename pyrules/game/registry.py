"""Where games come from: the package, wheels, folders, and the characters that carry their own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from pyrules.errors import Problem, PyrulesError, did_you_mean, quoted
from pyrules.formula.functions import Function
from pyrules.game.definitions import Game
from pyrules.game.references import game_json
from pyrules.prebuilt import prebuilt

# Whatever reads or checks files is imported where it is used: a browser needs it only for house
# rules and imported games.

ENTRY_POINTS = "pyrules.games"
_SHIPPED = f"{os.path.dirname(os.path.dirname(__file__))}/games"  # noqa: PTH120

_added: dict[str, Game] = {}


def load_game(game: Game | str | os.PathLike[str]) -> Game:
    """A game by its id, or from a TOML file or a folder of them."""
    if isinstance(game, Game):
        return game
    return installed_game(game) if isinstance(game, str) and is_id(game) else read_game(game)


def is_id(game: str) -> bool:
    """Whether a word that may be an id or a path is meant as an id."""
    if game in _added or game in shipped_ids():
        return True
    is_path = "/" in game or game.endswith(".toml") or os.path.exists(game)  # noqa: PTH110
    return not is_path or game in _wheels()


def id_clashes(game: Game) -> Iterator[Problem]:
    """An imported game can't take the id of one of the site's."""
    if game.id in game_ids():
        message = f"This site has a game called {quoted(game.id)}. Give yours an id of its own."
        yield Problem(message, "id")


def refuse_namesake(word: str, advice: str = "") -> None:
    """Refuse a word that is both an installed game's id and the folder of a different game."""
    if word in _added or not os.path.isdir(word) or word not in game_ids():  # noqa: PTH112
        return
    from pathlib import Path

    from pyrules.game.reading.files import toml_files

    here, there = (
        [file.read_bytes() for file in toml_files(Path(folder))]
        for folder in (word, folder_of(word)[0])
    )
    if here and here != there:
        raise PyrulesError(
            f"{quoted(word)} is both an installed game and a folder here. "
            f"For the folder, {advice or f'write ./{word}'}. "
            "For the installed game, run this from another folder."
        )


def folder_of(game_id: str) -> tuple[str, Mapping[str, Function]]:
    """Where the files of a shipped game or a wheel's are, and the functions that they may call."""
    if game_id in shipped_ids():
        return f"{_SHIPPED}/{game_id}", {}
    if game_id not in _wheels():
        advice = did_you_mean(game_id, game_ids())
        advice = advice or f" The games here are: {', '.join(game_ids())}."
        raise PyrulesError(f"There is no game called {quoted(game_id)}.{advice}")
    from pyrules.formula.python_functions import from_python

    # An entry point names a package: its folder has the TOML, its `__all__` the functions.
    try:
        package = vars(_wheels()[game_id].load())
        folder = package["__path__"][0]
    except Exception as error:
        raise PyrulesError(f"The package of {quoted(game_id)} doesn't load: {error!r}") from error
    names = package.get("__all__", ())
    return folder, {name: from_python(name, package.get(name)) for name in names}


def add_game(path: str | os.PathLike[str]) -> Game:
    """Read a game, and from now on find it by its id, as if it were installed."""
    game = read_game(path)
    _added[game.id] = game
    _variant.cache_clear()  # It may hold house rules over the game as it was last read.
    return game


def read_game(path: str | os.PathLike[str], functions: Mapping[str, Function] = {}) -> Game:
    from pathlib import Path

    from pyrules.game.reading.files import game_from, read_texts

    return game_from(read_texts(Path(path)), functions)


def game_ids() -> list[str]:
    return list(dict.fromkeys([*_added, *shipped_ids(), *_wheels()]))


def installed_game(game_id: str) -> Game:
    """A game by id. The id may be a stranger's, so it is never used as a path."""
    if game_id in _added:
        return _added[game_id]
    if game_id in shipped_ids():
        return prebuilt(f"game.{game_id}", lambda: read_game(*folder_of(game_id)))
    return _from_wheel(game_id)


def is_installed(game: Game) -> bool:
    """Whether a character can name this game, and need not carry it."""
    return (
        "@" not in game.key and game.id in game_ids() and installed_game(game.id).spec == game.file
    )


def variant(
    game_id: str,
    game_file: Mapping[str, Any] | None,
    house_rules: Sequence[tuple[str, Mapping[str, Any]]],
) -> Game:
    """The game that a character is played by: its own or an installed one, under house rules."""
    if game_file is None and not house_rules:
        return installed_game(game_id)
    return _variant(game_id, game_json(game_file), to_json(house_rules))


@lru_cache(maxsize=16)
def _variant(game_id: str, carried: bytes, overlays: bytes) -> Game:
    from hashlib import blake2s

    from pyrules.game.checking.assembly import assemble
    from pyrules.game.overlay import apply_overlays, with_house_rule_named
    from pyrules.game.spec import GameSpec
    from pyrules.game.upgrading import upgrade_game
    from pyrules.schema import validate

    game_file, house_rules = from_json(carried), from_json(overlays)
    if game_file is None:
        base = installed_game(game_id).spec
    else:
        base = validate(GameSpec, upgrade_game(game_file))
    if base["id"] != game_id:
        raise PyrulesError(f"The game file is of {quoted(base['id'])}, not {quoted(game_id)}.")
    data, touched = apply_overlays(base, house_rules)
    functions = {} if game_file is not None or game_id in _added else folder_of(game_id)[1]
    key = f"{game_id}@{blake2s(carried + overlays, digest_size=8).hexdigest()}"
    try:
        game = assemble(data, key=key, functions=functions, house_rules=touched)
    except PyrulesError as error:
        sound = game_file is None
        problems = (
            with_house_rule_named(each, touched, book_is_sound=sound) for each in error.problems
        )
        raise PyrulesError.of(problems) from None
    # Anyone can write any id and title, so a carried game is always marked as imported.
    return game if game_file is None else _with_title(game, f"{game.title} (imported)")


def _with_title(game: Game, title: str) -> Game:
    kinds = {name: kind._replace(title=title) for name, kind in game.kinds.items()}
    return game._replace(title=title, kinds=kinds)


def shipped_ids() -> list[str]:
    return prebuilt("games", lambda: sorted({*os.listdir(_SHIPPED)} - {"templates"}))  # noqa: PTH208


def _wheels() -> dict[str, Any]:
    """Game id → entry point. Not cached, since the page installs wheels as it runs."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS)}


@cache
def _from_wheel(game_id: str) -> Game:
    game = read_game(*folder_of(game_id))
    if game.id != game_id:
        raise PyrulesError(f"The entry point {quoted(game_id)} leads to {quoted(game.id)}.")
    return game
