import json

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.campaign.actions import revised
from pyrules.campaign.membership import checked, founded, joined, under_game
from pyrules.encounter.creature import blank_like, with_block
from pyrules.encounter.saved_creatures import forget_creature, save_creature, saved_block
from pyrules.files import merge
from pyrules.files.links import campaign_link
from tests.game.making import sheet

BITE = {"table": "weapons", "name": "Bite", "totals": {"attack": "1d10+4"}}
WOLF = {"name": "Wolf", "totals": {"health_max": "9", "defense": "2d6+1"}, "rows": [BITE]}


@pytest.fixture
def campaign(mara):
    return checked(founded(Sheet(mara), "ours", "Our table"))


def test_a_saved_creature_comes_back_as_printed(campaign, mara):
    saved, label = save_creature(campaign, WOLF)
    assert label == "Saved Wolf to Our table"
    wolf = with_block(blank_like(mara), saved_block(saved, "wolf"))
    totals = [str(wolf[path]) for path in ("health", "defense", "weapons.bite.attack")]
    assert (wolf.name, totals) == ("Wolf", ["9", "2d6+1", "1d10+4"])


def test_one_name_is_one_creature_until_it_is_forgotten(campaign):
    for name, health in (("Волк", "9"), ("Вепрь", "20"), ("волк", "12")):
        block = {"name": name, "totals": {"health_max": health}, "rows": []}
        campaign, _ = save_creature(campaign, block)
    wolf, boar = campaign["gm_only"]["creatures"]
    assert [saved_block(campaign, id)["totals"]["health_max"] for id in (wolf, boar)] == [
        "12",
        "20",
    ]
    with pytest.raises(PyrulesError, match="no longer saved"):
        saved_block(forget_creature(campaign, wolf)[0], wolf)


def test_players_never_get_them_and_cannot_erase_them(campaign, mara):
    saved, _ = save_creature(campaign, WOLF)
    assert campaign_link(saved, "https://example.org/") == campaign_link(
        campaign, "https://example.org/"
    )
    assert "Wolf" not in json.dumps(joined(mara, saved))
    assert revised(saved, {"do": "accept", "campaign": campaign})[0] == saved


def test_a_saved_creature_follows_an_update_of_its_game():
    before = sheet("inputs = { grit = {}, luck = {} }\nencounter.creature = ['grit', 'luck']")
    after = sheet(
        'version = "2"\nrenames.grit = "nerve"\ninputs.nerve = {}\nencounter.creature = ["nerve"]'
    )
    rat = {"name": "Rat", "totals": {"grit": "7", "luck": "2"}, "rows": []}
    campaign, _ = save_creature(checked(founded(before, "ours", "Ours")), rat)
    updated, _ = under_game(campaign, after.character["game_file"])
    assert saved_block(updated, "rat")["totals"] == {"nerve": "7"}


def test_creatures_that_were_saved_on_two_devices_are_all_kept(campaign):
    mine, theirs = (save_creature(campaign, WOLF | {"name": name})[0] for name in ("Wolf", "Hound"))
    merged = merge(campaign, mine, theirs)
    assert (sorted(merged.data["gm_only"]["creatures"]), merged.conflicts) == (
        ["hound", "wolf"],
        [],
    )


def test_adding_and_saving_a_creature_is_one_change(ask, campaign, mara):
    action = {"do": "add_creatures", "like": mara, "block": WOLF}
    request = {"id": "friday", "seed": "1", "action": action, "save_to": "ours"}
    changed = ask("party.act", documents={"campaign/ours": campaign}, **request)["documents"]
    assert len(changed["party/friday"]["members"]) == 1
    assert list(changed["campaign/ours"]["gm_only"]["creatures"]) == ["wolf"]
