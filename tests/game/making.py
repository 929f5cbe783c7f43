"""Small games, written in place."""

import re
from pathlib import Path

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.game.reading.files import game_from

HEAD = 'format = 1\nid = "trial"\ntitle = "Trial"\n'
EXAMPLES = Path(__file__).with_name("examples")
DOCS = Path(__file__).parents[2] / "docs"


def game(body):
    return game_from({"game.toml": HEAD + body})


def sheet(body, **values):
    return Sheet.new(game(body), **values)


def problems(body):
    """Each problem of a game that doesn't load, as `FILE:LINE: KEY: MESSAGE`."""
    with pytest.raises(PyrulesError) as raised:
        game(body)
    return [str(problem) for problem in raised.value.problems]


def blocks(page, language="toml"):
    return re.findall(f"(?s)```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"))


def fate_text():
    return (EXAMPLES / "fate-accelerated.toml").read_text(encoding="utf-8")


def played(on, path, entered=None, **answers):
    """The sheet after a move, and what the move said. `entered` is what real dice showed."""
    action = {"do": "move", "path": path, "answers": answers}
    outcome = on.act(action | ({"entered": entered} if entered else {}))
    return outcome.sheet, [note.text for note in outcome.notes]
