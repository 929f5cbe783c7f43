import json

from pyrules import encounter
from pyrules.live.sharing import shared_character, shared_rolls, shared_scene
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import report_action
from tests.live.raiders import RAIDER

CAMPAIGN = {"format": 3, "kind": "campaign", "game": "raiders", "id": "fen", "name": "The Fen"}
TROLL = RAIDER | {"name": "Troll", "notes": "Fears fire", "values": {"might": 7341}}
PARTY = encounter.new_party() | {
    "members": {"troll": {"source": "creature", "character": TROLL, "initiative": 7341}},
    "order": ["troll"],
}


def told(party):
    sheet = Sheet(TROLL)
    step = report_action(sheet, sheet.act({"do": "roll", "path": "strike", "seed": "a"}))
    step["outcome"] = {"id": "hit", "label": "A hit", "success": True}
    rolls = {"one": {"name": "Troll", "time": 1, "member": "troll", "step": step}}
    return json.dumps([shared_scene(party, {}, CAMPAIGN), shared_rolls(rolls, party)])


def test_a_players_notes_and_last_roll_stay_on_their_device():
    rolled = RAIDER | {"notes": "I am the traitor", "last_roll": {"seed": "a"}}
    assert shared_character(rolled) == RAIDER


def test_players_learn_a_creatures_name_and_outcomes_and_none_of_its_numbers():
    said = told(PARTY)
    assert "Troll" in said
    assert "A hit" in said
    assert not any(secret in said for secret in ("734", "735", "736", "total", "odds", "fire"))


def test_a_revealed_creature_shows_its_numbers_but_not_the_gms_notes():
    revealed = encounter.act(PARTY, {"do": "reveal", "id": "troll"}).party
    assert '"might": 7341' in told(revealed)
    assert "fire" not in told(revealed)
    assert encounter.act(revealed, {"do": "hide", "id": "troll"}).party == PARTY
