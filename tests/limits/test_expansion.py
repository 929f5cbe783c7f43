"""A short text that would expand without end is refused, or gives a value that says so."""

import pytest

from pyrules import PyrulesError, Sheet
from tests.game.making import game


def chain(first, line):
    return "\n".join(
        [first, *(line.replace("THIS", f"x{n}").replace("LAST", f"x{n - 1}") for n in range(1, 30))]
    )


def test_functions_that_double_at_each_call_are_refused():
    first = 'functions.x0 = { parameters = ["n"], formula = "n + n" }'
    line = 'functions.THIS = { parameters = ["n"], formula = "LAST(LAST(n))" }'
    with pytest.raises(PyrulesError, match="A formula can"):
        game(chain(first, line) + '\nrules.top.formula = "x29(1)"')


@pytest.mark.parametrize(
    ("first", "line"),
    [
        ('rules.x0.text = "ha"', 'rules.THIS.text = "{LAST}{LAST}"'),
        ('rules.x0.formula = "1d6 + 1d8"', 'rules.THIS.formula = "max(LAST, LAST)"'),
        ('rules.x0.formula = "2"', 'rules.THIS.formula = "LAST * LAST"'),
    ],
    ids=["text", "dice", "number"],
)
def test_a_value_that_doubles_at_each_rule_stops(first, line):
    sheet = Sheet.new(game(chain(first, line)))
    assert (sheet["x1"] is None, sheet["x29"] is None) == (False, True)
