"""Each kind of task, in games unlike the two that ship."""

import json

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.creation import actions, random_character, summary
from pyrules.creation.at_random import dead_ends
from pyrules.game.reading.files import game_from
from pyrules.review.report import review
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.view.creation import creation_view
from tests.game.making import blocks, game, problems

DELVERS = game_from({"game.toml": blocks("creation.md")[0]})
STATS = "inputs = { a = {}, b = {}, c = {}, level = { default = 1 } }\n"
SKILLS = """
[tables.skills]
inputs = { rank = { min = 0 }, known = { type = "flag" }, war = { type = "flag" } }
rows = { axe.war = true, bow.war = true, lore = {}, song = {}, swim = {} }
"""
SPELLS = """
[tables.spells]
inputs.price = {}
catalog.spark = { price = 1, tags = ["Cantrip"] }
catalog.glow = { price = 1, tags = ["Cantrip"] }
catalog.blaze = { price = 3, grants = ["spells.spark"] }
catalog.doom = { price = 2, requires = [{ when = "a > 5", message = "Too weak." }] }
"""


def step(*tasks, rest="", more=""):
    return game(f"{STATS}{rest}\n[creation.one]\ntasks = [{', '.join(tasks)}]\n{more}")


def texts(sheet):
    return [finding.text for finding in summary(sheet)]


def place(sheet, path, position):
    return actions.place(sheet, "one 1", path, position).sheet


def pick(sheet, *entries, taken=True):
    for entry in entries:
        sheet = actions.pick(sheet, "one 1", entry, taken=taken).sheet
    return sheet


def numbers(sheet):
    return [sheet[name] for name in "abc"]


def test_the_manuals_game_passes_its_check_and_is_made_by_chance():
    assert review(DELVERS).problems == []
    for seed in range(20):
        sheet = random_character(DELVERS, seed)
        assert sorted([sheet["brawn"], sheet["wits"]]) == [0, 2]
        assert (sheet["luck"] + sheet["grit"], max(sheet["luck"], sheet["grit"]) <= 3) == (4, True)
        assert sheet["luck"] <= 2 or sheet["wits"] > 0
        assert sheet["health"] in (8, 10, 14)  # A warden has Brawn.
        assert sheet.name in ("Ash", "Briar", "Cole")
        assert texts(sheet) == ["To fill in: Motto"]


def test_a_seed_repeats_and_another_differs():
    made = [json.dumps(random_character(DELVERS, seed).character) for seed in (1, "1", *range(9))]
    assert made[0] == made[1]
    assert len(set(made)) > 4


def test_a_value_that_is_placed_already_is_traded():
    sheet = Sheet.new(step('{ assign = ["a", "b", "c"], values = [3, 2, 1] }'))
    assert texts(sheet) == ["3 left to place"]
    sheet = place(place(sheet, "a", 0), "b", 1)
    assert numbers(place(sheet, "b", 0)) == [2, 3, 0]
    assert numbers(place(sheet, "c", 0)) == [0, 2, 3]
    assert numbers(place(sheet, "a", 0)) == [3, 2, 0]
    assert texts(place(sheet, "c", 2)) == []


def test_a_number_typed_over_an_assigned_one_is_a_warning():
    sheet = Sheet.new(step('{ assign = ["a", "b", "c"], values = [3, 2, 1] }'), a=3, b=2, c=9)
    assert texts(sheet) == ["1 left to place", "C 9 is not one of the values to place"]


def test_die_sizes_are_assigned_to_dice():
    dice = 'inputs.x.type = "dice"\ninputs.y.type = "dice"\n'
    made = game(f'{dice}creation.one.tasks = [{{ assign = ["x", "y"], values = ["d8", "d6"] }}]')
    sheet = random_character(made, 1)
    assert {str(sheet["x"]), str(sheet["y"])} == {"1d8", "1d6"}


def test_a_pyramid_leaves_the_other_rows_at_their_default():
    sheet = random_character(step('{ assign = "skills.rank", values = [2, 1, 1] }', rest=SKILLS), 3)
    assert sorted(sheet[path] for path in sheet if path.endswith("rank")) == [0, 0, 1, 1, 2]


def test_own_dice_are_checked_and_rolling_again_clears_the_places():
    sheet = Sheet.new(step('{ assign = ["a", "b", "c"], roll = "2d6 + 1" }'))
    assert texts(sheet) == ["Not rolled yet"]
    for typed, words in (("7 8", "Type 3 results"), ("7 8 13", "2 to 12")):
        with pytest.raises(PyrulesError, match=words):
            actions.roll(sheet, "one 1", RandomSource(1), typed)
    rolled = actions.roll(sheet, "one 1", RandomSource(1), "7, 2;\N{NO-BREAK SPACE}12 ")
    assert rolled.label == "Rolled 8 3 13"
    placed = place(Sheet(json.loads(json.dumps(rolled.sheet.character))), "a", 2)
    assert numbers(placed) == [13, 0, 0]
    assert numbers(actions.roll(placed, "one 1", RandomSource(1)).sheet) == [0, 0, 0]


def test_rolls_in_order_stay_where_they_fall():
    sheet = Sheet.new(step('{ assign = ["a", "b", "c"], roll = "3d6", in_order = true }'))
    assert numbers(actions.roll(sheet, "one 1", RandomSource(1), "9 14 3").sheet) == [9, 14, 3]


@pytest.mark.parametrize(
    ("values", "found"),
    [
        ({"a": 2}, ["2 points left to spend"]),
        ({"a": 2, "b": 2}, []),
        ({"a": 2, "b": 2, "level": 2}, ["1 point left to spend"]),
        ({"a": 4, "b": 1}, ["1 point too many", "A is above the cap of 3"]),
    ],
)
def test_points_and_caps_follow_the_level_and_never_block(values, found):
    made = step('{ spend = ["a", "b"], points = "3 + level", most = "2 + level" }')
    assert texts(Sheet.new(made, **values)) == found


def test_a_modifier_is_not_bought_with_points():
    sheet = Sheet.new(step('{ spend = ["a"], points = 2 }'), a=2)
    bonus = {"label": "Ring", "to": "a", "add": 5}
    assert texts(sheet.act({"do": "modifier", "modifier": bonus}).sheet) == []


def test_chance_keeps_to_a_price_list():
    made = step('{ spend = ["a", "b"], points = 13, spent = "a * a + b * b" }')
    assert {frozenset(numbers(random_character(made, n))[:2]) for n in range(9)} == {
        frozenset({2, 3})
    }


def test_one_pick_replaces_the_last_and_a_second_tap_adds_nothing():
    sheet = pick(Sheet.new(step('{ pick = "spells" }', rest=SPELLS)), "spark", "glow", "glow")
    assert list(sheet.character["values"]["spells"]) == ["glow"]
    assert texts(pick(sheet, "glow", taken=False)) == ["1 left to pick"]


def test_a_granted_entry_costs_nothing_and_an_unmet_requirement_warns():
    made = step('{ pick = "spells", points = 3, cost = "price" }', rest=SPELLS)
    assert texts(pick(Sheet.new(made), "blaze")) == []
    assert texts(pick(Sheet.new(made), "blaze", "doom")) == ["2 points too many", "Doom: Too weak."]


def test_tags_narrow_a_pick_and_its_count():
    made = step('{ pick = "spells", tags = ["Cantrip"], count = 2 }', rest=SPELLS)
    [task] = creation_view(Sheet.new(made), "one")["step"]["tasks"]
    assert [option["name"] for option in task["options"]] == ["Spark", "Glow"]
    assert texts(pick(Sheet.new(made), "glow", "blaze")) == ["1 left to pick"]


def test_chance_passes_over_what_would_fail_a_check():
    when = "any(skill.known and skill.war for skill in skills)"
    check = f'warnings = [{{ when = "{when}", message = "No weapons" }}]'
    made = step('{ pick = "skills.known", count = 3 }', rest=SKILLS, more=check)
    sheet = random_character(made, 5)
    assert [sheet[f"skills.{id}.known"] for id in ("axe", "bow", "lore")] == [False, False, True]


def test_a_game_with_no_legal_character_says_which_step():
    made = step('{ pick = "skills.known", count = 6 }', rest=SKILLS)
    with pytest.raises(
        PyrulesError, match=r"creation\.one: Chance found no legal character\. 1 left"
    ):
        random_character(made, 1)


def test_a_step_that_chance_cannot_finish_is_a_dead_end():
    ends = [
        dead_ends(step(f'{{ pick = "skills.known", count = {n} }}', rest=SKILLS)) for n in (5, 6)
    ]
    assert [[problem.path for problem in found] for found in ends] == [[], ["creation.one"]]


def test_picks_with_no_catalog_are_left_to_type():
    sheet = random_character(step('{ pick = "vows", count = 2 }', rest="[tables.vows]"), 1)
    assert [finding[:2] for finding in summary(sheet)] == [("2 left to pick", "untyped")]


def test_chance_keeps_what_the_player_chose_and_rolls_no_table_twice():
    loot = """
    [tables.gear]
    [moves.loot]
    results = [{ text = "Rope", steps = [{ add = "gear", values = { name = "'Rope'" } }] }]
    """
    tasks = '{ assign = ["a", "b", "c"], values = [3, 2, 1] }', '{ ask = ["gear"], move = "loot" }'
    sheet = place(Sheet.new(step(*tasks, rest=loot)), "c", 0)
    once = actions.finish(sheet, "", RandomSource(1)).sheet
    assert (once["c"], list(once.character["values"]["gear"])) == (3, ["rope"])
    assert actions.finish(once, "", RandomSource(2)).sheet.character == once.character
    assert "move" not in creation_view(once, "one")["step"]["tasks"][1]


def test_a_game_with_no_steps_gets_its_build_sections():
    layout = """layout.build = [
      { title = "Body", show = ["a"] }, { show = ["b"] }, { title = "Mind", show = ["c"] },
    ]"""
    view = creation_view(Sheet.new(game(STATS + layout)), "section_1")
    assert [each["label"] for each in view["steps"]] == ["Name", "Body", "Mind"]
    assert [task["section"]["items"][0]["name"] for task in view["step"]["tasks"]] == ["a", "b"]


@pytest.mark.parametrize(
    ("task", "problem"),
    [
        ("{}", "tasks.0: A task is one of"),
        ('{ assign = ["a"] }', "Give either the “values”"),
        ('{ assign = ["a"], values = [1, 2] }', "more values than inputs"),
        ('{ assign = ["a"], values = ["x"] }', "values: “x” is not a number"),
        ('{ spend = ["levle"], points = 1 }', "Did you mean “level”?"),
        ('{ spend = "skills.known", points = 1 }', "this takes a number"),
        ('{ spend = ["a"], points = 1, count = 2 }', "count: This doesn't go with “spend”"),
        ('{ pick = "spells", tags = ["Cantrips"] }', "Did you mean “Cantrip”?"),
        ('{ pick = "spells", points = 3 }', "each pick's “cost”"),
        ('{ ask = ["a"], move = "nothing" }', "move: There is no move"),
    ],
)
def test_a_task_that_cannot_work_is_refused_with_its_place(task, problem):
    [found] = problems(f"{STATS}{SKILLS}{SPELLS}[creation.one]\ntasks = [{task}]")
    assert problem in found
    assert "creation.one.tasks.0" in found
