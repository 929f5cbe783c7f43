"""Random tables, and moves that roll more than once."""

from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet
from tests.game.making import problems, sheet
from tests.sheet.rolls.rolling import ask, rolled, said


def made(hero, path, *typed):
    """With real dice, each typed into the box that the preview asks for next."""
    action = {"do": "move", "path": path, "entered": {}}
    for faces in typed:
        action["entered"][ask("rolls.preview", hero, action=action)["dice"][-1]["key"]] = faces
    return hero.act(action)


@pytest.mark.parametrize(
    ("roll", "rows", "hundredths"),
    [
        ("1d100-1", ["00", "01-99"], [1, 99]),
        ("1d100", ["01-99", "00"], [99, 1]),
        ("1d100-1", ["00-09", "10-99"], [10, 90]),
        ("1d100", ["01-90", "91-00"], [90, 10]),
        ("1d10", ["1, 2", "3-10"], [20, 80]),
        ("1d10", ["1, 4-5, 10", "2,3", "6-9"], [40, 20, 40]),
    ],
)
def test_rows_are_read_as_books_print_them(roll, rows, hundredths):
    results = ", ".join(f"'{row}' = 'x'" for row in rows)
    table = sheet(f"moves.t = {{ roll = '{roll}', results = {{ {results} }} }}")
    expected = {row: Fraction(share, 100) for row, share in zip(rows, hundredths, strict=True)}
    assert table.outcomes("t") == expected


def test_a_character_opens_though_its_game_has_a_table_that_is_now_refused():
    moves = {"t": {"roll": "2d6", "results": list("abcdef")}}
    game = {"format": 2, "id": "old", "title": "Old", "moves": moves}
    assert Sheet({"format": 2, "game": "old", "game_file": game}).move("t").outcome


@pytest.mark.parametrize("where", ["tier >= row.tier", "slot.tier >= row.tier"])
def test_row_in_the_condition_of_a_prompt_is_the_row_of_the_move(where):
    mage = sheet(f"""
        [tables.slots]
        inputs.tier = {{ default = 1 }}
        rows = {{ low = {{ tier = 1 }}, high = {{ tier = 3 }} }}
        [tables.spells]
        inputs.tier = {{ default = 1 }}
        rows = {{ spark = {{ tier = 1 }}, storm = {{ tier = 2 }} }}
        moves.cast.prompts.slot = {{ table = "slots", where = "{where}" }}
        moves.cast.steps = [{{ say = "Cast" }}]
    """)
    offered = [
        ask("rolls.preview", mage, action={"do": "move", "path": f"spells.{spell}.cast"})
        for spell in ("spark", "storm")
    ]
    assert [preview["options"] for preview in offered] == [
        {"slot": ["low", "high"]},
        {"slot": ["high"]},
    ]
    with pytest.raises(PyrulesError, match="can't be chosen"):
        mage.move("spells.storm.cast", slot="low")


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
        (
            f"moves.t = {{ roll = '2d6', results = {list('abcdef')} }}",
            "2 to 12, and this list has 6",
        ),
        ("moves.t = { roll = '1d4', results = ['a', 'b', 'c'] }", "this list has 3"),
        ("moves.t = { roll = '1d2', results = ['a', 'b', 'c'] }", "this list has 3"),
        ("moves.t = { roll = '2d6', results = { 1 = 'a', 2-12 = 'b' } }", "never comes up"),
        ("moves.t = { roll = '1d4', results = { '1, 3' = 'a', 2-4 = 'b' } }", "overlaps"),
        ("moves.t.results = { 1 = 'a' }", "needs a “roll”"),
        ("moves.a.steps = [{ move = 'b' }]\nmoves.b.steps = [{ move = 'a' }]", "for ever"),
        ("moves.a.steps = [{ let = 'x', to = 1, when = true }]", "no “when”"),
    ],
)
def test_a_table_or_step_that_cannot_work_is_refused(body, expected):
    assert expected in "\n".join(problems(body))
