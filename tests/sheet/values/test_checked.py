"""Characters as people type and edit them."""

from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet


def opened(**keys):
    return Sheet({"format": 1, "game": "essence-energy", **keys})


@pytest.mark.parametrize(
    ("path", "typed", "value"),
    [
        ("might", " 3 ", 3),
        ("might", "３", 3),
        ("might", 3.0, 3),
        ("skills.hide.misc", "+2", 2),
        ("skills.hide.misc", "−1", -1),
        ("base_movement", "30 ft", 30),
        ("gear.rope.weight", "0,5", Fraction(1, 2)),
        ("gear.rope.weight", "1½", Fraction(3, 2)),
        ("gear.rope.weight", "1/3", Fraction(1, 3)),
        ("gear.rope.weight", 0.1 + 0.2, Fraction(3, 10)),
        ("skills.hide.expertise", "Yes", True),
        ("skills.hide.statistic", "THIEVERY", "thievery"),
        ("weapons.sword.type", "Two-Handed", "two_handed"),
        ("armor", "Jerkin", "jerkin"),
        ("armor", "none", None),
    ],
)
def test_a_value_as_people_type_it_reads_clean_and_is_saved_exactly(mara, path, typed, value):
    sheet = mara.what_if({path: typed})
    assert sheet[path] == value == Sheet(sheet.character)[path]
    assert sheet.explain(path).needs == ""


@pytest.mark.parametrize(
    ("path", "typed", "words"),
    [
        ("might", "strong", "is not a number"),
        ("might", True, "is not a number"),
        ("might", "", "needs a number"),
        ("might", "-1", "less than 0"),
        ("might", "2.5", "whole number"),
        ("might", "9" * 30, "Numbers go up to"),
        ("gear.rope.weight", "1,500", "1500 or 1.500"),
        ("gear.rope.weight", "1/0", "is not a number"),
        ("weapons.sword.type", "bwo", "Did you mean “bow”"),
        ("carry_capacity", 1, "override it"),
        ("migth", 1, "Did you mean “might”"),
        ("rulings.halves", "sideways", "not one of the choices"),
    ],
)
def test_a_wrong_value_is_refused_at_its_path_in_words(mara, path, typed, words):
    with pytest.raises(PyrulesError, match=words) as refused:
        mara.what_if({path: typed})
    assert refused.value.problems[0].path == path


def test_every_misspelled_key_is_named_with_a_suggestion():
    values = {
        "migth": 3,
        "skils": {},
        "skills": {"dodge": {"ponts": 1}, "one_handd": {"points": 1}},
    }
    with pytest.raises(PyrulesError) as refused:
        opened(values=values, rulings={"halfs": "up"}, overrides={"defence": {"value": 1}})
    suggested = {p.path: p.message.split("mean “")[1].split("”")[0] for p in refused.value.problems}
    assert suggested == {
        "rulings.halfs": "halves",
        "values.migth": "might",
        "values.skils": "skills",
        "values.skills.dodge.ponts": "points",
        "values.skills.one_handd": "one_handed",
        "overrides.defence": "defense",
    }


def test_a_prefilled_row_is_found_in_another_letter_case():
    sheet = opened(values={"skills": {"One Handed": {"misc": 2}}})
    assert sheet["skills.one_handed.total"] == 2


def test_a_saved_character_records_the_games_version_and_every_ruling():
    saved = opened(rulings={"halves": "Up"}).character
    assert (saved["game_version"], saved["rulings"]["halves"], len(saved["rulings"])) == (
        "2",
        "up",
        10,
    )


def test_a_game_id_is_never_a_path(tmp_path):
    (tmp_path / "game.toml").write_text('format = 1\nid = "x"\ntitle = "X"')
    with pytest.raises(PyrulesError, match="no game called"):
        Sheet({"format": 1, "game": str(tmp_path)[:80]})


def test_a_table_holds_500_rows_and_no_more():
    gear = {f"item{n}": {"name": "Pin", "weight": 1, "quantity": 1} for n in range(500)}
    full = opened(values={"gear": gear})
    assert full["load"] == 500
    with pytest.raises(PyrulesError, match="500 rows"):
        full.act({"do": "add_row", "table": "gear"})


@pytest.mark.parametrize("other", ["dodge", "DODGE"])
def test_one_row_in_two_spellings_is_refused_not_halved(other):
    with pytest.raises(PyrulesError, match="“dodge” appears twice"):
        Sheet.new("essence-energy", skills={"Dodge": {"points": 1}, other: {"misc": 1}})


def test_a_prefilled_row_in_another_letter_case_may_also_be_named_or_removed():
    skills = {"Dodge": {"name": "Dodge", "expertise": True}, "Pilot": None}
    sheet = Sheet.new("essence-energy", skills=skills)
    assert sheet["defense_type"] == "dodge"
    assert "skills.pilot.total" not in sheet
