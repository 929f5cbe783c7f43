"""Random tables, and moves that roll more than once."""

from fractions import Fraction

import pytest

from pyrules import PyrulesError
from tests.game.making import problems, sheet
from tests.sheet.rolls.rolling import ask, rolled, said


def made(hero, path, *typed):
    """With real dice, each typed into the box that the preview asks for next."""
    action = {"do": "move", "path": path, "entered": {}}
    for faces in typed:
        action["entered"][ask("rolls.preview", hero, action=action)["dice"][-1]["key"]] = faces
    return hero.act(action)


def test_a_table_is_read_by_ranges(hero):
    assert said(made(hero, "loot", "2 6")) == ["Nothing"]
    assert said(made(hero, "loot", "3 1", "4 5")) == ["9 coins"]
    assert list(hero.outcomes("loot").values()) == [Fraction(1, 3), Fraction(1, 2), Fraction(1, 6)]


def test_the_odds_of_a_table_name_each_row(hero):
    chances = ask("rolls.odds", hero, roll={"path": "loot"})["odds"]["chances"]
    labels = ["11-26: Nothing", "31–56: … coins", "61+: The hide of a …"]
    assert [chance["label"] for chance in chances] == labels


def test_a_nested_table_gives_its_text_and_takes_its_steps(hero):
    result = made(hero, "loot", "6 1", "3")
    assert (said(result), result.sheet["stress"]) == (["The hide of a dragon"], 5)


def test_a_move_sets_the_name_and_text(hero):
    after = made(hero, "christen", "3").sheet
    assert (after.name, after["motto"], after["stress"]) == ("Ada the dragon", "Dice first", 5)


def test_a_kept_result_is_rolled_once_and_shown(hero):
    result = made(hero, "attack", "20", "6")
    assert (said(result), result.sheet["gold"]) == (["It lands", "7 in all"], 7)
    step = ask("sheet.act", hero, action={"do": "move", "path": "attack"})["step"]
    assert [(each["label"], each["roll"]["dice"]) for each in step["more"]] == [("Dealt", "1d8")]


def test_a_seed_repeats_every_roll_of_a_move(hero):
    for seed in range(10):
        assert said(hero.move("loot", seed=seed)) == said(hero.move("loot", seed=seed))
    assert len({said(hero.move("loot", seed=seed))[0] for seed in range(30)}) > 3


def test_a_prompt_offers_and_takes_only_rows_that_meet_its_condition(hero):
    preview = ask("rolls.preview", hero, action={"do": "move", "path": "cast"})
    assert preview["options"] == {"spell": ["spark"]}
    result = rolled(hero, "cast", "3 4", answers={"spell": "spark", "stat": "edge"})
    assert (result.roll.total, result.outcome) == (10, "full")
    with pytest.raises(PyrulesError, match="Storm can't be chosen"):
        hero.move("cast", spell="storm", stat="edge")


def test_a_table_that_draws_on_itself_comes_to_an_end():
    result = sheet("moves.echo.results = ['{echo} and {echo}']").move("echo")
    assert "nest more than 12 deep" in said(result)[0]


def test_history_says_what_a_silent_move_was_told():
    resting = sheet(
        """inputs.hp = {}
        moves.rest = { prompts.hours = {}, steps = [{ set = 'hp', by = 'hours' }] }"""
    )
    assert resting.move("rest", hours=3).label == "Rest (Hours: 3)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("moves.t = { roll = '1d6', results = { 1-3 = 'a', 3-6 = 'b' } }", "overlaps “1-3”"),
        ("moves.t = { roll = '1d6', results = { 1-2 = 'a', 4-6 = 'b' } }", "a roll of 3"),
        ("moves.t = { roll = '1d6', results = { low = 'a' } }", "Write the totals"),
        ("moves.t.results = { 1 = 'a' }", "needs a “roll”"),
        ("moves.a.steps = [{ move = 'b' }]\nmoves.b.steps = [{ move = 'a' }]", "for ever"),
        ("moves.a.steps = [{ let = 'x', to = 1, when = true }]", "no “when”"),
    ],
)
def test_a_table_or_step_that_cannot_work_is_refused(body, expected):
    assert expected in "\n".join(problems(body))
