"""A companion's own turn on the GM's screen, and a crew that several members share there."""

import random

import pytest

import pyrules
from pyrules import Sheet
from pyrules.bridge.party import act
from pyrules.encounter.party import character_of
from pyrules.live.changes import apply_changes
from pyrules.live.sharing import shared_scene, shared_step
from tests.encounter.screens import Screen
from tests.games.templates.playing import template

NIP = {"do": "move", "path": "take_damage", "answers": {"amount": 1}}


def kindler():
    game = template("classes")
    moth = Sheet.new(game.kinds["familiar"], name="Ash", shapes={"moth": {"entry": "moth"}})
    return pyrules.sample(game, "odile").referring_to(moth)


def screen_with(source):
    screen = Screen("")
    if source == "library":
        screen.library = {"odile": kindler().character}
        screen.do("add", ids=["odile"])
    else:
        screen.do("add", copies=[kindler().character])
    return screen, *screen.party["order"]


def sheet(screen, id):
    return Sheet(character_of(screen.party, id, screen.library))


@pytest.mark.parametrize("source", ["library", "link"])
def test_a_companion_has_its_own_turn_and_conditions(source):
    screen, odile, ash = screen_with(source)
    screen.do("initiative", id=ash, total="20")
    screen.do("initiative", id=odile, total="5")
    assert screen.do("start_fight") == "Round 1: Ash’s turn"

    helped = str(sheet(screen, odile)["wits_check"])
    screen.do("together", ids=[ash], action=NIP | {"answers": {"amount": 4}})
    assert (sheet(screen, ash)["down"], sheet(screen, odile)["down"]) == (True, False)
    assert str(sheet(screen, odile)["wits_check"]) != helped
    screen.do("next_turn")
    assert screen.do("next_turn") == "Round 2: Odile Wick’s turn"
    assert screen.result.remarks == ["Ash is out, and was skipped."]


def test_a_players_device_is_told_what_happened_to_the_companion():
    screen, odile, ash = screen_with("link")
    own = kindler()
    for action in (NIP, {"do": "roll", "path": "nip"}, NIP):
        screen.do("together", ids=[ash], action=action)
        for line in screen.result.journals.get(odile, ()):
            own = Sheet(apply_changes(own, line))
    assert own.other("familiar")["health"] == 2


def test_a_companion_leaves_with_its_holder_and_can_be_seated_again():
    screen, odile, ash = screen_with("link")
    screen.do("remove", ids=[ash])
    screen.do("next_turn")
    assert screen.party["order"] == [odile]
    assert [screen.do("add_companions", id=odile) for _ in range(2)] == ["Added Ash", ""]
    screen.do("next_turn")
    screen.do("remove", ids=[odile])
    assert (screen.party["order"], screen.party["round"]) == ([], 0)


def test_a_companion_that_is_gone_stops_nobody():
    screen, odile, ash = screen_with("library")
    screen.do("together", ids=[odile], action={"do": "refer", "kind": "familiar", "sheet": None})
    screen.do("roll_initiative")
    assert {screen.do("next_turn") and screen.party["turn"] for _ in range(4)} == {odile, ash}


@pytest.mark.parametrize("source", ["library", "link"])
def test_holder_and_companion_agree_after_any_play(source):
    screen, odile, ash = screen_with(source)
    chance, health = random.Random(24), 4
    for _ in range(40):
        match chance.randrange(3):
            case 0:
                screen.do("together", ids=chance.sample([odile, ash], 2), action=NIP)
                health = max(health - 1, 0)
            case 1:
                screen.do("together", ids=[odile], action={"do": "move", "path": "long_rest"})
                health = 4
            case 2:
                screen.do("next_turn")
        assert sheet(screen, ash)["health"] == health
        assert sheet(screen, odile).other("familiar")["health"] == health


def test_what_each_member_does_to_their_crew_counts():
    game, screen = template("crew"), Screen("")
    crew = Sheet(Sheet.new(game.kinds["crew"]).character | {"id": "gulls"})
    screen.library = dict.fromkeys("abc", Sheet.new(game).referring_to(crew).character)
    screen.do("add", ids=list("abc"))
    assert screen.party["order"] == list("abc")
    screen.do("together", ids=list("abc"), action={"do": "move", "path": "act", "entered": "1 1"})
    assert [sheet(screen, id).other("crew")["heat"] for id in "abc"] == [3, 3, 3]


@pytest.mark.parametrize(("source", "is_open"), [("link", True), ("library", False)])
def test_at_a_live_table_a_companion_is_as_open_as_its_holder(source, is_open):
    screen, odile, ash = screen_with(source)
    scene = shared_scene(screen.party, screen.library, {"id": "deep"})
    assert scene["order"][1] == {"id": ash, "name": "Ash", "holder": odile, "kind": "familiar"}
    target = {"id": ash, "name": "Ash", "story": [{"text": "Ash 3/4"}], "states": []}
    [note] = shared_step({"label": "Bite", "notes": [], "targets": [target]}, screen.party)["notes"]
    assert note["text"] == ("Ash 3/4" if is_open else "At Ash")


def test_a_new_familiar_is_asked_its_name_and_goes_by_its_kind_until_then():
    game = template("classes")
    assert game.spec["kinds"]["familiar"]["creation"]["who"]["tasks"] == [{"ask": ["name"]}]
    odile = pyrules.sample(game, "odile").referring_to(Sheet.new(game.kinds["familiar"]))
    screen = Screen("")
    screen.do("add", copies=[odile.character])
    action = {"do": "together", "ids": screen.party["order"][1:], "action": NIP}
    documents = {"party/friday": screen.party}
    changed = act({"id": "friday", "documents": documents, "action": action, "seed": "1"})
    assert [part["name"] for part in changed["parts"]] == ["Unnamed familiar"]
