import pytest

from pyrules import encounter
from pyrules.errors import PyrulesError
from pyrules.live.requests import perform
from pyrules.sheet.sheet import Sheet
from tests.live.raiders import RAIDER

HIT = {"do": "move", "path": "take_hit", "answers": {"damage": "3"}}
BLESS = {"label": "Bless", "to": "armor", "add": 1, "rounds": 2}


def request(*journal):
    return {"label": "A change", "journal": list(journal)}


def seated(character):
    action = {"do": "seat", "id": "ann", "character": character}
    return encounter.act(encounter.new_party(), action).party


def test_a_hit_on_a_copy_that_is_behind_adds_to_the_owners_own():
    result = encounter.act(seated(RAIDER), {"do": "together", "ids": ["ann"], "action": HIT})
    own = Sheet(RAIDER).act({"do": "adjust", "path": "health", "by": -4}).sheet
    assert perform(own, request(*result.journals["ann"])).sheet["health"] == 100 - 4 - 3


def test_a_fights_journals_leave_the_owners_sheet_as_the_copy_is():
    own = Sheet(RAIDER)
    party = seated(own.character)
    bless = {"do": "together", "ids": ["ann"], "action": {"do": "modifier", "modifier": BLESS}}
    armor = []
    for action in [{"do": "start_fight"}, bless, *[{"do": "next_turn"}] * 3, {"do": "end_fight"}]:
        result = encounter.act(party, action)
        party = result.party
        own = perform(own, request(*result.journals.get("ann", []))).sheet
        assert own.character == party["members"]["ann"]["character"]
        armor.append(own["armor"])
    assert armor == [10, 11, 11, 10, 10, 10]


def test_a_change_is_refused_once_its_value_has_moved_on():
    own = Sheet(RAIDER | {"values": {"health": 5}})
    stale = {"changes": [{"at": ["values", "health"], "before": 7, "after": 9}]}
    with pytest.raises(PyrulesError, match="changed since"):
        perform(own, request(stale))
    assert perform(own, request(stale | {"routine": True})) == (own, None)


@pytest.mark.parametrize(
    "line",
    [
        {"action": {"do": "set", "path": "notes", "value": ""}},
        {"action": {"do": "replace", "label": "", "character": RAIDER}},
        {"changes": [{"at": ["notes"], "after": "x"}]},
    ],
)
def test_no_request_reaches_a_players_notes(line):
    with pytest.raises(PyrulesError, match="Only the sheet’s owner"):
        perform(Sheet(RAIDER), request(line))


def test_a_move_at_a_player_adds_to_what_their_sheet_has_taken_since():
    party = encounter.act(seated(RAIDER), {"do": "seat", "id": "bob", "character": RAIDER}).party
    smite = {"do": "move", "path": "smite", "at": ["bob"]}
    journals = encounter.act(party, {"do": "aim", "id": "ann", "action": smite}).journals
    own = Sheet(RAIDER | {"values": {"health": 50, "gold": 9}})
    assert perform(own, request(*journals["bob"])).sheet["health"] == 50 - 3
    assert perform(own, request(*journals["ann"])).sheet["gold"] == 9 - 1


def test_a_move_at_a_target_adds_to_what_the_crew_has_taken_since():
    def with_heat(heat, count):
        crew = {"id": "eels", "lineage": {"gm": count}, "values": {"heat": heat}}
        return RAIDER | {"sheets": {"crew": crew}}

    seat = {"do": "seat", "id": "bob", "character": RAIDER}
    party = encounter.act(seated(with_heat(1, 1)), seat).party
    wrestle = {"do": "move", "path": "wrestle", "at": ["bob"]}
    journals = encounter.act(party, {"do": "aim", "id": "ann", "action": wrestle}).journals
    done = perform(Sheet(with_heat(5, 2)), request(*journals["ann"]))
    assert done.sheet.other("crew")["heat"] == 5 + 1
