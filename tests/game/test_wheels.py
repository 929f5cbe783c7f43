"""A game as a wheel: the reference's own example, built and installed."""

import subprocess
import sys
from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet, dice
from pyrules.dice import Dice
from pyrules.formula.python_functions import from_python
from pyrules.game import registry
from pyrules.game.reading.files import game_from
from tests.game.making import HEAD, blocks


@pytest.fixture
def lanterns(tmp_path, monkeypatch):
    project, rules = blocks("game-files.md")
    [code] = blocks("game-files.md", "python")
    (tmp_path / "lanterns").mkdir()
    files = {"pyproject.toml": project, "lanterns/game.toml": rules, "lanterns/__init__.py": code}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    offline = ["--quiet", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", "installed", "."]
    subprocess.run(install, cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path / "installed")
    yield
    del sys.modules["lanterns"]
    registry._from_wheel.cache_clear()


@pytest.mark.usefixtures("lanterns")
def test_a_wheels_game_is_found_by_id_and_only_it_has_its_functions(cli):
    new = Sheet.new("lanterns")
    assert (new["light"], "game_file" in new.character) == (15, False)
    assert cli("check", "lanterns").code == 0

    rule = {"label": "Mirrors", "overlay": {"rules": {"light": {"formula": "radius(candles * 4)"}}}}
    campaign = {"id": "c", "name": "Ours", "house_rules": {"r": rule}}
    assert Sheet(new.character | {"campaign": campaign})["light"] == 30
    with pytest.raises(PyrulesError, match="There is no function “radius”"):
        Sheet(new.character | {"game_file": new.game.spec})


def calling(function, arguments="3"):
    rules = f'rules = {{ it.formula = "f({arguments})", other.formula = "1" }}'
    return Sheet.new(game_from({"game.toml": HEAD + rules}, {"f": from_python("f", function)}))


def test_a_function_takes_and_gives_the_types_that_it_declares():
    def half(amount: Fraction) -> Fraction:
        return amount / 2

    def edge(roll: Dice, lucky: bool, bonus: int = 2) -> Dice:
        return dice.highest(roll) + bonus if lucky else roll

    assert calling(half)["it"] == Fraction(3, 2)
    assert str(calling(edge, "dice(2, 20), true")["it"]) == "2d20kh1+2"


@pytest.mark.parametrize(
    ("body", "trouble"),
    [
        (lambda n: [][n], "f failed with IndexError"),
        (lambda n: n.missing, "f failed with AttributeError"),
        (lambda n: n / 2, "f should give a number, but gave float."),
        (lambda n: n > 1, "f should give a number, but gave bool."),
        (lambda n: None, "f should give a number, but gave NoneType."),
        (lambda n: n**999, "The number has more than 15 digits."),
    ],
)
def test_a_function_that_misbehaves_spoils_only_the_value_that_called_it(body, trouble):
    def function(n: int) -> int:
        return body(n)

    new = calling(function)
    assert trouble in new.explain("it").trouble
    assert (new["it"], new["other"]) == (None, 1)


def _floating(n: float) -> int: ...
def _gathering(*n: int) -> int: ...


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda n: n, "Annotate every parameter"),
        (_floating, "Annotate every parameter"),
        (_gathering, "a fixed list of arguments"),
        (7, "is not a function"),
    ],
)
def test_a_function_that_formulas_cannot_call_is_refused_by_name(function, message):
    with pytest.raises(PyrulesError, match=f"^f: .*{message}"):
        from_python("f", function)
