"""All that release 0.2.0 wrote opens whole, with the values that it computed."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import pyrules
from pyrules import Sheet
from pyrules.files import read_character, read_contents
from pyrules.paths import parse_path
from pyrules.sheet.bonus import TRAY, waiting_bonus
from pyrules.sheet.changes import flatten
from pyrules.sheet.meters import meters

KEPT = Path(__file__).parent / "fixtures" / "format-2"
# A later release may restate these as it opens a document.
RESTATED = ("format", "game_version", "game_file")
# Where 0.2.0 was wrong, by character: a meter above its maximum, or a bonus cut off by the
# bounds of an input.
WITS = {
    "wits": 6,
    "wits_check": "1d20+6",
    "spell_attack": "1d20+11",
    "spells.warm_hands.effect": "1d8+6",
}
CORRECTED = {
    "barges-played": {"boats.raft.hull": 16},
    "roll-under-played": {"guard": 5},
    "classes-mid-roll": WITS,
    "classes-played": WITS,
    "moves-played": {"bold": 8, "bold_roll": "2d6+1d4+8", "kind": 4, "kind_roll": "{2d6,2d6}kl1+4"},
}


def names(pattern):
    found = sorted(path.stem for path in KEPT.glob(pattern))
    assert found, pattern
    return found


def text(name):
    return (KEPT / name).read_text("utf-8")


def data(name):
    return json.loads(text(name))


def values_of(name):
    return data(f"values/{name}.json") | CORRECTED.get(name, {})


def written(value):
    """As it is recorded: fractions and dice are text."""
    if isinstance(value, Fraction) and value.denominator == 1:
        return int(value)
    return value if value is None or isinstance(value, int | str) else str(value)


def assert_values(sheet, recorded):
    """A game may gain values, but may neither lose nor change one."""
    if waiting_bonus(sheet.character):  # It is a modifier now, so values show it.
        sheet = sheet.act({"do": "bonus", "to": 0}).sheet
    assert {path: written(sheet[path]) for path in recorded} == recorded


def assert_whole(opened, stored, but=()):
    kept = {key: value for key, value in stored.items() if key not in (*RESTATED, *but)}
    if "bonus" in kept:
        assert opened["modifiers"][TRAY]["add"] == kept.pop("bonus")
        kept["modifiers"] = kept.get("modifiers", {}) | {TRAY: opened["modifiers"][TRAY]}
    if "values" in kept:
        assert_same_entries(Sheet(opened), dict(flatten(kept.pop("values"))))
    assert {key: opened.get(key) for key in kept} == kept
    assert "game_file" in opened or "game_file" not in stored


def assert_same_entries(sheet, stored):
    """Only a meter may be stored otherwise: one that was full has no number, and the reverse."""
    now, evaluation = dict(flatten(sheet.character["values"])), sheet.evaluation
    for path, field in meters(evaluation.checked):
        if stored.get(path) is None:
            stored.pop(path, None)
            now.pop(path, None)  # What it shows is compared with the recorded values.
        elif now.get(path) is None:
            most = evaluation.maximum(field, parse_path(path).local)
            assert Fraction(stored.pop(path)) >= most, path
            now.pop(path, None)
    assert now == stored


def only_record(source, kind):
    contents = read_contents(source)
    [record] = contents.records
    assert (contents.problems, record["kind"]) == ([], kind)
    return record["data"]


def member_of(campaign):
    """A blank character who plays by a campaign."""
    header = {key: campaign[key] for key in ("game", *RESTATED) if key in campaign}
    carried = {key: campaign[key] for key in ("id", "name", "rulings", "house_rules")}
    return Sheet(header | {"campaign": carried, "rulings": campaign["rulings"]})


def sheets_in(contents):
    """The characters of a backup, and those that its GM's screens hold, by their place."""
    found = {f"character/{each['id']}": each for each in contents.characters + contents.bin}
    for party in (each for each in contents.records if each["kind"] == "party"):
        for id, member in party["data"]["members"].items():
            if "character" in member:
                found[f"party/{party['id']}/{id}"] = member["character"]
    return {place: Sheet(character) for place, character in found.items()}


@pytest.mark.parametrize("name", names("characters/*.json"))
def test_a_character_opens_whole_with_the_same_values(name):
    sheet = pyrules.open_sheet(KEPT / f"characters/{name}.json")
    assert_whole(sheet.character, data(f"characters/{name}.json"))
    assert_values(sheet, values_of(name))


@pytest.mark.parametrize("name", data("values/follow-ups.json"))
def test_a_last_roll_is_followed_up_with_the_same_odds_and_result(name):
    sheet = pyrules.open_sheet(KEPT / f"characters/{name}.json")
    offers, recorded = sheet.follow_ups(), data("values/follow-ups.json")[name]
    assert offers.keys() == recorded.keys()
    for id, offer in recorded.items():
        assert {each: written(chance) for each, chance in offers[id].items()} == offer["chances"]
        result = sheet.follow(id)
        assert (result.roll.total, result.outcome) == (offer["total"], offer["outcome"])
        assert_values(result.sheet, values_of(name) | offer["changed"])


@pytest.mark.parametrize("link", names("links/character-*") + names("links/template-*"))
def test_a_link_opens_whole_with_the_same_values(link):
    kind, _, name = link.partition("-")
    sheet = Sheet(read_character(text(f"links/{link}.txt")))
    left_out = ("portrait", "last_roll", *(("id", "lineage") if kind == "template" else ()))
    assert_whole(sheet.character, data(f"characters/{name}.json"), but=left_out)
    assert not sheet.character.keys() & left_out
    assert_values(sheet, values_of(name))


@pytest.mark.parametrize("name", names("campaigns/*.json"))
def test_a_campaign_opens_whole_and_gives_the_same_values(name):
    campaign = only_record(KEPT / f"campaigns/{name}.json", "campaign")
    assert_whole(campaign, data(f"campaigns/{name}.json"), but=("lineage", "saved"))
    assert_values(member_of(campaign), data(f"values/campaign-{name}.json"))


@pytest.mark.parametrize("link", names("links/campaign-*"))
def test_a_campaigns_link_opens_whole_and_gives_the_same_values(link):
    campaign = only_record(text(f"links/{link}.txt"), "campaign")
    assert_whole(campaign, data(f"campaigns/{link.removeprefix('campaign-')}.json"))
    assert_values(member_of(campaign), data(f"values/{link}.json"))


@pytest.mark.parametrize("folder", names("games/*"))
def test_a_games_files_load_and_its_samples_have_the_same_values(folder):
    game = pyrules.load_game(KEPT / "games" / folder)
    for id in data("values/samples.json")[folder]:
        assert_values(pyrules.sample(game, id), data(f"values/{folder}-{id}.json"))


def test_a_games_link_opens_and_its_presets_are_added_by_name():
    imported = only_record(text("links/game-barges.txt"), "game")
    sheet = Sheet({"format": 2, "game": "barges", "game_file": imported["game_file"]})
    sheet = sheet.act({"do": "add_row", "table": "boats", "name": "Skiff"}).sheet
    assert_values(sheet, {"draught": "1/2", "boats.skiff.oars": "2d4", "boats.skiff.hull": 6})


def test_a_backup_opens_whole_with_the_same_values():
    contents = read_contents(KEPT / "backup.json")
    assert contents.problems == []
    assert [each["id"] for each in contents.bin] == ["brannoch"]
    sheets, recorded = sheets_in(contents), data("values/backup.json")
    assert sheets.keys() == recorded.keys()
    for place, sheet in sheets.items():
        assert_values(sheet, recorded[place])

    opened = {f"{each['kind']}/{each['id']}": each["data"] for each in contents.records}
    opened |= {place: sheet.character for place, sheet in sheets.items()}
    for stored in data("backup.json")["documents"]:
        assert_whole(opened[f"{stored['kind']}/{stored['id']}"], stored["data"])


def test_the_draft_that_worked_still_makes_a_game(tmp_path):
    drafts = [
        each for each in read_contents(KEPT / "backup.json").records if each["kind"] == "draft"
    ]
    [files] = (each["data"]["files"] for each in drafts if each["name"] != "Tiny")
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    assert Sheet.new(tmp_path, nerve=3)["nerve"] == 3
