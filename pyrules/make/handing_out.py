"""A draft as players get it: one file, and a link."""

from typing import NotRequired

import tomlkit
from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.files.links import game_link
from pyrules.game.reading.files import MAIN_FILE, game_from
from pyrules.make.ids import id_for
from pyrules.make.source import Source


class HandedOut(TypedDict):
    name: str
    """For its files, without an ending."""
    text: str
    """The game as one file. Only a draft that is one file already keeps its comments."""
    link: NotRequired[str]
    refusal: NotRequired[str]
    """Why there is no link."""


def handed_out(source: Source, base: str) -> HandedOut:
    game = source.game
    # Under the main file's name, `pyrules check` would read all that lies beside it.
    name = id_for(game.title, [MAIN_FILE.removesuffix(".toml")]).replace("_", "-")
    text = source.files[source.main_file]
    if len(source.files) > 1 or game_from({f"{name}.toml": text}).spec != game.spec:
        text = tomlkit.dumps(game.spec)
    handed = HandedOut(name=name, text=text)
    try:
        return handed | {"link": game_link(game.spec, base)}
    except PyrulesError as error:
        return handed | {"refusal": str(error)}
