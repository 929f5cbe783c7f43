"""The engine is general: Fate, a d20 game and a pool game, with values worked out by hand."""

from fractions import Fraction

import pytest

from pyrules import load_game, sample
from pyrules.game.reading.files import game_from
from pyrules.review.report import review
from tests.game.making import EXAMPLES, fate_text, played


@pytest.fixture(scope="module")
def juno():
    return sample(game_from({"game.toml": fate_text()}), "juno")


@pytest.fixture(scope="module")
def bryn():
    return sample(load_game(EXAMPLES / "d20.toml"), "bryn")


@pytest.fixture(scope="module")
def vex():
    return sample(load_game(EXAMPLES / "heists.toml"), "vex")


def test_four_fate_dice_reach_plus_two_in_15_of_81(juno):
    assert juno.odds("approaches.clever.check").at_least(5) == Fraction(15, 81)


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("- - 0 0", ["Average: you fail"]),
        ("- 0 0 0", ["Fair: a tie"]),
        ("+ 0 0 0", ["Great: you succeed", "Shifts: 2"]),
        ("+ + 0 0", ["Superb: you succeed with style", "Shifts: 3"]),
    ],
)
def test_a_fate_roll_has_one_of_four_outcomes(juno, faces, said):
    assert played(juno, "approaches.clever.act", faces, opposition=2)[1] == said


def test_a_stunt_and_each_invoke_add_two_and_invokes_cost_points(juno):
    after, said = played(juno, "approaches.flashy.act", "0 0 0 0", stunt="jury_rig", invoked=2)
    assert (after["fate_points"], said[0]) == (1, "Fantastic: you succeed with style")


def test_a_box_and_a_consequence_soak_a_hit_only_once(juno):
    hit = {"shifts": 4, "box": "two", "slot": "mild"}
    hurt, _ = played(juno, "take_hit", injury="Sprained wrist", **hit)
    assert (hurt["harm"], hurt["stress.two.checked"]) == ("hurt", True)
    out, said = played(hurt, "take_hit", **hit)
    assert (out["harm"], out["consequences.mild.aspect"]) == ("out", "Sprained wrist")
    assert said[0] == "This takes you out"


@pytest.mark.parametrize(("points", "refreshed"), [(1, 3), (5, 5)])
def test_a_new_session_clears_stress_and_tops_up_fate_points(juno, points, refreshed):
    worn = juno.what_if({"stress.one.checked": True}, fate_points=points)
    after, _ = played(worn, "new_session")
    assert (after["fate_points"], after["stress.one.checked"]) == (refreshed, False)


@pytest.mark.parametrize("name", ["d20", "heists"])
def test_the_example_games_pass_the_check(name):
    assert review(load_game(EXAMPLES / f"{name}.toml")) == ([], [], [])


def test_a_level_table_gives_proficiency(bryn):
    levels = range(1, 21)
    assert [bryn.what_if(level=n)["proficiency"] for n in levels] == [(n + 7) // 4 for n in levels]


def test_scores_and_training_make_up_a_d20_sheet(bryn):
    assert bryn["abilities.dexterity.modifier"] == -1
    assert str(bryn["skills.athletics.check"]) == "1d20+9"  # 3 for Strength 17, and twice 3.
    assert bryn["hit_points"] == 10 + 4 * 6 + 5 * 2


@pytest.mark.parametrize(("edge", "chance"), [("none", 2), ("advantage", 3), ("disadvantage", 1)])
def test_advantage_takes_the_better_of_two_dice(bryn, edge, chance):
    odds = bryn.what_if(edge=edge).odds("skills.stealth.check")
    assert odds.at_least(10) == Fraction(chance, 4)  # The die must show 11.


def test_only_the_best_bonus_of_a_type_counts(bryn):
    why = bryn.explain("armor_class")
    assert why.value == 10 - 1 + 5 + 1
    assert [term.label for term in why.skipped] == ["Bracers"]


@pytest.mark.parametrize(
    ("faces", "target", "said"),
    [
        ("20 1", 30, "A critical hit: 1d12+1d12+3"),
        ("8 2", 16, "A hit: 1d12+3"),
        ("1 4", 5, "A miss"),
    ],
)
def test_a_natural_roll_leaves_out_bonus_dice(bryn, faces, target, said):
    blessed = bryn.what_if(blessed=True)
    assert played(blessed, "weapons.axe.attack", faces, target=target)[1] == [said]


def test_each_rest_restores_its_own_resources(bryn):
    spent = {"powers.surge.spent": 1, "powers.rage.spent": 2, "damage": 20, "hit_dice_spent": 4}
    tired = bryn.what_if(spent)
    rests = [played(tired, "short_rest"), played(tired, "long_rest")]
    assert [[after[path] for path in spent] for after, _ in rests] == [[0, 2, 20, 4], [0, 0, 0, 2]]
    assert played(tired, "spend_hit_die", "7")[0]["damage"] == 20 - 7 - 2


def test_a_pool_takes_its_highest_die_and_an_empty_one_the_lowest_of_two(vex):
    assert vex.odds("actions.prowl.throw").at_least(6) == 1 - Fraction(5, 6) ** 2
    assert vex.odds("actions.study.throw").at_least(6) == Fraction(1, 36)


def test_two_sixes_are_a_critical_unless_the_pool_was_empty(vex):
    assert played(vex, "actions.prowl.act", "6 6")[1] == ["A critical", "It works"]
    assert played(vex, "actions.study.act", "6 6")[1] == ["It works"]


def test_bad_rolls_fill_a_clock_and_no_further(vex):
    filled = []
    for faces in ("1 2 5", "3 1 1", "6 1 1", "2 2 2"):
        vex, said = played(vex, "actions.prowl.act", faces, push=True, clock="alarm")
        filled.append(vex["clocks.alarm.filled"])
    assert (filled, vex["stress"], said[-1]) == ([1, 3, 3, 4], 8, "Alarm is full")


def test_resisting_costs_six_less_the_highest_die(vex):
    assert played(vex, "resist", "2 4")[0]["stress"] == 2
