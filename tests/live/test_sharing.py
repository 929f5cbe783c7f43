import json
import re

import pytest

from pyrules import encounter
from pyrules.encounter.roster import Roster
from pyrules.live.aiming import own_follow_ups
from pyrules.live.sharing import shared_character, shared_rolls, shared_scene, shared_step
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import report_action
from tests.live.raiders import GAME, RAIDER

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


def hurt(damage):
    return {"on": "target", "move": "take_hit", "values": {"damage": damage}}


def attack_on_troll(attack, *follow_ups, revealed=False):
    """What the attacker's player is told of it: the step, and the follow-ups on offer."""
    moves = {
        "attack": {"roll": "1d6", "steps": [hurt("1")]} | attack,
        "feint": {"roll": "1d6 + target.might"},
        "take_hit": GAME["moves"]["take_hit"] | {"roll": "1d4 + might"},
    }
    rules = {"game_file": GAME | {"moves": GAME["moves"] | moves}}
    troll = {"source": "creature", "character": TROLL | rules}
    party = PARTY | {"members": {"troll": troll | ({"revealed": True} if revealed else {})}}
    party = encounter.act(party, {"do": "seat", "id": "ann", "character": RAIDER | rules}).party
    first = {"do": "move", "path": "attack", "at": ["troll"]}
    for action in first, *({"do": "follow", "id": id} for id in follow_ups):
        result = encounter.act(party, {"do": "aim", "id": "ann", "action": action}, seed="a")
        party, own = result.party, result.steps[0]
    step = shared_step(report_action(own.before, own.result), party)
    return step, own_follow_ups(Roster(party, {}, ""), "ann")


TROLLS_MIGHT = re.compile(r"7,?3[3-5]\d")


@pytest.mark.parametrize(
    "attack",
    [
        {"roll": "1d6 - target.might"},
        {"roll": "1d6 + edge", "prompts": {"edge": {"default_formula": "target.might"}}},
        {"steps": [hurt("rolled(1d6 + target.might)")]},
        {"steps": [{"let": "theirs", "to": "target.might"}, hurt("rolled(1d6 + theirs)")]},
        {"steps": [{"move": "feint"}]},
        {"follow_ups": {"turn": {"add": {"roll": "target.might"}}}},
        {"against": "target.strike"},
    ],
)
def test_dice_that_rest_on_a_creatures_number_show_only_once_it_is_revealed(attack):
    follow_ups = attack.get("follow_ups", ())
    assert not TROLLS_MIGHT.search(str(attack_on_troll(attack, *follow_ups)))
    assert TROLLS_MIGHT.search(str(attack_on_troll(attack, *follow_ups, revealed=True)))


def test_a_follow_ups_hint_tells_nothing_of_the_target():
    turn = {"add": {"roll": "1"}, "hint": "It has {target.might}"}
    _, [offer] = attack_on_troll({"follow_ups": {"turn": turn}})
    assert "hint" not in offer


def test_a_player_sees_their_own_damage_dice_and_none_of_a_hidden_targets():
    step, _ = attack_on_troll({"steps": [hurt("rolled(2d8)")]})
    assert step["roll"]["dice"] == "1d6"
    assert [each["roll"]["dice"] for each in step["more"]] == ["2d8"]
