"""A roll names its outcome, and the odds of each are exact."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pyrules import PyrulesError
from pyrules.dice import parse
from tests.game.making import problems, sheet
from tests.sheet.rolls.rolling import ask, exact, modified, rolled, said


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("danger", {"strong": "139/600", "weak": "131/300", "miss": "199/600"}),
        ("bands", {"full": "10/36", "partial": "16/36", "miss": "10/36"}),
        ("under", {"pass": "9/20", "fail": "11/20"}),
        ("wild", {"raise": "71/288", "success": "163/288", "fail": "3/16"}),
        ("percentile", {"pass": "3/4", "fail": "1/4"}),
    ],
)
def test_each_family_of_roll_has_its_known_odds(hero, path, expected):
    assert hero.outcomes(path) == {id: Fraction(chance) for id, chance in expected.items()}


def test_a_pool_of_several_colors_has_its_odds_with_a_push_and_without(hero):
    assert hero.outcomes("pool")["success"] == 1 - Fraction(5, 6) ** 7
    pushed = hero.outcomes("pool", follow_up="push")["success"]
    assert pushed == 1 - Fraction(26, 36) ** 5 * Fraction(25, 36) ** 2
    assert f"{float(pushed):.2%}" == "90.52%"


def test_the_odds_are_those_of_every_way_that_real_dice_can_fall(hero):
    falls = list(product(range(1, 7), range(1, 11), range(1, 11)))
    counts = Counter(
        rolled(hero, "danger", str(a), challenge=f"{b} {c}").outcome for a, b, c in falls
    )
    assert hero.outcomes("danger") == {id: Fraction(n, len(falls)) for id, n in counts.items()}


def test_percentile_dice_are_typed_as_they_show(hero):
    assert parse("2dTkl1 + d10") == hero["percentile"]
    assert rolled(hero, "percentile", "70 40 7").roll.total == 47
    assert rolled(hero, "percentile", "00 90 3").roll.total == 3


def test_an_outcome_says_its_text_and_takes_its_steps(hero):
    result = rolled(hero, "danger", "1", challenge="7 7")
    assert (result.outcome, said(result), result.sheet["health"]) == ("miss", ["A twist"], 7)


def test_the_explanation_of_a_roll_gives_its_groups_and_outcomes(hero):
    assert list(hero.explain("danger").lines()) == [
        "the lowest of 10 and 1d6 + Edge 2 = min(10,1d6+2)",
        "Challenge: 2d10",
        "Strong: when the roll > the highest die of Challenge",
        "Weak: when the roll > the lowest die of Challenge",
        "Miss: otherwise",
    ]


def test_a_roll_borrows_the_outcomes_of_another(hero):
    assert hero.outcomes("sharp_bands")["full"] == Fraction(15, 36)


def test_without_an_opposing_roll_only_what_can_be_told_is(hero):
    assert hero.outcomes("strike") == {"critical": Fraction(1, 20)}
    assert rolled(hero, "strike", "20").outcome == "critical"
    open_ended = rolled(hero, "attack", "12")
    assert open_ended.outcome is None
    assert not any("skipped" in text or "lands" in text for text in said(open_ended))


def test_the_player_can_give_the_opposing_total_or_dice(hero):
    assert hero.outcomes("strike", against=15)["hit"] == Fraction(7, 20)
    assert rolled(hero, "attack", "13", against="15").outcome == "hit"
    assert rolled(hero, "attack", "12", against="15").outcome == "miss"


def test_natural_leaves_out_the_dice_of_modifiers(hero):
    blessed = modified(hero, "check", add="1d4")
    assert blessed.outcomes("strike") == {"critical": Fraction(1, 20)}
    assert rolled(blessed, "strike", "17 3", against="30").outcome == "miss"
    with pytest.raises(PyrulesError, match="Type each face"):
        rolled(blessed, "strike", "20")


def test_a_sum_is_neither_offered_nor_taken_where_faces_are_read(hero):
    boxes = ask("rolls.preview", hero, action={"do": "roll", "path": "danger"})["dice"]
    assert [(box["key"], "sum" in box["hint"]) for box in boxes] == [
        ("roll", False),
        ("challenge", False),
    ]
    with pytest.raises(PyrulesError, match="Type each face"):
        rolled(hero, "danger", "3", challenge="11")


def test_dice_that_were_not_typed_are_said_to_be_rolled(hero):
    assert "Rolled for you: Challenge, 2d10" in said(rolled(hero, "danger", "3"))


def test_tile_preview_odds_and_history_agree(hero):
    hero = hero.act({"do": "bonus", "to": 2}).sheet
    expected = {"full": "7/12", "partial": "1/3", "miss": "1/12"}
    action = {"do": "roll", "path": "bands", "seed": "1"}
    assert exact(ask("sheet.load", hero)["view"]["cells"]["bands"]["chances"]) == expected
    assert exact(ask("rolls.preview", hero, action=action)["chances"]) == expected
    assert exact(ask("rolls.odds", hero, roll={"path": "bands"})["odds"]["chances"]) == expected
    record = ask("sheet.act", hero, action=action)["step"]["odds"]
    later = hero.what_if(wits=-3).act({"do": "bonus", "to": 5}).sheet
    assert exact(ask("rolls.odds", later, roll=record)["odds"]["chances"]) == expected


def test_a_roll_under_is_never_asked_for_a_target_to_beat(hero):
    report = ask("rolls.odds", hero, roll={"path": "under"}, target="9")
    assert report["asks"] == []
    assert "meets" not in report["odds"]
    [stronger] = report["what_if"]
    assert (stronger["label"], exact(stronger["chances"])["pass"]) == ("Strength +1", "1/2")


def test_history_keeps_the_tie_rule_of_a_roll_whose_row_is_gone():
    body = "[tables.arms]\nrules.hit = { formula = '1d10 + 3', ties = 'win' }"
    armed = sheet(body, arms={"axe": {"name": "Axe"}})
    record = ask("sheet.act", armed, action={"do": "roll", "path": "arms.axe.hit"})["step"]["odds"]
    bare = armed.act({"do": "remove_row", "table": "arms", "row": "axe"}).sheet
    for now in (armed, bare):
        assert (
            ask("rolls.odds", now, roll=record, against="1d10+3")["odds"]["wins"]["exact"]
            == "11/20"
        )


def test_odds_past_the_limit_are_refused_and_the_roll_still_rolls():
    vast = sheet("""[rules.r]
        formula = '1d100'
        rolls = { a = '1d100', b = '1d100' }
        outcomes = [{ id = 'yes', when = 'roll + a > b' }, { id = 'no' }]""")
    with pytest.raises(PyrulesError, match="can still be rolled"):
        vast.outcomes("r")
    assert rolled(vast, "r", "1", a="1", b="2").outcome == "no"
    assert "chances" not in ask("sheet.load", vast)["view"]["cells"]["r"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("rules.r = { formula = '3', outcomes = [{ id = 'a' }] }", "a rule that gives dice"),
        ("rules.r = { formula = '1d6', outcomes = [{ id = 'a', when = 'roll > 1' }] }", "the last"),
        ("rules.r = { formula = '1d6', rolls = { natural = '1d6' } }", "is taken"),
        ("rules.r = { formula = '1d6', like = 'r' }", "round and round"),
        ("rules.r = { formula = '1d6', follow_ups.a.reroll.rol = true }", "Did you mean “roll”"),
        ("rules.r = { formula = '1d6', follow_ups.a.outcome = 'won' }", "no outcome called"),
        ("rules.r = { formula = 'rolled(1d6)' }", "Only a step"),
        ("moves.m.outcomes = [{ id = 'a' }]", "needs a “roll”"),
        ("moves.m = { roll = '1d6', steps = [{ say = '{outcome}' }] }", "has no outcomes"),
    ],
)
def test_a_roll_that_cannot_work_is_refused_with_its_cause(body, expected):
    assert expected in "\n".join(problems(body))


def test_a_slip_in_a_roll_is_not_blamed_on_the_moves_that_make_it():
    [problem] = problems("""rules.r = { formula = '2d6 + bol', outcomes = [{ id = 'a' }] }
        moves.m = { roll = 'r', steps = [{ when = "outcome == 'a'", say = 'A' }] }""")
    assert "rules.r.formula" in problem
