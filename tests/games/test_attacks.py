"""Essence & Energy's combat, one sheet against another."""

import pytest

from pyrules import PyrulesError, encounter, sample
from pyrules.view.action_report import report_action
from pyrules.view.game import game_view
from pyrules.view.story import story_text

MARA, TAMSIN = sample("essence-energy", "mara"), sample("essence-energy", "tamsin")


def attack(sheet, path, target, roll, against, damage=""):
    dice = sheet[path.rpartition(".")[0] + ".damage_roll"] if damage else ""
    entered = {"roll": roll, "against": against, f"1 {dice}": damage}
    action = {"do": "move", "path": path, "at": ["it"], "entered": entered}
    return sheet.act(action, {"it": target})


def story(sheet, result):
    return story_text(report_action(sheet, result)["targets"][0]["story"])


def test_the_attacker_wins_a_tie_and_pays_the_actions():
    result = attack(MARA, "weapons.sword.strike", TAMSIN, "5", "3 3", "4")
    assert (result.outcome, result.target["health"], result.sheet["actions_left"]) == ("hit", 9, 1)


def test_a_critical_defense_stops_a_critical_strike():
    result = attack(MARA.what_if(fighting=10), "weapons.sword.strike", TAMSIN, "10", "5 6")
    assert story(MARA, result) == (
        "Sword 18 against Tamsin Reed’s Defense 16 (Critical defense): Miss. No damage"
    )
    assert result.target["health"] == 14


def test_a_critical_is_named_and_does_the_usual_damage():
    result = attack(MARA, "weapons.sword.counter", MARA, "10", "1", "6")
    assert story(MARA, result) == (
        "Sword 16 against Defense 5: Critical. 7 damage, less 3 reduction. Mara Thorne 16/20"
    )
    assert result.sheet["actions_left"] == 2


def test_each_number_of_the_story_explains_itself():
    result = attack(MARA, "weapons.sword.strike", MARA, "8", "7", "6")
    pieces = report_action(MARA, result)["targets"][0]["story"]
    assert [(piece["text"], piece["why"][0]) for piece in pieces if "why" in piece] == [
        ("14", "Mara Thorne: Sword Attack 1d10+6"),
        ("11", "Mara Thorne: Defense 1d12+4"),
        ("7", "Mara Thorne: Sword Damage 1d8+1"),
        ("3", "Mara Thorne: Damage reduction 3"),
        ("16/20", "Mara Thorne: Health 16/20"),
    ]
    rolled = [piece["why"][-1] for piece in pieces if "why" in piece][:3]
    assert [line.rpartition(" = ")[2] for line in rolled] == ["14", "11", "7"]
    assert all(line.startswith("Rolled") for line in rolled)


def test_weapons_are_compared_with_every_result(ask):
    action = {"do": "move", "path": "weapons.sword.strike", "at": ["t"]}
    others = {"t": TAMSIN.character}
    sword, kick = ask("targets.compare", character=MARA.character, others=others, action=action)
    assert (sword["name"], sword["success"]["exact"], kick["name"]) == ("Sword", "89/180", "Kick")
    [health] = sword["afterwards"]
    assert [(each["label"], each["exact"]) for each in health["values"]] == [
        ("14", "91/180"),
        *((str(left), "89/1440") for left in range(12, 4, -1)),
    ]


def test_a_foe_is_asked_only_for_what_bears_on_attacks_at_it(ask):
    fields = ask("targets.foe", character=MARA.character)["fields"]
    assert list(fields) == [
        "health_max", "vitality", "defense", "damage_reduction", "guts", "pain_tolerance"
    ]  # fmt: skip
    block = {"name": "Rat", "totals": {"health_max": "5"}, "rows": []}
    jotted = MARA.act(ask("targets.jot", character=MARA.character, block=block)).sheet
    assert ask("targets.standings", character=jotted.character) == {"rat": "Health 5/5"}


@pytest.mark.parametrize(
    ("weapon", "lost"),
    [
        ({"type": "bow"}, 1),
        ({"type": "crossbow"}, 4),
        ({"type": "long_arm"}, 4),
        ({"type": "short_arm"}, 4),
        ({"type": "energetic", "energy": "fire"}, 4),
        ({"type": "energetic", "energy": "fire", "physical": True}, 1),
    ],
)
def test_crossbows_guns_and_magic_that_is_not_physical_ignore_reduction(weapon, lost):
    armed = TAMSIN.what_if({"weapons": {"knife": weapon}})
    assert attack(armed, "weapons.knife.strike", MARA, "9", "1", "4").target["health"] == 20 - lost


def test_a_grapple_is_opposed_by_the_targets_own_guts_check():
    result = attack(MARA, "grab", TAMSIN, "3", "5")
    assert (result.against.total, result.outcome) == (7, "tie")
    assert game_view(MARA.game)["moves"]["grab"]["asks_with_target"] == []


def test_healing_a_friend_stops_at_their_maximum_and_needs_a_friend():
    assert MARA.move("heal_another", at=TAMSIN.what_if(health=12), amount=5).target["health"] == 14
    with pytest.raises(PyrulesError, match="needs a target"):
        MARA.move("heal_another", amount=5)


def test_on_the_gms_screen_both_sheets_change_in_one_action_or_neither():
    library = {"m": MARA.character, "t": TAMSIN.character}
    party = encounter.act(encounter.new_party(), {"do": "add", "ids": ["m", "t"]}, library).party
    entered = {"roll": "9", "against": "1 1", "1 1d8+1": "8"}
    strike = {"do": "move", "path": "weapons.sword.strike", "entered": entered}
    done = encounter.act(party, {"do": "aim", "id": "m", "action": strike | {"at": ["t"]}}, library)
    assert done.library["t"]["values"]["health"] == 5
    assert done.library["m"]["values"]["actions_left"] == 1
    with pytest.raises(PyrulesError, match="no longer on this screen"):
        encounter.act(party, {"do": "aim", "id": "m", "action": strike | {"at": ["x"]}}, library)
