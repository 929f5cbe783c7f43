import pytest

from pyrules.review.trials import never_working
from tests.game.making import game

BASE = """
inputs.level = {}
inputs.other = {}
inputs.rare = { type = "flag" }
inputs.pace = { unknown = true }
tables.gear.inputs.weight = {}
"""


def found(body):
    return [problem.path for problem in never_working(game(BASE + body), [])]


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ("rules.a.formula = 'level / 0'\nrules.b.formula = 'a + 1'", "rules.a"),
        ("rules.a.formula = 'dice(level + 0.5, 6)'", "rules.a"),
        ("rules.a.formula = 'dice(1, 0) if level > 999 else 1d6'", "rules.a"),
        ("rules.a.formula = 'explode(level) if level > 999 else 1d6'", "rules.a"),
        ("tables.gear.rules.a.formula = 'weight / (level - level)'", "tables.gear.rules.a"),
        ("rules.a.formula = 'unmodified(a) + 1'\nrules.a.type = 'number'", "rules.a"),
        ("moves.a.roll = 'dice(level + 2000, 6)'", "moves.a"),
        ("moves.a.steps = [{ set = 'level', to = '1 / (other - other)' }]", "moves.a"),
        ("moves.a.steps = [{ when = 'level > 999', set = 'level', to = '1 / 0' }]", "moves.a"),
        ("modifiers.a = { to = 'level', when = 'other > 999', add = '1 / 0' }", "modifiers.a"),
        ("tables.gear.catalog.a.requires = 'level > 1 // 0'", "tables.gear.catalog.a"),
    ],
)
def test_what_can_never_work_is_reported_where_it_arises(body, path):
    assert found(body) == [path]


@pytest.mark.parametrize(
    "body",
    [
        "rules.a.formula = '10 / (level - other)'",
        "rules.a.formula = 'dice(level / 2, 6)'",
        "rules.a.formula = 'dice(level - 20, 6)'",
        "rules.a.formula = '{25: 1, 35: 2}[pace]'",
        "rules.a.formula = '1 / count(g for g in gear if g.weight > 999) if level > 999 else 0'",
        "moves.a = { prompts.n = {}, steps = [{ set = 'level', to = '12 // n' }] }",
    ],
)
def test_what_works_for_some_character_passes(body):
    assert found(body) == []
