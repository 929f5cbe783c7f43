"""What formulas give."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.making import DOCS, sheet

WORLD = """
inputs.level = { default = 5 }
inputs.unset = { unknown = true }
inputs.armor = { table = "gear", none = "Nothing", default = "mail" }
modifiers.blessing = { to = "unset", add = 1 }
functions.twice = { parameters = ["x"], formula = "x + x" }
functions.heavier = { parameters = ["x"], formula = "count(g for g in gear if g.weight > x)" }
functions.kit = { parameters = ["x"], formula = "count(gear) * x" }

[tables.gear]
inputs.weight = { fractions = true }
rows = { mail.weight = 20, chalk.weight = 0.5 }
"""
DOCUMENTED = re.findall(
    r"(?m)^\| `(.*?)` \| (.*?) \|",
    (DOCS / "game-files.md").read_text("utf-8").partition("| Gives |")[2].partition("\n\n")[0],
)


def explained(formula):
    return sheet(f'{WORLD}[rules.it]\nformula = "{formula}"').explain("it")


@pytest.mark.parametrize(("formula", "text"), DOCUMENTED)
def test_each_formula_in_the_reference_gives_what_it_says(formula, text):
    assert explained(formula).text == text


def _combined(parts):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%"])
    comparisons = st.sampled_from(["<", "<=", "==", "!=", ">", ">="])
    return st.one_of(
        st.builds("{} {} {}".format, parts, operators, parts),
        st.builds("({})".format, parts),
        st.builds("-{}".format, parts),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts),
        st.builds("({} if {} {} {} else {})".format, parts, parts, comparisons, parts, parts),
    )


@settings(max_examples=300)
@given(st.recursive(st.sampled_from(["0", "1", "2", "7", "0.1", "2.5"]), _combined, max_leaves=9))
def test_arithmetic_is_pythons_own_on_exact_fractions(formula):
    try:
        expected = eval(re.sub(r"[\d.]+", r"F('\g<0>')", formula), {"F": Fraction})
    except ZeroDivisionError:
        assert explained(formula).trouble == "It divides by zero."
    else:
        assert explained(formula).value == expected


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("6 × 2 − 1 ÷ 2", Fraction(23, 2)),
        ("round(-2.5)", -2),
        ("level > 9 and 1 / 0 > 0", False),
        ("level < 9 or unset > 0", True),
        ("known(unset)", False),
        ("given(unset = 2, unset)", 3),
        ("given(unset = 2, without(blessing, unset))", 2),
        ("given(level = 1, given(level = level + 1, level)) + level", 7),
        ("given(gear.mail.weight = 1, armor.weight)", 1),
        ("max(g.weight for g in gear if g.weight > 99)", 0),
        ("count(g.weight > 1 for g in gear)", 1),
        ("twice(twice(level))", 20),
    ],
)
def test_a_formula_gives_an_exact_value(formula, value):
    assert explained(formula).value == value


def test_a_functions_loop_never_captures_a_name_in_an_argument():
    assert explained("sum(heavier(g.weight) for g in gear)").value == 1
    assert explained("sum(heavier(weight) + kit(weight) for row in gear)").value == 1 + 41


@pytest.mark.parametrize(
    ("formula", "trouble"),
    [
        ("unset + 1", "It needs Unset."),
        ("level % 0", "It divides by zero."),
        ("99999999 * 99999999", "The number has more than 15 digits."),
        ("1 / 99999989 + 1 / 99999971 > 0", "The number has more than 15 digits."),
        ("dice(level / 2, 6)", "2.5 is not a whole number. Round it first."),
        ("step(0, {1: 1})", "The table has no entry for 0."),
        ("given(armor = None, armor.weight)", "It needs Armor."),
        ("dice(2000, 6)", "at most 1,000"),
    ],
)
def test_a_formula_with_no_answer_says_why_and_is_never_zero(formula, trouble):
    why = explained(formula)
    assert why.value is None
    assert trouble in why.trouble


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("(level + 1) * 2", "(Level 5 + 1) × 2"),
        ("level - (2 - 1)", "Level 5 − (2 − 1)"),
        ("level / (2 * 3)", "Level 5 ÷ (2 × 3)"),
        ("-(level + 1)", "−(Level 5 + 1)"),
        ("1 + level // 2", "1 + (Level 5 ÷ 2 rounded down)"),
        ("max(level - 9, 0)", "Level 5 − 9, at least 0"),
        ("(level > 1) == true", "(Level 5 > 1) is yes"),
        ("(level > 1 or false) and true", "(Level 5 > 1 or no) and yes"),
        ("dice(level, 6) + 1", "(Level 5)d6 + 1"),
        ("step(level, {1: 2, 5: 3})", "3 for Level 5"),
        ("sum(g.weight for g in gear)", "Weight (Mail) 20 + Weight (Chalk) 0.5"),
        ("given(level = 9, level)", "Level 9, if Level were 9"),
        ("twice(level + 1) * 2", "(Level 5 + 1 + Level 5 + 1) × 2"),
    ],
)
def test_a_formula_is_printed_with_its_values_and_only_the_brackets_it_needs(formula, words):
    assert next(explained(formula).lines()).partition(" = ")[0] == words


def test_text_holds_formulas_tables_and_plain_braces():
    text = "{{level}} is {level}: {step(level, {1: 'low', 5: 'high'})}, in {armor}"
    assert sheet(f'{WORLD}[rules.it]\ntext = "{text}"')["it"] == "{level} is 5: high, in Mail"
