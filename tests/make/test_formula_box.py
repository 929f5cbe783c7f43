"""What helps a designer who doesn't code to write a formula."""

from fractions import Fraction
from itertools import product

import pytest

from pyrules import Sheet
from pyrules.make import edits
from pyrules.make.completion import in_field
from pyrules.make.conditions import conditions_at
from pyrules.make.functions import EXAMPLES, function_examples
from pyrules.make.source import value_at
from tests.make.drafts import styles

TEXT = """format = 2
id = "g"
title = "G"
[inputs]
might = { default = 2 }
hp = { label = "Max Health" }
top = { label = "Max" }
aim = { label = "Ranger's Eye" }
weary = { type = "flag" }
armor.choices = { none = "None", might = "Might" }
[modifiers.tired]
to = "test"
add = 0
[rules.test]
formula = "4d6"
outcomes = [{ id = "hit", when = true }, { id = "miss" }]
follow_ups.push.reroll.roll = true
[moves.go]
roll = "test"
against = "1d6"
steps = [{ when = true, say = "" }]
[tables.gear]
main = "weight"
inputs.weight = { label = "Cost" }
rows.rope = {}
catalog.rope = { grants = ["hp +1"] }
[creation.shop]
tasks = [{ pick = "gear", points = 1, cost = "weight" }]
"""
WHEN = ("rules", "test", "outcomes", "0", "when")
STEP = ("moves", "go", "steps", "0")


@pytest.mark.parametrize(
    ("key", "typed", "saved"),
    [
        (WHEN, "max(Max Health, MIGHT) > Max", "max(hp, might) > top"),
        (
            WHEN,
            "Ranger's Eye > Rope and armor == 'might'",
            "aim > gear.rope.weight and armor == 'might'",
        ),
        ((*STEP, "say"), "Max Health is {Max Health}", "Max Health is {hp}"),
        (("tables", "gear", "catalog", "rope", "grants", "0"), "Max Health +5", "hp +5"),
        (("tables", "gear", "catalog", "rope", "grants", "0"), "+1 Might", "might +1"),
        (("inputs", "weary", "yes"), "Max Health is low", "Max Health is low"),
        (("modifiers", "tired", "to"), "Max Health, Might", ["hp", "might"]),
        (("creation", "shop", "tasks", "0", "cost"), "Cost", "weight"),
    ],
)
def test_a_label_does_as_well_as_an_id(key, typed, saved):
    assert value_at(edits.set_text(styles(TEXT), key, typed).source.game.spec, key) == saved


@pytest.mark.parametrize(
    ("before", "first", "replaces"),
    [("1 + Max He", "hp", 6), ("heal", "hp", 4), ("natu", "natural", 4), ("matc", "matches(", 4)],
)
def test_a_label_an_id_or_a_function_is_completed(before, first, replaces):
    found = in_field(styles(TEXT).data, WHEN, before)[0]
    assert (found["text"], found["replaces"]) == (first, replaces)


def test_a_whole_id_is_not_completed_so_that_enter_saves():
    assert in_field(styles(TEXT).data, WHEN, "1 + might") == []


def test_every_example_of_a_function_works():
    text = "".join(f"{{{example}}}" for examples in EXAMPLES.values() for example in examples)
    assert edits.set_text(styles(TEXT), (*STEP, "say"), text).source.game
    assert {"natural", "face", "matches", "rolled"} < {
        each["name"] for each in function_examples({})
    }


def built(condition):
    return condition["formula"].format(**{each["id"]: each["text"] for each in condition["blanks"]})


@pytest.mark.parametrize(
    "key",
    [
        WHEN,
        (*STEP, "when"),
        ("modifiers", "tired", "when"),
        ("rules", "test", "follow_ups", "push", "reroll", "roll"),
    ],
)
def test_every_condition_on_offer_works_where_it_is_offered(key):
    for condition in conditions_at(styles(TEXT).data, key):
        assert edits.set_text(styles(TEXT), key, built(condition)).source.game


@pytest.mark.parametrize("count", [1, 4])
def test_at_least_two_dice_show_five_or_more(count):
    source = styles(TEXT.replace("4d6", f"{count}d6"))
    wanted = "At least {count} dice show {face} or more"
    [condition] = (each for each in conditions_at(source.data, WHEN) if each["sentence"] == wanted)
    game = edits.set_text(source, WHEN, built(condition)).source.game
    hits = sum(sum(die >= 5 for die in dice) >= 2 for dice in product(range(1, 7), repeat=count))
    assert Sheet.new(game).outcomes("test")["hit"] == Fraction(hits, 6**count)
