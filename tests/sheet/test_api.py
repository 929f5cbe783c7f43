"""The Python API, as somebody at a prompt would try it."""

from pathlib import Path

import pytest

from pyrules import PyrulesError, Sheet, sample

HEISTS = Path(__file__).parents[1] / "game/examples/heists.toml"


@pytest.mark.parametrize(
    "keywords",
    [
        {"guard": 5, "skills": {"dodge": {"misc": 4}}, "rulings": {"halves": "up"}, "notes": "Hi"},
        {"guard": 5, "skills.dodge.misc": 4, "rulings.halves": "up", "notes": "Hi"},
    ],
)
def test_new_and_what_if_take_the_same_keywords_nested_or_as_paths(keywords):
    blank = Sheet.new("essence-energy")
    for sheet in (Sheet.new("essence-energy", **keywords), blank.what_if(**keywords)):
        assert (dict(sheet)["skills.dodge.total"], sheet.character["notes"]) == (6, "Hi")


def test_a_game_may_be_a_path_object():
    assert Sheet.new(HEISTS).game.title == "Small Hours"
    with pytest.raises(PyrulesError, match="no sample called"):
        sample(HEISTS, "nobody")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"do": "set", "value": 1}, "path: This key is missing"),
        ({"do": "add_row", "table": "gear", "nmae": "Rope"}, "Did you mean “name”"),
        ({"do": "adjust", "path": "load", "by": 1}, "load: This is computed"),
        ("roll", "dictionary"),
    ],
)
def test_a_misshapen_action_is_refused_in_words(mara, action, words):
    with pytest.raises(PyrulesError, match=words):
        mara.act(action)


def test_rolls_and_odds_read_well_at_a_prompt(mara):
    rolled = mara.act({"do": "roll", "path": "defense", "entered": "7"}).roll
    assert repr(rolled) == "<Rolled 1d12 (7) + 4 = 11>"
    assert repr(mara.odds("defense")) == "<Odds from 5 to 16, mean 10.5>"


def test_a_strangers_words_can_not_command_the_terminal_of_a_prompt(sheet_of):
    words = "\x1b[2J"
    sheet = sheet_of({"title": words, "inputs": {"might": {"label": words}}}, name=words)
    with pytest.raises(PyrulesError) as refusal:
        sheet.what_if(might=words)
    shown = [sheet, sheet.game, sheet.explain("might"), refusal.value]
    assert [str(each).count("\ufffd[2J") for each in shown] == [2, 1, 1, 1]


def test_a_program_can_replace_the_character(mara):
    stronger = mara.what_if(might=9)
    replaced = mara.act({"do": "replace", "label": "Trained", "character": stronger.character})
    assert (replaced.sheet["might"], replaced.label) == (9, "Trained")
