import pytest

from pyrules import PyrulesError, Sheet
from pyrules.encounter.creature import blank_like, with_block

BITE = {"table": "weapons", "name": "Bite", "totals": {"attack": "1d10 + 4", "damage_roll": "d6"}}
TOTALS = {"health_max": " 9", "defense": "2D6+1", "damage_reduction": "+2", "initiative": "5"}
WOLF = {"name": "Wolf", "totals": TOTALS, "rows": [BITE]}


@pytest.fixture
def wolf(mara):
    return with_block(blank_like(mara), WOLF)


def test_a_creature_has_its_printed_totals_and_nothing_of_the_character_it_is_like(wolf):
    totals = ("defense", "initiative_roll", "weapons.bite.attack", "weapons.bite.damage_roll")
    assert [str(wolf[path]) for path in totals] == ["2d6+1", "1d10+5", "1d10+4", "1d6"]
    assert (wolf["health"], wolf["might"]) == (9, 1)
    assert "weapons.sword.name" not in wolf.values()


def test_the_moves_of_the_sheet_use_the_printed_totals(wolf):
    assert wolf.move("take_hit", damage=5).sheet["health"] == 6
    assert wolf.move("weapons.bite.strike").sheet["actions_left"] == 1


def test_modifiers_still_reach_a_printed_total(wolf):
    tired = wolf.what_if(fatigue=3)
    assert [str(tired[path]) for path in ("defense", "weapons.bite.attack")] == ["2d6", "1d10+3"]
    assert next(tired.explain("defense").lines()) == "Entered as 2d6+1"


def test_a_copy_is_unhurt_and_an_edit_heals_nothing(ask, wolf):
    hurt = wolf.move("take_hit", damage=5).sheet.character
    block = ask("party.block", character=hurt)["block"]
    block["totals"] |= {"health_max": "12", "defense": ""}
    copy = with_block(blank_like(hurt), block)
    assert (copy["health"], str(copy["weapons.bite.attack"])) == (12, "1d10+4")
    edited = with_block(Sheet(hurt), block | {"rows": []})
    assert (edited["health"], str(edited["defense"])) == (6, "1d10+1")
    assert "weapons.bite.name" not in edited.values()


@pytest.mark.parametrize("bonus", ["3", "+3", " + 3", "−1"])
def test_a_bonus_alone_is_not_taken_for_a_roll(mara, bonus):
    block = WOLF | {"rows": [BITE | {"totals": {"attack": bonus, "damage_roll": "3"}}]}
    with pytest.raises(PyrulesError, match=r"has no dice.*such as 1d10[+-]\d") as refused:
        with_block(blank_like(mara), block)
    assert [problem.path for problem in refused.value.problems] == ["rows.0.attack"]


def test_every_bad_total_is_named_at_once(mara):
    rows = [BITE | {"totals": {"attack": "sharp"}}]
    block = WOLF | {"totals": {"health_max": "lots"}, "rows": rows}
    with pytest.raises(PyrulesError) as refused:
        with_block(blank_like(mara), block)
    assert [problem.path for problem in refused.value.problems] == ["health_max", "rows.0.attack"]


def test_a_printed_pool_is_rolled_in_the_dice_of_the_table(ask):
    like = Sheet.new("odd-talents").what_if({"rulings.die": "d8", "rulings.reading": "sum"})
    form = ask("party.block", character=like.character, fresh=True)
    assert list(form["tables"]["talents"]["columns"]) == ["pool"]
    howl = {"table": "talents", "name": "Howl", "totals": {"pool": "3"}}
    block = {"name": "Wolf", "totals": {"talents.strike.pool": "5D"}, "rows": [howl]}
    wolf = with_block(blank_like(like.character), block)
    assert [str(wolf[f"talents.{id}.roll"]) for id in ("strike", "howl")] == [
        "5d8",
        "3d8",
    ]


def test_printed_health_actions_pain_tolerance_and_cost_are_as_printed_and_full(ask, mara):
    form = ask("party.block", character=mara, fresh=True)
    assert form["fields"]["defense"]["usual_dice"] == "1d10"
    assert "cost" in form["tables"]["weapons"]["columns"]
    totals = {"health_max": "10", "actions_max": "4", "pain_tolerance": "3"}
    rows = [BITE | {"totals": {"cost": "1"}}]
    ogre = with_block(blank_like(mara), {"name": "Ogre", "totals": totals, "rows": rows})
    assert [ogre[path] for path in ("health", "actions_left", "pain_tolerance")] == [10, 4, 3]
    assert ogre.move("weapons.bite.strike").sheet["actions_left"] == 3
    wounded = ogre.move("take_wound").sheet.move("take_wound").sheet
    assert [each["passed_out"] for each in (wounded, wounded.move("take_wound").sheet)] == [
        False,
        True,
    ]


def test_a_creature_bears_the_fatigue_that_its_vitality_allows(ask, mara):
    assert "vitality" in ask("party.block", character=mara, fresh=True)["fields"]
    block = {"name": "Troll", "totals": {"health_max": "40", "vitality": "8"}, "rows": []}
    tired = with_block(blank_like(mara), block).move("take_fatigue", amount=6).sheet
    assert (tired["health"], tired["exhaustion"], tired["dying"]) == (40, 2, False)


def test_a_creature_with_no_vitality_given_is_not_held_to_a_limit(mara):
    block = {"name": "Troll", "totals": {"health_max": "40", "defense": "1d10"}, "rows": []}
    troll = Sheet(with_block(blank_like(mara), block).character)
    worn = troll.move("take_fatigue", amount=6).sheet.move("take_wound").sheet
    assert [worn[path] for path in ("vitality", "dying", "passed_out")] == [None] * 3
    assert (worn["health"], str(worn["defense"])) == (40, "1d10-2")
    assert [state.text for state in worn.states()] == [
        "Exhausted 2: −2 to rolls. Its limit needs Vitality."
    ]
    assert worn.move("take_hit", damage=40).sheet["out_of_the_fight"] is True


def test_an_attack_on_a_creature_with_no_health_given_asks_for_that(mara):
    shade = with_block(blank_like(mara), {"name": "Shade", "totals": {}, "rows": []})
    with pytest.raises(PyrulesError, match="Shade needs Maximum health"):
        Sheet(mara).effects("weapons.sword.strike", at=shade)
