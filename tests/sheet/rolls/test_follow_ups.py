"""Pushing, spending and adding dice, on a roll just made."""

import json
from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.dice import parse
from pyrules.sheet.rolls import play
from tests.game.making import sheet
from tests.sheet.rolls.rolling import ask, exact, rolled


def follow(on, id, *typed):
    """With real dice, typed into the boxes that the preview lists."""
    action = {"do": "follow", "id": id}
    keys = [box["key"] for box in ask("rolls.preview", on, action=action)["dice"]]
    return on.act(action | {"entered": dict(zip(keys, typed, strict=True))})


@pytest.fixture
def failed_pool(hero):
    return rolled(hero, "pool", "1 2 3", trained="1 4", tools="1 5").sheet


def test_a_push_shows_the_odds_of_the_dice_that_it_throws(failed_pool):
    assert failed_pool.follow_ups()["push"]["success"] == 1 - Fraction(5, 6) ** 5


def test_a_push_keeps_locked_dice_and_pays_its_price_once(failed_pool):
    result = follow(failed_pool, "push", "1 6", "2 2", "3")
    assert (result.outcome, result.roll.faces) == ("success", (1, 1, 6))
    assert result.sheet["stress"] == 2
    with pytest.raises(PyrulesError, match="“push” is not on offer"):
        result.sheet.follow("push")


def test_a_push_with_no_die_to_throw_is_not_offered(hero):
    assert rolled(hero, "pool", "1 6 6", trained="6 6", tools="1 1").sheet.follow_ups() == {}


def test_what_an_overturned_outcome_did_is_taken_back(hero):
    missed = rolled(hero, "danger", "1", challenge="5 7").sheet
    assert (missed["health"], missed.follow_ups()) == (7, {"burn": {"strong": 1}})
    result = missed.follow("burn")
    assert (result.outcome, result.roll.total) == ("strong", 8)
    assert (result.sheet["health"], result.sheet["momentum"]) == (10, 2)


def test_a_follow_up_repeats_while_it_can_be_paid_for(hero):
    now = rolled(hero, "bands", "2 2").sheet
    now = now.follow("nudge").sheet
    assert (now["luck"], now["xp"]) == (1, 1)
    result = now.follow("nudge")
    assert (result.outcome, result.sheet["luck"], result.sheet["xp"]) == ("partial", 0, 0)
    assert "nudge" not in result.sheet.follow_ups()


def test_a_follow_up_sets_the_outcome_or_a_die(hero):
    missed = rolled(hero, "bands", "3 1").sheet
    assert missed.follow("fate").outcome == "partial"
    assert missed.follow("six").roll.faces == (3, 6)
    assert missed.follow_ups()["again"] == {
        "full": Fraction(1, 6),
        "partial": Fraction(3, 6),
        "miss": Fraction(2, 6),
    }


def test_a_critical_adds_dice_to_the_roll(hero):
    result = follow(rolled(hero, "damage", "4").sheet, "critical", "3")
    assert result.roll.total == 5


def test_an_offer_survives_saving_and_comes_back_with_undo(failed_pool):
    reloaded = Sheet(json.loads(json.dumps(failed_pool.character)))
    [offer] = ask("sheet.load", reloaded)["view"]["follow_ups"]
    assert exact(offer["chances"])["failure"] == "3125/7776"
    acted = ask("sheet.act", reloaded, action={"do": "follow", "id": "push"})
    assert acted["view"]["follow_ups"] == []
    assert reloaded.character == failed_pool.character  # Undo puts that back, offer and all.


def test_any_other_action_ends_the_offer(failed_pool):
    edited = failed_pool.act({"do": "adjust", "path": "gold", "by": 1}).sheet
    assert "last_roll" not in edited.character
    assert "last_roll" not in failed_pool.move("rest").sheet.character


def test_a_roll_with_nothing_to_offer_leaves_the_character_alone(hero):
    assert hero.move("under").sheet.character == hero.character


def test_a_follow_up_keeps_the_bonus_that_the_roll_used(hero):
    waiting = hero.act({"do": "bonus", "to": 2}).sheet
    result = rolled(waiting, "bands", "1 2").sheet.follow("nudge")
    assert result.roll.total == 1 + 2 + 1 + 2 + 1
    assert not result.sheet.character["modifiers"]


def test_real_dice_with_no_key_are_the_first_that_a_follow_up_throws(failed_pool):
    result = failed_pool.act({"do": "follow", "id": "push", "entered": "1 6"})
    assert result.roll.faces == (1, 1, 6)


def test_real_dice_under_a_wrong_key_are_not_passed_over_in_silence(hero):
    result = hero.act({"do": "roll", "path": "bands", "entered": {"rol": "6 6"}})
    assert any(note.text.startswith("Rolled for you") for note in result.notes)


def test_a_roll_that_was_answered_from_python_can_be_saved_and_followed_up():
    rules = """[moves.dare]
    prompts = { odds = { fractions = true }, die = { type = "dice" } }
    roll = "die"
    outcomes = [{ id = "won", when = "roll > 6 * odds" }, { id = "lost" }]
    follow_ups.again.reroll.roll = true"""
    after = sheet(rules).move("dare", odds=Fraction(1, 3), die=parse("1d6")).sheet
    reopened = Sheet(json.loads(json.dumps(after.character)))
    assert reopened.follow_ups()["again"]["won"] == Fraction(4, 6)


def test_the_preview_of_a_follow_up_replays_the_roll_once(failed_pool, monkeypatch):
    taken, real = [], play._play
    monkeypatch.setattr(play, "_play", lambda *a: taken.append(a[1].get("taken")) or real(*a))
    ask("rolls.preview", failed_pool, action={"do": "follow", "id": "push"})
    assert taken == [None, ["push"]]
