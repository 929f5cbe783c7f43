import pytest

from pyrules import encounter
from pyrules.encounter.roster import Roster
from pyrules.errors import PyrulesError
from pyrules.live.aiming import checked_aim, own_follow_ups
from pyrules.live.real_dice import asked_dice
from pyrules.sheet.rolls.play import on_offer
from tests.live.raiders import RAIDER

WRESTLE = {"do": "move", "path": "wrestle", "at": ["troll"]}
STAB = {"do": "move", "path": "stab", "at": ["troll"]}


def facing_a_troll(might=2, **member):
    """Its armor is 8 + might."""
    ann, troll = (RAIDER | {"name": id, "sheets": {"crew": {}}} for id in ("ann", "troll"))
    troll["values"] = {"might": might}
    members = {
        "ann": {"source": "link", "character": ann},
        "troll": {"source": "creature", "character": troll, **member},
    }
    return Roster(encounter.new_party() | {"members": members, "order": [*members]}, {}, "")


def after(roster, action):
    return Roster(encounter.act(roster.party, checked_aim(roster, "ann", action)).party, {}, "")


@pytest.fixture
def after_a_bout():
    """Both sides of it have a follow-up on offer."""
    return after(facing_a_troll(), WRESTLE)


def test_a_player_is_offered_their_own_follow_ups_without_odds(after_a_bout):
    assert [
        (offer["label"], offer["chances"]) for offer in own_follow_ups(after_a_bout, "ann")
    ] == [("Heave", [])]


def test_only_the_gm_takes_a_targets_follow_up(after_a_bout):
    ann, troll = after_a_bout.sheet("ann"), after_a_bout.sheet("troll")
    offers = on_offer(ann.evaluation, {"troll": troll.evaluation})
    [theirs] = [id for id, offer in offers.items() if offer.label == "troll: Bribe"]
    with pytest.raises(PyrulesError, match="no longer on offer"):
        checked_aim(after_a_bout, "ann", {"do": "follow", "id": theirs})


@pytest.mark.parametrize("dice", [{"against": "1"}, {"entered_against": "1"}])
def test_a_player_cannot_give_the_targets_dice(after_a_bout, dice):
    with pytest.raises(PyrulesError, match="not yours to give"):
        checked_aim(after_a_bout, "ann", WRESTLE | dice)


def test_real_dice_never_stand_for_the_targets():
    aim = checked_aim(facing_a_troll(), "ann", WRESTLE | {"entered": {"roll": "7", "against": "1"}})
    assert aim["action"]["entered"] == {"roll": "7"}


def offers_after_a_miss(might, **member):
    roster = after(facing_a_troll(might, **member), STAB | {"entered": {"roll": "8"}})
    return own_follow_ups(roster, "ann")


def test_what_is_offered_is_the_same_whatever_a_hidden_targets_numbers():
    near, far = offers_after_a_miss(might=1), offers_after_a_miss(might=9)
    assert near == far
    assert [(offer["id"], offer.get("hint")) for offer in near] == [("again", None)]


def test_a_withheld_follow_up_cannot_be_guessed_at():
    roster = after(facing_a_troll(might=1), STAB | {"entered": {"roll": "8"}})
    with pytest.raises(PyrulesError, match="no longer on offer"):
        checked_aim(roster, "ann", {"do": "follow", "id": "nudge"})


def test_at_a_revealed_target_every_follow_up_is_offered_with_its_odds():
    again, *others = offers_after_a_miss(might=1, revealed=True)
    assert [offer["id"] for offer in others] == ["nudge", "topple"]
    assert again["hint"] == "Beat 9"
    assert [chance["exact"] for chance in again["chances"]] == ["1/20", "11/20", "2/5"]


def dice_for_a_stab(**entered):
    return asked_dice(facing_a_troll().sheet("ann").evaluation, STAB | {"entered": entered}, {})


def test_a_player_is_asked_for_the_dice_of_every_outcome():
    assert [(box["label"], box["dice"]) for box in dice_for_a_stab()["dice"]] == [
        ("", "1d20"),
        ("Damage (if Critical)", "2d8"),
        ("Damage (if Hit)", "1d8"),
    ]


def test_a_face_that_a_die_lacks_is_caught_before_it_is_sent():
    assert "problem" not in dice_for_a_stab(**{"1 1d8": "8"})
    assert "9" in dice_for_a_stab(**{"1 1d8": "9"})["problem"]


@pytest.mark.parametrize(("face", "health"), [("20", 100 - 15), ("10", 100 - 5), ("9", 100)])
def test_the_real_dice_of_the_outcome_that_came_up_count(face, health):
    entered = {"roll": face, "1 1d8": "3", "1 2d8": "7 8"}
    assert after(facing_a_troll(), STAB | {"entered": entered}).sheet("troll")["health"] == health


def test_a_follow_up_takes_real_dice_and_the_damage_that_was_given_beforehand():
    missed = after(facing_a_troll(), STAB | {"entered": {"roll": "2", "1 1d8": "6"}})
    [box] = own_follow_ups(missed, "ann")[0]["dice"]
    hit = after(missed, {"do": "follow", "id": "again", "entered": {box["key"]: "15"}})
    assert hit.sheet("troll")["health"] == 100 - 8


def health_after_a_swarm(typed, might, **member):
    """Ann's own might is 2, so at a hidden troll her phone asks for 2d6."""
    action = {"do": "move", "path": "swarm", "at": ["troll"], "entered": {"roll": typed}}
    return after(facing_a_troll(might, **member), action).sheet("troll")["health"]


@pytest.mark.parametrize("typed", ["3 4", "7"])
def test_dice_that_a_hidden_target_changes_are_refused_without_its_numbers(typed):
    with pytest.raises(PyrulesError, match=r"^A hidden target changes which dice\D*$"):
        health_after_a_swarm(typed, might=5)
    assert health_after_a_swarm(typed, might=2) == 100 - 7 - 10


def test_a_revealed_target_takes_the_dice_that_it_calls_for():
    assert health_after_a_swarm("1 2 3", might=3, revealed=True) == 100 - 6 - 11
