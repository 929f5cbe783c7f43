import pytest

from pyrules import Sheet, load_game
from tests.game.making import EXAMPLES


@pytest.fixture(scope="session")
def hero():
    return Sheet.new(load_game(EXAMPLES / "outcomes.toml"))
