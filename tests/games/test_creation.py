"""The two games' steps of creation, and their catalogs."""

import json

import pytest

from pyrules import Sheet
from pyrules.creation import random_character, summary
from pyrules.view.creation import creation_view
from pyrules.view.sheet import sheet_view
from tests.games.test_random_characters import NOT_BASIC, STATISTICS


def picking(*entries, **values):
    sheet = Sheet.new("essence-energy", **values)
    for table, id in (entry.split(".") for entry in entries):
        sheet = sheet.act({"do": "add_row", "table": table, "entry": id}).sheet
    return sheet


def warnings(sheet):
    return [finding.text for finding in summary(sheet) if finding.kind == "warning"]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_adventurer_is_legal_by_the_book(seed):
    sheet = random_character("essence-energy", seed)
    values = sheet.character["values"]
    assert {values[name] for name in STATISTICS} <= {1, 2, 3, 4}
    chosen = [id for id, skill in values["skills"].items() if skill["expertise"]]
    assert (len(chosen), "unarmored" in chosen) == (7, False)
    assert len(set(chosen) & set(NOT_BASIC)) <= 3
    assert [len(values[table]) for table in ("species", "mutations", "cultures")] == [1, 2, 1]
    assert len(values["masteries"]) == 2 + ("quick_learner" in values["mutations"])
    assert 0 < sum(sheet[f"traits.{id}.price"] for id in values["traits"]) <= 5
    assert values["gold"] in range(40, 161, 10)
    assert sheet["essence"] == sheet["essence_max"] >= values["mental"] + values["channeling"]
    assert (sheet["health_max"], sheet["movement"]) == (0, 0)  # The book's figures are not known.
    assert {finding.kind for finding in summary(sheet)} == {"untyped"}
    assert [path for path, cell in sheet_view(sheet)["cells"].items() if "fault" in cell] == []


@pytest.mark.parametrize("seed", range(6))
def test_a_random_odd_talents_character_is_finished_though_a_talent_rolls_no_dice(seed):
    assert summary(random_character("odd-talents", seed)) == []


def test_a_story_is_not_owed():
    assert "story" not in {each.step for each in summary(random_character("essence-energy", 1))}


def test_the_steps_are_the_books_ten_and_each_links_to_a_page():
    blank = Sheet.new("essence-energy")
    steps = [creation_view(blank, each["id"])["step"] for each in creation_view(blank)["steps"]]
    assert [bool(step["source"]["url"]) for step in steps] == [True] * 10


@pytest.mark.parametrize(("level", "might", "over"), [(1, 5, 0), (1, 6, 1), (2, 6, 0), (9, 11, 1)])
def test_a_statistic_is_capped_at_level_plus_4_and_at_10(level, might, over):
    assert len(warnings(picking(level=level, might=might))) == over


def test_play_asks_for_health_and_movement_until_it_has_them():
    blank = picking(vitality=4)
    assert "hidden" not in sheet_view(blank)["moves"]["copy_from_book"]
    sheet = blank.move("copy_from_book", multiplier=5, feet=30).sheet
    assert (sheet["health"], sheet["health_max"], sheet["movement"]) == (20, 20, 30)
    assert "hidden" in sheet_view(sheet)["moves"]["copy_from_book"]


def test_a_gm_types_a_sub_species_figures_once_for_the_table():
    entry = {"health_factor": 6, "mental_factor": 3, "pace": 25}
    rule = {"label": "Karak", "overlay": {"tables": {"species": {"catalog": {"karak": entry}}}}}
    campaign = {"id": "c", "name": "Ours", "house_rules": {"karak": rule}}
    sheet = Sheet(picking(vitality=3).character | {"campaign": campaign})
    sheet = sheet.act({"do": "add_row", "table": "species", "entry": "karak"}).sheet
    assert (sheet["health"], sheet["movement"], sheet["mental_health"]) == (18, 25, 3)
    assert not any("multiplier" in finding.text for finding in summary(sheet))


@pytest.mark.parametrize(("typed", "multiplier"), [(0, 0), (4, 5), (10, 10)])
def test_built_tough_raises_a_multiplier_up_to_10(typed, multiplier):
    sheet = picking("species.karak", "mutations.built_tough", health_multiplier=typed)
    assert sheet["health_multiplier"] == multiplier


def test_picks_grant_what_their_pages_say():
    elf = picking("species.vashi", "mutations.energetic_connection", mental=3, channeling=4)
    assert (elf["essence_max"], elf["channeling_limit"]) == (3 + 4 + 5, 1 + 3 + 2)
    addict = picking("traits.addict", vitality=3)
    assert (addict["addiction_limit"], addict["overdose_limit"]) == (5, 8)
    monk = picking("traits.apprentice_monk", fighting=4)
    assert (monk["skills.martial_arts.total"], monk["defense_type"]) == (4, "dodge")
    biter = picking("species.feline", "mutations.bite", might=3)
    assert str(biter["weapons.bite-granted.damage_roll"]) == "1d4+3"
    assert picking("traits.addiction_immunity", doses={"a": {"potency": 9}})["addiction"] == "none"


def test_a_mutation_of_another_species_is_a_warning():
    sheet = picking("species.karak", "mutations.aquatic_elf")
    assert warnings(sheet) == ["Aquatic Elf: Only for Elven characters."]


def test_skillful_teaches_the_skills_chosen_and_takes_them_back():
    sheet = picking("species.human", "mutations.skillful")
    assert "To choose: Skillful: One more expertise" in [each.text for each in summary(sheet)]
    sheet = sheet.choose("mutations.skillful.further_skill", "hide").sheet
    assert sheet.choices()[0].label == "Skillful: Second basic skill"
    assert (sheet["skills.hide.total"], warnings(sheet)) == (1, [])
    gone = sheet.act({"do": "remove_row", "table": "mutations", "row": "skillful"}).sheet
    assert gone["skills.hide.total"] == 0


def test_a_random_odd_talents_character_can_roll_every_pool():
    sheet = random_character("odd-talents", 1)
    assert None not in [sheet[path] for path in sheet if path.endswith("pool")]
    assert 1 <= sheet["attributes.speed.dice"] <= 4


def test_the_command_prints_a_blank_or_a_seeded_character(cli):
    assert Sheet(json.loads(cli("new", "essence-energy").out))["might"] == 1
    first, again, other = (cli("new", "essence-energy", "--random", "--seed", n) for n in "112")
    assert first.out == again.out != other.out
    assert "Health multiplier" in first.err
    assert Sheet(json.loads(first.out)).name
    assert "Add --random" in cli("new", "odd-talents", "--seed", "1").err
