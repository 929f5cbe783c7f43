"""Importing a game, and moving characters to another version of it."""

import json
from base64 import b64encode

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.bridge import games, handle
from tests.game.making import HEAD

FIRST = """inputs = { luck = {}, rank = {} }
rules.total.formula = "luck + rank"
rulings.mood.choices = { calm.label = "Calm", grim.label = "Grim" }
tables.pets.inputs.age = {}
tables.gear.inputs = { weight = {}, price = {} }
"""
SECOND = """version = "2"
inputs.rank.max = 3
rules.total.formula = "rank + 10"
tables.gear.inputs.weight = {}
"""


def read(body):
    return games.read({"files": {"game.toml": b64encode((HEAD + body).encode()).decode()}})


def test_a_carried_game_says_that_it_is_imported_and_leaves_the_shipped_one_alone():
    fake = read(FIRST) | {"id": "odd-talents", "title": "Odd Talents"}
    view = games.start({"game": "odd-talents", "game_file": fake})["game"]
    assert (view["title"], view["key"] == "odd-talents") == ("Odd Talents (imported)", False)
    assert "luck" not in Sheet.new("odd-talents").values()


def test_a_sample_that_does_not_open_stops_the_import():
    with pytest.raises(PyrulesError, match=r"game\.toml:9: samples\.a\.values\.lukc"):
        read(FIRST + 'samples.a = { name = "A", values.lukc = 1 }')


def test_what_a_new_version_has_no_place_for_moves_to_the_notes():
    values = {"luck": 2, "rank": 5, "pets": {"rex": {"age": 3}}}
    values["gear"] = {"rope": {"weight": 4, "price": 7}}
    old = {"format": 1, "game": "trial", "game_file": read(FIRST), "values": values}
    old = Sheet(old | {"rulings": {"mood": "grim"}, "notes": "Mine"}).character
    new = Sheet(games.preview({"character": old, "game_file": read(SECOND)})["character"])
    assert (new["total"], new["gear.rope.weight"], new.character["game_version"]) == (10, 4, "2")
    mine, _, _, *set_aside = new.character["notes"].splitlines()
    assert mine == "Mine"
    assert sorted(set_aside) == [
        "- Luck: 2",
        "- Mood: Grim",
        "- Rank: 5",
        "- Rex Age: 3",
        "- Rex Name: Rex",
        "- Rope Price: 7",
    ]


def test_a_preview_lists_a_renamed_value_only_where_it_changes():
    values = {"luck": 2, "rank": 5, "gear": {"rope": {"weight": 4}}}
    old = {"format": 1, "game": "trial", "game_file": read(FIRST), "values": values}
    old = Sheet(old).character
    second = FIRST.replace("luck", "fate").replace("weight", "bulk").replace("total", "worth")
    second = second.replace("+ rank", "* rank")
    renames = '{ luck = "fate", total = "worth", "gear.*.weight" = "gear.*.bulk" }'
    game_file = read(f'version = "2"\nrenames = {renames}\n{second}')
    found = games.preview({"character": old, "game_file": game_file})["differences"]
    assert [(each["label"], each["before"], each["after"]) for each in found] == [
        ("Worth", "7", "10")
    ]


def held(body, **parts):
    """A character of version 1, which finds its game at the version that `body` has."""
    return {"format": 1, "game": "trial", "game_version": "1", "game_file": read(body), **parts}


def test_a_character_opens_under_a_newer_game_with_what_has_no_place_in_its_notes():
    rule = {"label": "Lucky", "overlay": {"rules": {"total": {"formula": "luck * 2"}}}}
    old = held(
        SECOND,
        values={"luck": 2, "rank": 1, "pets": {"rex": {"age": 3}}, "gear": {"rope": {"price": 7}}},
        order={"pets": ["rex"]},
        rulings={"mood": "grim"},
        overrides={"pets.rex.age": {"value": 9}, "total": {"value": 5}},
        modifiers={"m": {"label": "Charm", "to": "luck", "add": 1}},
        campaign={"id": "c", "name": "Ours", "house_rules": {"r": rule}},
    )
    new = Sheet(old)
    assert (new["rank"], new["total"], new.character["game_version"]) == (1, 5, "2")
    assert sorted(new.character["notes"].splitlines()[1:]) == [
        "- Charm, on Luck: add 1",
        "- Gear, Rope, Price: 7",
        "- House rule “Lucky”: Total, Formula: luck * 2",
        "- Luck: 2",
        "- Mood: grim",
        "- Pets, Rex, Age overridden to 9",
        "- Pets, Rex, Age: 3",
    ]
    assert Sheet(new.character).character == new.character


def test_a_renamed_input_keeps_its_value_by_either_route():
    third = 'version = "3"\nrenames.luck = "fortune"\ninputs.fortune = {}\n'
    old = held(FIRST, values={"luck": 2})
    previewed = games.preview({"character": old, "game_file": read(third)})["character"]
    for sheet in (Sheet(previewed), Sheet(old | {"game_file": read(third)})):
        assert (sheet["fortune"], sheet.character.get("notes", "")) == (2, "")


def test_in_a_file_of_the_current_version_an_unknown_name_is_a_typo():
    with pytest.raises(PyrulesError, match="Did you mean “luck”"):
        Sheet(held(FIRST, values={"lukc": 2}))


def test_a_row_whose_entry_is_gone_stays_as_it_was():
    table = "tables.gear.inputs.weight = {}\n"
    first = table + 'tables.gear.catalog.rope = { name = "Hemp rope", weight = 4 }'
    old = held(first, values={"gear": {"mine": {"entry": "rope"}}})
    new = games.preview({"character": old, "game_file": read('version = "2"\n' + table)})
    sheet = Sheet(new["character"])
    assert (sheet["gear.mine.name"], sheet["gear.mine.weight"]) == ("Hemp rope", 4)


def test_an_update_reaches_characters_campaigns_and_creatures_as_one_change():
    old = held(FIRST, values={"rank": 2})
    campaign = {"format": 2, "kind": "campaign", "id": "c", "name": "Ours", "game": "trial"}
    party = {"members": {"wolf": {"source": "creature", "character": old}}}
    documents = {
        "character/a": old,
        "campaign/c": campaign | {"game_file": read(FIRST), "rulings": {"mood": "grim"}},
        "party/p": party,
    }
    changed = games.update({"documents": documents, "game_file": read(SECOND), "seed": "1"})
    new = changed["documents"]
    holders = [new["game/trial"], new["character/a"], new["campaign/c"]]
    holders.append(new["party/p"]["members"]["wolf"]["character"])
    assert [each["game_file"]["version"] for each in holders] == ["2"] * 4
    assert "Mood" in changed["notes"][0]["text"]


def test_a_game_crosses_to_the_worker_once():
    def load(game):
        character = held(FIRST) | {"game_file": {"sha256": "first"}}
        message = {"op": "sheet.load", "request": {"character": character}}
        return json.loads(handle(json.dumps(message | {"games": {"first": game}})))

    assert load(None)["problems"][0]["code"] == "game_not_sent"
    for reply in (load(read(FIRST)), load(None)):
        assert reply["ok"]["character"]["game_file"] == {"sha256": "first"}
