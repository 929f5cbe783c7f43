"""Creation says "done" only of a character who can play, in games unlike the two that ship."""

import json

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.creation import actions, random_character, summary
from pyrules.files import merge
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.view.creation import creation_view
from tests.creation.test_steps import SKILLS, STATS, step, texts
from tests.game.making import game, problems

SHIPS = game("""
inputs.hull = { choices = { sloop = "Sloop", barge = "Barge" } }
inputs.speed = {}
inputs.mate = { table = "crew", none = "Nobody" }
tables.crew = {}
moves.refit.steps = [{ set = "hull", to = "'barge'" }]
creation.ship.tasks = [{ ask = ["hull"] }, { ask = ["speed", "crew"], rests_on = ["hull"] }]
""")


def put(sheet, path, value):
    return sheet.act({"do": "set", "path": path, "value": value}).sheet


def sloop():
    return Sheet.new(SHIPS, hull="sloop", speed=7, crew={"bo": {"name": "Bo"}}, mate="bo")


def test_what_rested_on_a_changed_choice_is_asked_again_by_an_edit_or_a_move():
    assert texts(sloop()) == []
    for result in (
        sloop().act({"do": "set", "path": "hull", "value": "barge"}),
        sloop().move("refit"),
    ):
        assert texts(result.sheet) == ["To fill in: Speed, Crew"]
        assert "To fill in again: Speed, Crew." in [note.text for note in result.notes]


def test_each_choice_gets_its_own_answers_back_after_a_reload():
    barge = put(put(sloop(), "hull", "barge"), "speed", 2)
    back = put(Sheet(json.loads(json.dumps(barge.character))), "hull", "sloop")
    assert (back["speed"], back["crew.bo.name"]) == (7, "Bo")
    assert put(back, "hull", "barge")["speed"] == 2


def test_changing_a_choice_and_changing_it_back_changes_nothing():
    sheet = Sheet.new(SHIPS, hull="sloop", speed=7)
    assert put(put(sheet, "hull", "barge"), "hull", "sloop").character == sheet.character


def test_earlier_answers_follow_the_games_renames():
    barge = put(sloop(), "hull", "barge").character
    text = json.dumps(barge["game_file"]).replace("speed", "pace").replace("sloop", "cutter")
    renames = {"speed": "pace", "hull:sloop": "hull:cutter"}
    later = Sheet(barge | {"game_file": json.loads(text) | {"version": "2", "renames": renames}})
    assert put(later, "hull", "cutter")["pace"] == 7


def test_earlier_answers_merge_without_a_question():
    mine, theirs = (put(put(sloop(), "speed", n), "hull", "barge").character for n in (1, 2))
    one, other = merge(sloop().character, mine, theirs), merge(sloop().character, theirs, mine)
    assert not one.conflicts
    assert one.data["earlier_answers"] == other.data["earlier_answers"]


def test_an_earlier_answer_that_no_longer_fits_is_asked_for():
    stored = json.dumps(put(sloop(), "hull", "barge").character).replace(
        '"speed": 7', '"speed": "x"'
    )
    assert texts(put(Sheet(json.loads(stored)), "hull", "sloop")) == ["To fill in: Speed, Crew"]


@pytest.mark.parametrize(
    ("task", "problem"),
    [
        ('{ ask = ["a"], rests_on = ["levle"] }', "Did you mean “level”?"),
        ('{ ask = ["a"], rests_on = ["a"] }', "can't rest on it"),
        ('{ ask = "skills.rank", rests_on = ["a"] }', "a list of inputs"),
        ('{ ask = ["a"], once = true }', "a task with a “move”"),
    ],
)
def test_a_task_that_cannot_be_asked_again_is_refused(task, problem):
    [found] = problems(f"{STATS}{SKILLS}[creation.one]\ntasks = [{task}]")
    assert problem in found


def test_what_play_needs_is_owed_in_the_step_that_shows_it():
    made = game("""
    inputs = { reach = { unknown = true }, arms = { default = 2 } }
    rules.swing.formula = "reach // arms"
    creation = { body.tasks = [{ show = ["reach"] }], last.tasks = [{ show = ["arms"] }] }
    """)
    assert summary(Sheet.new(made)) == [("To fill in: Reach", "untyped", "body")]
    assert "Swing can't be worked out" in texts(Sheet.new(made, reach=4, arms=0))[0]
    assert texts(Sheet.new(made, reach=4)) == []


def test_chance_answers_a_move_that_asks_for_a_row():
    move = """
    [moves.train]
    prompts.which = { table = "skills", where = "row.war" }
    steps = [{ set = "which.rank", to = 2 }, { set = "a", to = 1 }]
    """
    made = step('{ ask = ["a"], move = "train" }', rest=SKILLS + move)
    sheets = [random_character(made, seed) for seed in range(8)]
    assert {(s["skills.axe.rank"], s["skills.bow.rank"]) for s in sheets} == {(2, 0), (0, 2)}


def test_a_move_that_chance_cannot_make_names_its_step():
    move = '[moves.train]\nprompts.die.type = "dice"\nsteps = [{ set = "a", to = "rolled(die)" }]'
    with pytest.raises(PyrulesError, match=r"creation\.one"):
        random_character(step('{ ask = ["a"], move = "train" }', rest=move), 1)


def test_a_row_that_is_added_after_the_rolls_gets_one_too():
    made = step('{ assign = "skills.rank", roll = "1d6", in_order = true }', rest=SKILLS)
    before = random_character(made, 1)
    sheet = before.act({"do": "add_row", "table": "skills", "name": "Dance"}).sheet
    assert texts(sheet) == ["Not all are rolled yet"]
    sheet = actions.finish(sheet, "", RandomSource(2)).sheet
    assert (texts(sheet), sheet["skills.dance.rank"] > 0) == ([], True)
    assert sheet["skills.axe.rank"] == before["skills.axe.rank"]


def test_a_final_move_is_not_offered_again_when_its_result_is_spent():
    move = '[moves.coin]\nsteps = [{ set = "a", to = "rolled(1d6)" }]'
    sheet = Sheet.new(step('{ ask = ["a"], move = "coin", once = true }', rest=move))
    spent = put(sheet.move("coin").sheet, "a", 0)
    offers = ["move" in creation_view(each, "one")["step"]["tasks"][0] for each in (sheet, spent)]
    assert offers == [True, False]


def test_what_if_asks_again_as_an_edit_does():
    assert sloop().what_if(hull="barge").character == put(sloop(), "hull", "barge").character
    assert sloop().what_if(hull="barge").what_if(hull="sloop")["speed"] == 7
