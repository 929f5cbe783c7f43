"""What is not a formula, and how the designer is told."""

import json

import pytest

from tests.game.making import problems

WORLD = """
inputs.level = {}
inputs.size = { choices = { small = "Small", large = "Large" } }
inputs.color = { choices = { red = "Red" } }
rules.double = { formula = "level * 2" }
rulings.halves.choices = { down.label = "Down", up.label = "Up" }
tables.gear = { inputs.weight = {}, rows.rope = {} }
functions.half = { parameters = ["x"], formula = "x / 2" }
functions.ping = { parameters = [], formula = "pong()" }
functions.pong = { parameters = [], formula = "ping()" }
"""


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (" ", "The formula is empty."),
        ("1 +", "“1 +” is not a formula: something has to follow “+”."),
        ("level = 1", "Write == to compare two values."),
        ("size == 'small", "A quote is not closed"),
        ("if level > 2 then 5 else 3", "A if CONDITION else B"),
        ("level > 2 ? 5 : 3", "A if CONDITION else B"),
        ("level > 1 && level < 3", "Write “and”"),
        ("level > 1 || level < 3", "Write “or”"),
        ("!known(level)", "Write “not”"),
        ("knife work + 1", "nothing joins “knife work”."),
        ("level / 2 round down", "nothing joins “2 round”."),
        ("10+", "Write the whole comparison"),
        (">= 3", "Write the whole comparison"),
        ("level => 3", "Write >= or <=."),
        ("=SUM(level, 1)", "no = in front"),
        ("IF(level > 1, 1, 2)", "A if CONDITION else B"),
        ("{level} + 1", "names take no braces"),
        ("2(level)", "Write * to multiply."),
        ("level <> 3", "Write !="),
        ("10 + level x 5", "Write * to multiply."),
        ("level * 50%", "50 / 100"),
        ("sum(1 for x in gear) +", "has to follow"),
        ("'now && then' +", "has to follow"),
        ("size == small", "A choice goes in quotes: 'small'."),
        ("rulings.halves in (up, down)", "A choice goes in quotes: 'up'."),
        ("2 ^ 3", "“^” has no place"),
        ("(level + 1)d10", "as dice(COUNT, SIDES)."),
        ("floor(2d6)", "“2d6” is dice, but a number is needed"),
        ("1e99", "A number can have 15 digits."),
        ("levle", "There is no value called “levle”. Did you mean “level”?"),
        ("gear", "“gear” is a table."),
        ("halves", "Write rulings.halves."),
        ("rulings.half", "There is no ruling “half”. Did you mean “halves”?"),
        ("gear.roop.weight", "Did you mean “rope”?"),
        ("gear.rope.wait", "There is no column of gear called “wait”."),
        ("level.weight", "“level” is a number, which has no columns."),
        ("flor(1)", "There is no function “flor”. Did you mean “floor”?"),
        ("dice(1)", "dice takes a number and a number."),
        ("sum(level)", "Write it as sum(item.weight for item in gear)."),
        ("sum(1 for g in geer)", "There is no table “geer”. Did you mean “gear”?"),
        ("sum(1 for a, b in gear)", "Write it as sum(… for row in table if …)."),
        ("showing(6)", "where a roll has been made"),
        ("given(double = 1, 2)", "“double” is not an input"),
        ("without(luck, 2)", "There is no modifier “luck”."),
        ("1 if level else 0", "“level” is a number, but a flag is needed here. Compare it"),
        ("1 + (level > 1)", "Write “1 if x else 0”."),
        ("dice(1, 6) > 3", "Dice become a number only when a move rolls them."),
        ("dice(1, 6) / 2", "Divide dice by a number, and round that"),
        ("size == 'smal'", "There is no choice “smal”. Did you mean “small”?"),
        ("size == color", "“color” can be “red”, which doesn't fit."),
        ("level in gear", "list the options in brackets"),
        ("{'small': 1}[size]", "The table has no entry for “large”."),
        ("{1: 1, 1.0: 2}[level]", "The table has the same key twice."),
        ("{level: 1}[level]", "A table's keys are plain numbers or choices"),
        ("half(1, 2)", "Write it as half(x)."),
        ("half(size)", "In the function “half”: “x” is a choice, but a number is needed here."),
        ("ping()", "“ping” can't call itself."),
        ("1" + " + 1" * 125, "A formula can have 500 characters."),
        ("(" * 33 + "1" + ")" * 33, "can nest 32 levels deep"),
        ("-" * 400 + "1", "can nest 32 levels deep"),
        ("1" + "+1" * 200, "can go 64 operations deep"),
        ("0<(1 if " * 12 + "true" + " else 0)<2" * 12, "A formula can have 2,000 parts."),
    ],
)
def test_a_wrong_formula_gets_one_message_that_names_the_cause(formula, message):
    [problem] = problems(f"{WORLD}rules.it.formula = {json.dumps(formula)}")
    assert problem.startswith("game.toml:14: rules.it.formula: ")
    assert message in problem


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').getpid()",
        "level.__class__",
        "().__class__",
        "(lambda: 1)()",
        "f'{level}'",
        "[x for x in gear]",
        "(x := 1)",
        "9 ** 9",
        "1 << 9",
        "'a' * 9",
        "max(*gear)",
        "1j",
    ],
)
def test_the_rest_of_python_is_refused(formula):
    [problem] = problems(f"{WORLD}rules.it.formula = {json.dumps(formula)}")
    assert "rules.it.formula" in problem


def test_a_reading_with_no_group_is_shown_its_form():
    outcomes = '[{ id = "triple", when = "matches >= 3" }, { id = "other" }]'
    [problem] = problems(f'rules.check = {{ formula = "3d6", outcomes = {outcomes} }}')
    assert "Write matches(roll)." in str(problem)
