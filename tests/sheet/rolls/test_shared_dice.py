"""Several targets share a step's dice, but no die counts twice for one of them."""

import pytest

from pyrules import Sheet
from tests.game.making import game

RULES = game("""
inputs = { life = { default = 20 }, recoil = { default = 0 }, oiled = { type = "flag" } }
moves.hurt = { prompts.n = {}, steps = [{ set = "life", by = "-n" }] }
moves.flame.steps = [
  { when = "target.oiled", on = "target", move = "hurt", values.n = "rolled(1d6)" },
  { on = "target", move = "hurt", values.n = "rolled(1d6)" },
]
moves.spark.steps = [
  { set = "recoil", to = "rolled(1d6)" },
  { when = "target.oiled", on = "target", move = "hurt", values.n = "rolled(1d6)" },
]
[moves.swing]
roll = "1d2"
against = "1 if target.oiled else 3"
[[moves.swing.outcomes]]
id = "graze"
when = "roll < against"
steps = [
  { on = "target", move = "hurt", values.n = "rolled(1d4)" },
  { on = "target", move = "hurt", values.n = "rolled(1d6)" },
]
[[moves.swing.outcomes]]
id = "hit"
steps = [
  { on = "target", move = "hurt", values.n = "rolled(1d6)" },
  { on = "target", move = "hurt", values.n = "rolled(1d6)" },
]
""")
TARGETS = {"oiled": Sheet.new(RULES, oiled=True), "dry": Sheet.new(RULES)}
ORDERS = [["oiled", "dry"], ["dry", "oiled"]]


def damage(path, order, entered):
    """By target, what the move takes from it with these real dice."""
    action = {"do": "move", "path": path, "at": order, "entered": entered, "seed": "1"}
    result = Sheet.new(RULES).act(action, TARGETS)
    assert [throw.key for throw in result.played.throws if throw.has_dice] == [*entered]
    return {id: 20 - each["life"] for id, each in zip(order, result.targets, strict=True)}


@pytest.mark.parametrize("order", ORDERS)
def test_a_step_for_all_targets_never_takes_the_dice_of_an_earlier_step(order):
    assert damage("flame", order, {"1 1d6": "5", "2 1d6": "2"}) == {"oiled": 7, "dry": 2}


@pytest.mark.parametrize("order", ORDERS)
def test_no_target_takes_the_dice_that_the_attacker_threw_for_itself(order):
    assert damage("spark", order, {"1 1d6": "5", "2 1d6": "2"}) == {"oiled": 2, "dry": 0}


def test_a_die_of_another_outcome_stands_in_only_once():
    entered = {"roll": "1", "1 1d4": "1", "2 1d6": "5", "3 1d6": "2"}
    assert damage("swing", ["dry", "oiled"], entered) == {"oiled": 7, "dry": 6}
