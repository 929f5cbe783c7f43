import pytest

from pyrules import encounter
from pyrules.encounter.roster import Roster
from pyrules.errors import PyrulesError
from pyrules.live.aiming import checked_aim, own_follow_ups
from pyrules.sheet.rolls.play import on_offer
from tests.live.raiders import RAIDER

WRESTLE = {"do": "move", "path": "wrestle", "at": ["troll"]}


@pytest.fixture
def after_a_bout():
    """Both sides of it have a follow-up on offer."""
    party = encounter.new_party()
    for id in "ann", "troll":
        character = RAIDER | {"name": id, "sheets": {"crew": {}}}
        party = encounter.act(party, {"do": "seat", "id": id, "character": character}).party
    return Roster(encounter.act(party, {"do": "aim", "id": "ann", "action": WRESTLE}).party, {}, "")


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


@pytest.mark.parametrize(
    "dice", [{"against": "1"}, {"entered_against": "1"}, {"entered": {"against": "1"}}]
)
def test_a_player_cannot_give_the_targets_dice(after_a_bout, dice):
    with pytest.raises(PyrulesError, match="not yours to give"):
        checked_aim(after_a_bout, "ann", WRESTLE | dice)
