import tomllib

import pytest

from pyrules import Sheet, sample
from pyrules.game.checking.assembly import assemble


@pytest.fixture
def sheet_of():
    """`sheet_of(toml, **values)`: a character in a game that has only those definitions."""

    def make(definitions, **values):
        data = tomllib.loads(definitions) if isinstance(definitions, str) else definitions
        return Sheet.new(assemble({"format": 1, "id": "test", "title": "Test", **data}), **values)

    return make


@pytest.fixture
def mara():
    return sample("essence-energy", "mara")
