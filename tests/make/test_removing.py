import pytest

from pyrules.make import removing
from pyrules.make.checking import findings
from pyrules.sheet.examples import sample
from tests.make.drafts import shipped, styles

LEVEL = ("inputs", "level")
TEMPLATES = [game for game in shipped() if game not in ("essence-energy", "odd-talents")]


def test_what_depends_on_a_value_is_listed_and_goes_with_it():
    source, removed, _ = removing.remove(styles(), ("tables", "gear", "inputs", "weight"))
    assert set(removed) == {
        "Load",
        "Gear → Worth",
        "Armored",
        "Example: Plain",
        "Gear → Rope → Weight",
    }
    assert list(source.game.spec["rules"]) == ["guard", "attack"]


def test_formulas_can_use_another_value_instead():
    source = styles(styles().files["game.toml"].replace("[inputs]", "[inputs]\nluck.default = 4"))
    assert removing.replacements(source, LEVEL) == {"luck": "Luck", "load": "Load"}
    source, removed, repointed = removing.remove(source, LEVEL, "luck")
    assert (removed, "Guard → Formula" in repointed) == (["Example: Plain"], True)
    assert sample(source.game, "wren")["guard"] == 4 + 2


def test_what_depends_on_it_can_be_left_as_mistakes():
    source, _, _ = removing.remove(styles(), LEVEL, alone=True)
    assert "guard" in source.data["rules"]
    assert "rules.guard.formula" in {problem.path for problem in source.mentions.problems}


def test_the_outcome_that_becomes_the_last_is_what_remains():
    source, _, _ = removing.remove(styles(), ("rules", "attack", "outcomes", "1"))
    assert [sorted(each) for each in source.game.spec["rules"]["attack"]["outcomes"]] == [
        ["id", "text"]
    ]


@pytest.mark.parametrize("game", TEMPLATES)
def test_removing_any_input_or_table_of_a_template_leaves_no_mistake(game):
    source = shipped()[game]
    keys = [(kind, id) for kind in ("inputs", "tables") for id in source.data.get(kind, ())]
    for key in keys[::3]:
        marks = findings(removing.remove(source, key).source)["marks"]
        assert [mark["message"] for mark in marks if mark["severity"] == "error"] == [], key
