"""Odds that leave throws undecided, against real dice in games that are made up at random."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.sheet.changes import without_last_roll
from pyrules.sheet.rolls.attempts import attempt_of, plan_roll
from pyrules.sheet.rolls.exchange_odds import exchange_odds
from pyrules.sheet.values.evaluation import Target
from tests.game.making import game

# None of these keeps the order of its numbers.
SHAPES = [
    "{0} % 3",
    "abs({0} - 4)",
    "{0} * {1} % 5",
    "({0} - {1}) // 2",
    "floor({0} * 2 / 3)",
    "max({0}, {1}) - min({0}, 2)",
    "({0} if {1} % 2 == 0 else -{0})",
    "given(hull={0}, strain)",
    "{0}",
]
# These have no value for some numbers, which refuses the target.
GAPPED = ["6 // ({0} - 7)", "{{1: 3, 2: 0, 3: 1, 4: 3, 7: 2}}[{0}]"]
STEPS = [
    'set = "hull", by = "{0}"',
    'set = "hull", to = "hull - {0}"',
    'set = "heat", to = "{0}"',
    'set = "heat", by = "{0} / 2"',
    'set = "fuel", by = "-{0}"',
    'set = "adrift", to = "{0} > {1}"',
    'each = "bay in bays", set = "bay.load", by = "{0} + bay.load"',
    'add = "bays", values.load = "{0}"',
    'modifier = {{ label = "Bent", to = "hull", add = "{0}" }}',
    'move = "vent", values.n = "{0}"',
    'move = "brace", values.n = "{0}"',
    'say = "{{{0}}}"',
]
SHIP = """
inputs.hull = { default = 3, min = 0, max = 6 }
inputs.heat = { default = 1, fractions = true, max = 3 }
inputs.fuel = { of = "5", min = 0, stays_full = true }
inputs.adrift = { type = "flag" }
rules.strain = { formula = "hull % 2 + fuel" }
tables.bays = { inputs.load = { default = 0, max = 4 }, rows = { fore = {}, aft.load = 2 } }
moves.vent = { prompts.n = {}, steps = [{ when = "n != 2", set = "fuel", by = "n - 3" }] }
[moves.brace]
prompts.n = {}
roll = "1d2 + n"
outcomes = [{ id = "held", when = "roll % 3 == 0" }, { id = "bent" }]
steps = [{ when = "outcome == 'bent'", set = "hull", by = "-(roll % 2)" }]
"""


def random_steps(chance, names, count):
    def number():
        shapes = GAPPED if chance.random() < 0.04 else SHAPES
        return f"({chance.choice(shapes).format(*chance.choices(names, k=2))})"

    steps = [f'let = "kept", to = "{number()}"']
    names = [*names, "kept"]
    for step in chance.sample(STEPS, count):
        when = f'when = "{number()} {chance.choice(["<", "!=", ">="])} 2", '
        steps.append(when * (chance.random() < 0.5) + step.format(number(), number()))
    return ", ".join(f"{{ {step} }}" for step in steps)


def random_ships(chance):
    blow = chance.choice(
        ["rolled(1d7)", "rolled(1d7)", "rolled(dice(1, roll + 2))", "roll + drift"]
    )
    second = chance.choice(["drift", "roll - against", "rolled(1d2) + 1", "1", "1"])
    rules = game(f"""{SHIP}
    [moves.struck]
    prompts = {{ a = {{}}, b = {{}} }}
    steps = [{random_steps(chance, ["a", "a", "b", "hull"], 3)}]
    [moves.ram]
    roll = "1d3"
    against = "{chance.choice(["2", "1d2"])}"
    outcomes = [{{ id = "graze", when = "roll == against" }}, {{ id = "ram" }}]
    steps = [
      {{ let = "drift", to = "{chance.choice(["rolled(1d3)", "roll * 2", "2 // (roll - 2)", "1"])}" }},
      {{ when = "outcome == 'ram'", on = "target", move = "struck", values = {{ a = "{blow}", b = "{second}" }} }},
      {{ when = "outcome == 'graze'", on = "target", move = "struck", values = {{ a = "rolled(1d4)", b = "1" }} }},
      {{ when = "drift == 2", on = "target", move = "vent", values.n = "target.hull + drift" }},
    ]
    """)  # noqa: E501
    changes = [
        {},
        {"overrides": {"hull": {"value": 4}}},
        {"modifiers": {"m": {"label": "Twice", "to": "hull", "times": 2}}},
    ]
    ship = Sheet.new(rules, hull=chance.randint(0, 6), fuel=chance.randint(0, 5))
    return ship, Sheet(ship.character | chance.choice(changes), rules)


def by_real_dice(sheet, target, entered={}):  # noqa: B006
    """Each target that the move can leave, with its chance. All its dice fall one at a time."""
    action = {"do": "move", "path": "ram", "at": ["it"], "entered": entered, "seed": "1"}
    result = sheet.act(action, {"it": target})
    left = [t for t in result.played.throws if t.has_dice and not t.typed]
    if not left:
        return Counter({state(result.target.evaluation): Fraction(1)})
    found, [die] = Counter(), left[0].rolled.dice.all_pools
    for face in die.values:
        for after, chance in by_real_dice(
            sheet, target, entered | {left[0].key: str(face)}
        ).items():
            found[after] += chance / die.sides
    return found


def state(evaluation):
    return repr(without_last_roll(evaluation.checked.character))


def by_odds(sheet, target):
    attempt = attempt_of(sheet.evaluation, "ram", target=Target("it", target.evaluation))
    exchange = exchange_odds(sheet.evaluation, attempt, plan_roll(sheet.evaluation, attempt))
    found = Counter()
    for after, chance in exchange.after:
        found[state(after)] += chance
    return found


def or_refusal(count, *sheets):
    try:
        return count(*sheets)
    except PyrulesError as error:
        return type(error)


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_of_any_rules_are_those_of_real_dice(seed):
    ships = random_ships(random.Random(seed))
    assert or_refusal(by_odds, *ships) == or_refusal(by_real_dice, *ships)


def test_totals_that_leave_the_target_alike_are_played_once():
    """One play for each of these totals would be refused as too many."""
    sheet = Sheet.new(
        game("""
        inputs.cracks = { default = 0, max = 2 }
        moves.hurt = { prompts.n = {}, steps = [{ set = "cracks", by = "n % 7 // 2" }] }
        moves.go.steps = [{ on = "target", move = "hurt", values.n = "rolled(d1000 + 999 * d7)" }]
        """)
    )
    cracks = Counter(min((a + 999 * b) % 7 // 2, 2) for a in range(1, 1001) for b in range(1, 8))
    expected = {number: Fraction(times, 7000) for number, times in cracks.items()}
    assert sheet.effects("go", at=sheet) == {"cracks": expected}


def test_a_table_that_only_words_draw_on_still_changes_the_target():
    sheet = Sheet.new(
        game("""
        inputs.fear = { default = 0 }
        moves.omen.results = [{ text = "A raven", steps = [{ set = "fear", by = 1 }] }, "Rain"]
        moves.haunted.steps = [{ say = "{omen}" }]
        moves.go.steps = [{ on = "target", move = "haunted" }]
        """)
    )
    assert sheet.effects("go", at=sheet) == {"fear": {0: Fraction(1, 2), 1: Fraction(1, 2)}}


def test_a_move_with_one_open_throw_and_one_decided_leaves_later_steps_their_odds():
    sheet = Sheet.new(
        game("""
        inputs = { life = { default = 9 }, fear = { default = 0 } }
        moves.scare.steps = [{ set = "fear", by = 1 }]
        [moves.hurt]
        prompts = { edge = {}, blow = {}, is_best = { type = "flag" } }
        steps = [{ when = "edge >= 0", set = "life", by = "-edge - blow" }]
        [moves.go]
        steps = [
          { let = "aim", to = "rolled(1d4)" },
          { let = "force", to = "rolled(1d2)" },
          { on = "target", move = "hurt", values = { edge = "aim % 2", blow = "force", is_best = "force == 2" } },
          { when = "aim > 2", on = "target", move = "scare" },
        ]
        """)  # noqa: E501
    )
    assert sheet.effects("go", at=sheet) == {
        "fear": {0: Fraction(1, 2), 1: Fraction(1, 2)},
        "life": {8: Fraction(1, 4), 7: Fraction(1, 2), 6: Fraction(1, 4)},
    }


@pytest.mark.parametrize("path", ["hard_for_me", "hard_for_them"])
def test_odds_that_outlast_a_sheets_allowance_are_refused_and_not_cut_short(path, monkeypatch):
    rules = game("""
    inputs.life = { default = 500 }
    moves.hurt = { prompts.n = {}, steps = [{ set = "life", by = "-n" }] }
    moves.hard_for_them.steps = [{ on = "target", move = "hurt", values.n = "rolled(1d400)" }]
    moves.hard_for_me.steps = [
      { let = "n", to = "rolled(1d400)" },
      { set = "life", by = "-n" },
      { when = "life < 300", on = "target", move = "hurt", values.n = "1" },
    ]
    """)
    monkeypatch.setattr("pyrules.sheet.values.work.MAX_STEPS", 2_000)
    with pytest.raises(PyrulesError, match="too many ways"):
        Sheet.new(rules).effects(path, at=Sheet.new(rules))
