"""The checker's record of which definition each word of a formula means."""

import pytest

from pyrules.game.checking.mentions import mentions_in
from pyrules.make.source import value_at
from tests.make.drafts import TEXT, shipped, styles

MORE = """
[rules.odd]
formula = "1d6!+level × (1 if 'mail'==armor else 0)+count(gear)"
[rules.words]
text = "é {{level}} {'ü' if level > 1 else 'level'} {level}"
[functions.unused]
parameters = ["armor"]
formula = "armor + level"
[tables.perks]
catalog.bold = { grants = ["guard + level"], requires = "has(perks.bold) or level > 1" }
"""


@pytest.mark.parametrize(
    ("key", "definition", "expected"),
    [
        ("rules.odd.formula", "inputs.level", "1d6!+X × (1 if 'mail'==armor else 0)+count(gear)"),
        ("rules.odd.formula", "inputs.armor.choices.mail", "(1 if 'X'==armor"),
        ("rules.odd.formula", "tables.gear", "count(X)"),
        ("rules.words.text", "inputs.level", "é {{level}} {'ü' if X > 1 else 'level'} {X}"),
        ("rules.load.formula", "tables.gear.inputs.weight", "item.X * item.level"),
        ("functions.twice.formula", "inputs.level", "level * 2"),
        ("functions.unused.formula", "inputs.level", "armor + X"),
        ("functions.unused.formula", "inputs.armor", "armor + level"),
        ("moves.train.steps.0.by", "moves.train.prompts.weeks", "X"),
        ("tables.perks.catalog.bold.grants.0", "inputs.level", "guard + X"),
        ("tables.perks.catalog.bold.requires", "tables.perks.catalog.bold", "has(perks.X)"),
    ],
)
def test_a_word_is_tied_to_the_definition_that_the_checker_took_it_for(key, definition, expected):
    data, key = styles(TEXT + MORE).data, tuple(key.split("."))
    found = mentions_in(data)
    assert found.problems == []
    text, wanted = value_at(data, key), tuple(definition.split("."))
    for start, mentioned in sorted(found.by_key.get(key, ()), reverse=True):
        if mentioned == wanted:
            text = text[:start] + "X" + text[start + len(wanted[-1]) :]
    assert expected in text


@pytest.mark.parametrize("game", shipped())
def test_every_mention_stands_at_its_definitions_id(game):
    data = shipped()[game].data
    found = mentions_in(data).by_key
    assert any(found.values())
    for key, mentions in found.items():
        for start, definition in mentions:
            assert value_at(data, key)[start:].startswith(definition[-1]), key
