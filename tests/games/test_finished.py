"""Whenever creation says that a character is done, that character can play."""

from random import Random

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.creation import actions, random_character, summary
from pyrules.game.definitions import Input
from pyrules.game.registry import load_game
from pyrules.sheet.examples import sample
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.site.project import PACKAGE
from pyrules.view.creation import creation_view

TEMPLATES = sorted(path.parent for path in PACKAGE.glob("games/templates/*/game.toml"))
GAMES = pytest.mark.parametrize(
    "source", ["essence-energy", "odd-talents", *TEMPLATES], ids=lambda g: getattr(g, "name", g)
)


def texts(sheet):
    return [finding.text for finding in summary(sheet)]


def put(sheet, path, value):
    return sheet.act({"do": "set", "path": path, "value": value}).sheet


def add(sheet, table, name):
    return sheet.act({"do": "add_row", "table": table, "name": name}).sheet


def mara():
    return sample("essence-energy", "mara")


def any_edit(sheet, random):
    """A new row, a row less, or an input that is emptied, zeroed or chosen anew."""
    table, path = random.choice(list(sheet.game.tables)), random.choice(sheet.keys())
    rows, field = sheet.evaluation.rows(table), sheet.evaluation.checked.cell(path).origin
    edits = [{"do": "add_row", "table": table, "name": "Mine"}]
    edits += [{"do": "remove_row", "table": table, "row": row.id} for row in rows[-1:]]
    if isinstance(field, Input):
        others = (
            [row.id for row in sheet.evaluation.rows(field.type.table)] if field.type.table else []
        )
        values = [None, 0, True, *field.type.options, *others]
        edits += [{"do": "set", "path": path, "value": random.choice(values)}] * 4
    return random.choice(edits)


def assert_can_play(sheet):
    """Every roll of the stat block can be made, and all of its other values are known."""
    for section in sheet.game.layouts["card"]:
        for item in section.items:
            paths = [item]
            if not isinstance(item, str):
                evaluation = sheet.evaluation
                paths = [
                    f"{row}.{name}"
                    for row in evaluation.rows(item.table)
                    if not item.where or evaluation.attempt(item.where, {"row": row})
                    for name in item.show
                ]
            for path in set(paths) & set(sheet):
                cell = sheet.evaluation.checked.cell(path)
                if not isinstance(cell.origin, Input) and not cell.shown:
                    assert sheet[path] is not None or cell.type.table, path
                    assert cell.type.kind != "dice" or sheet.move(path, seed=1).rolls
    if sheet.game.id == "essence-energy":
        assert min(sheet["health_max"], sheet["mental_health_max"], sheet["base_movement"]) > 0
        assert any(sheet[path] for path in sheet if path.endswith(".attack"))
    if sheet.game.id == "odd-talents":
        assert all(sheet[f"{row}.dice"] for row in sheet.evaluation.rows("attributes"))


@GAMES
def test_every_sample_is_finished(source):
    game = load_game(source)
    assert {id: texts(sample(game, id)) for id in game.spec["samples"]} == {
        id: [] for id in game.spec["samples"]
    }


@GAMES
def test_whenever_creation_says_done_the_character_can_play(source):
    game, random, done = load_game(source), Random(20), 0
    starts = [sample(game, id) for id in game.spec["samples"]] + [random_character(game, 1)]
    for turn in range(60):
        sheet = random.choice(starts)
        for _ in range(random.randint(1, 3)):
            try:
                sheet = sheet.act(any_edit(sheet, random)).sheet
            except PyrulesError:
                continue
        if turn % 4 == 0:
            sheet = actions.finish(sheet, "", RandomSource(turn)).sheet
        if not summary(sheet):
            assert_can_play(sheet)
            done += 1
    assert done >= 10


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"armors.mail.dice": None}, "To fill in: Defense dice (Mail shirt)"),
        ({"weapons.sword.damage": None}, "To fill in: Damage (Sword)"),
        ({"weapons.sword.left_behind": True, "weapons.kick.left_behind": True}, "Every weapon"),
        ({"base_movement": 0}, "you can't move"),
        ({"quirks.boots.stage": 4}, "Each of the stages 4 to 10"),
        ({f"quirks.{id}.stage": 1 for id in mara().character["values"]["quirks"]}, "you have 8"),
    ],
)
def test_an_adventurer_who_cannot_play_or_breaks_a_rule_is_not_done(changes, found):
    assert found in texts(mara().what_if(changes))[0]


def test_a_weapon_is_owed():
    assert "To fill in: Weapons" in texts(random_character("essence-energy", 1))


def test_rolled_gold_goes_with_its_start_and_is_not_rolled_twice():
    sheet = Sheet.new("essence-energy", gold=90)
    commoner = put(sheet, "purse", "commoner")
    assert (commoner["gold"], "To fill in: Gold" in texts(commoner)) == (0, True)
    assert put(commoner, "purse", "rolled")["gold"] == 90
    tasks = creation_view(put(sheet, "gold", 0), "equipment")["step"]["tasks"]
    assert not any("move" in task for task in tasks)


def test_another_sub_species_asks_for_its_own_figures_and_the_first_gets_its_back():
    def become(sheet, species):
        return actions.pick(sheet, "species 1", species, taken=True).sheet

    feline = become(put(mara(), "health", 17), "feline")
    assert "To fill in: Health multiplier, Base movement, Mental health multiplier" in texts(feline)
    human = become(feline, "human")
    assert (human["health_multiplier"], human["health"], texts(human)) == (5, 17, [])


def test_figures_that_were_typed_first_are_for_the_first_sub_species():
    sheet = add(Sheet.new("essence-energy", health_multiplier=6), "species", "Karak")
    assert sheet["health_multiplier"] == 6


def test_a_sub_species_that_is_added_by_name_is_asked_for_its_species():
    sheet = add(Sheet.new("essence-energy"), "species", "Sandwalker")
    assert sheet["species.sandwalker.kin"] is None
    assert "To fill in: Sandwalker Species" in texts(sheet)


def test_roll_it_all_gives_an_added_attribute_dice_and_keeps_the_others():
    sheet = add(put(Sheet.new("odd-talents"), "attributes.speed.dice", 9), "attributes", "Body")
    sheet = actions.finish(sheet, "", RandomSource(1)).sheet
    assert (sheet["attributes.speed.dice"], texts(sheet)) == (9, [])
    assert sheet["attributes.body.dice"] in (1, 2, 3, 4)


def test_a_container_that_is_left_behind_cannot_be_packed_in_its_contents():
    sheet = mara().what_if({"gear.rope.inside": "bedroll", "gear.bedroll.left_behind": True})
    with pytest.raises(PyrulesError, match="circle"):
        put(sheet, "gear.bedroll.inside", "rope")


def test_armor_that_is_left_behind_neither_protects_nor_weighs():
    sheet = put(mara(), "armors.mail.left_behind", True)
    assert (sheet["defense_type"], sheet["damage_reduction"]) == ("unarmored", 0)
    assert sheet["load"] == mara()["load"] - 25
    assert "Can't use Mail shirt: it is left behind" in [state.text for state in sheet.states()]
