"""Modifiers that do more than add, those that end by themselves, and the waiting bonus."""

from fractions import Fraction
from itertools import permutations

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.sheet.bonus import waiting_bonus
from tests.game.making import problems, sheet
from tests.sheet.rolls.rolling import ask, modified, rolled, said


def test_operations_act_in_one_order_however_they_were_added(hero):
    for order in permutations([("set", 4), ("add", 1), ("times", 3), ("max", 14)]):
        now = hero
        for operation, amount in order:
            now = modified(now, "gold", **{operation: amount})
        assert now["gold"] == 14
        texts = [term.text for term in now.explain("gold").applied]
        assert texts == ["set to 4", "+1", "×3", "at most 14"]


def test_a_whole_number_stays_whole_when_it_is_halved(hero):
    assert modified(hero, "strength", times="1/2")["strength"] == 4


def test_advantage_counts_once_and_any_disadvantage_cancels_it(hero):
    twice = modified(modified(hero, "check", advantage=True), "strike", advantage=True)
    assert str(twice["strike"]) == "2d20kh1+2"
    assert twice.outcomes("strike") == {"critical": Fraction(39, 400)}
    cancelled = modified(twice, "check", disadvantage=True)
    assert str(cancelled["strike"]) == "1d20+2"
    assert all("cancel" in term.reason for term in cancelled.explain("strike").skipped)


def test_advantage_keeps_the_lower_die_where_that_is_better(hero):
    assert modified(hero, "under", advantage=True).outcomes("under")["pass"] == Fraction(279, 400)
    assert modified(hero, "under", disadvantage=True).outcomes("under")["pass"] == Fraction(81, 400)


def test_a_game_modifier_can_keep_to_one_row():
    skilled = sheet("""tables.skills = { inputs.rank = {}, rows = { hide = {}, swim = {} } }
        modifiers.cloak = { to = 'skills.hide.rank', add = 2 }""")
    assert (skilled["skills.hide.rank"], skilled["skills.swim.rank"]) == (2, 0)
    assert skilled.explain("skills.swim.rank").skipped == []


def test_a_roll_built_from_another_is_doubled_once():
    doubled = sheet("""tags.harm = 'Harm'
        rules.blade = { formula = '1d6', tags = ['harm'] }
        rules.blow = { formula = 'blade + 1', tags = ['harm'] }
        modifiers.weakness = { to = 'harm', times = 2 }""")
    assert doubled.odds("blow").mean == 8


def test_a_floor_on_a_roll_comes_after_its_modifiers_and_bonus(hero):
    assert hero.odds("damage").chances == {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}
    assert hero.odds("damage", bonus=1).mean == Fraction(3, 2)
    assert hero.explain("damage").clamp == "Never below 0"


def test_a_game_modifier_sets_a_flag():
    body = "inputs.sees.type = 'flag'\nmodifiers.elf = { to = 'sees', set = true }"
    assert sheet(body)["sees"] is True


def test_a_modifier_for_one_roll_waits_for_a_roll_that_it_acts_on(hero):
    aimed = hero.move("aim").sheet.move("under").sheet
    result = rolled(aimed, "strike", "10")
    assert (result.roll.total, said(result)) == (13, ["Forward has ended"])
    assert rolled(result.sheet, "strike", "10").roll.total == 12


def test_a_modifier_on_the_number_to_roll_under_is_spent_by_that_roll(hero):
    result = rolled(modified(hero, "strength", add=2, until="roll"), "under", "11")
    assert (result.outcome, result.sheet["strength"]) == ("pass", 9)


def test_rounds_run_out_and_a_second_casting_replaces_the_first(hero):
    now = hero.move("bless").sheet.move("end_turn").sheet.move("bless").sheet.move("end_turn").sheet
    assert ask("sheet.load", now)["view"]["modifiers"] == {
        "bless": "+1d4 to Checks, for 1 more round"
    }
    for result in (now.move("end_turn"), now.act({"do": "round"})):
        assert "Blessed has ended" in said(result)
        assert str(result.sheet["strike"]) == "1d20+2"


def test_a_modifier_ends_with_the_move_that_it_names(hero):
    tired = modified(hero, "strength", "Tired", add=-2, until="rest")
    assert tired.move("end_turn").sheet["strength"] == 7
    assert said(tired.move("rest")) == ["Tired has ended"]
    with pytest.raises(PyrulesError, match="no move called"):
        modified(hero, "strength", add=1, until="nap")


def test_the_waiting_bonus_is_stored_spent_once_and_back_after_undo(hero):
    waiting = Sheet(hero.act({"do": "bonus", "by": 2}).sheet.character)
    acted = ask("sheet.act", waiting, action={"do": "roll", "path": "strike", "entered": "10"})
    assert acted["step"]["roll"]["total"] == 14
    spent = Sheet(acted["character"])
    assert rolled(spent, "strike", "10").roll.total == 12
    assert rolled(Sheet(waiting.character), "strike", "10").roll.total == 14


def test_a_random_table_leaves_the_bonus_waiting(hero):
    waiting = hero.act({"do": "bonus", "to": 2}).sheet
    assert waiting_bonus(waiting.move("beast", seed=1).sheet.character) == 2


POOLS = """bonus_to = 'pool'
    tags.pool = 'Pools'
    inputs.skill = { unit = 'D' }
    inputs.fear = { default = 1 }
    rules.size = { formula = 'skill', tags = ['pool'], min = 0 }
    rules.test = { formula = 'dice(fear, 8) + dice(size, 6)' }
    rules.bare = { formula = 'dice(size, 6)' }
    rules.panic = { formula = 'dice(fear, 8)' }
    moves.drift = { roll = 'bare', steps = [{ say = 'You drift' }] }"""


def test_a_bonus_goes_once_to_the_dice_that_the_game_names_and_to_no_others():
    waiting = sheet(POOLS).act({"do": "bonus", "to": 2}).sheet
    assert str(waiting.move("test").roll.dice) == "1d8+2d6"
    panicked = waiting.move("panic")
    assert (str(panicked.roll.dice), waiting_bonus(panicked.sheet.character)) == ("1d8", 2)


@pytest.mark.parametrize(("skill", "bonus", "asked"), [(0, 2, ["2d6"]), (1, -1, [])])
def test_real_dice_are_asked_for_as_the_bonus_leaves_them(skill, bonus, asked):
    waiting = sheet(POOLS, skill=skill).act({"do": "bonus", "to": bonus}).sheet
    preview = ask("rolls.preview", waiting, action={"do": "roll", "path": "bare"})
    assert [box["dice"] for box in preview["dice"]] == asked


def test_only_a_roll_with_nothing_to_follow_complains_of_having_no_dice():
    assert said(sheet(POOLS).move("bare")) == ["No dice to roll. Ask the GM."]
    assert said(sheet(POOLS).move("drift")) == ["You drift"]


def test_kinds_are_one_whatever_their_case():
    body = """inputs.x = {}
        modifiers.a = { to = 'x', add = 1, kind = "'Luck'" }
        modifiers.b = { to = 'x', add = 2, kind = "'luck '" }"""
    assert sheet(body)["x"] == 2


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("add = 1, times = 2", "has one of"), ("advantage = true", "Only a roll"), ("", "has one of")],
)
def test_a_modifier_does_one_thing_that_suits_its_target(keys, expected):
    written = ", ".join(filter(None, ["to = 'x'", keys]))
    assert expected in problems(f"inputs.x = {{}}\nmodifiers.a = {{ {written} }}")[0]
