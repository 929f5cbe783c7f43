"""Both sides of each threshold, each ruling, and each move."""

import pytest

from pyrules import Sheet
from pyrules.view.sheet import sheet_view


def character(rulings=None, **values):
    return Sheet(
        {"format": 1, "game": "essence-energy", "rulings": rulings or {}, "values": values}
    )


def armored(rulings=None, kind="heavy", points=1, **values):
    """Guard 4, so that the armor's skill is 3 + points."""
    return character(
        rulings,
        guard=4,
        base_movement=30,
        armor="suit",
        armors={"suit": {"kind": kind, "dice": "1d8", "reduction": 3, "requirement": 4}},
        skills={f"{kind}_armor": {"expertise": True, "points": points}},
        **values,
    )


def rolled(sheet, move, entered, **more):
    return sheet.act({"do": "move", "path": move, "entered": entered, **more})


def said(outcome):
    return [note.text for note in outcome.notes]


@pytest.mark.parametrize(
    ("total", "tier"),
    [(3, "none"), (4, "novice"), (7, "novice"), (8, "adept"), (15, "adept"), (16, "master")],
)
def test_tiers_begin_at_4_8_and_16(total, tier):
    sheet = character(mental=0, skills={"hide": {"expertise": True, "misc": total - 1}})
    assert (sheet["skills.hide.total"], sheet["skills.hide.tier"]) == (total, tier)


def test_unarmored_is_expertise_even_if_a_file_says_otherwise():
    assert character(guard=6, skills={"unarmored": {"expertise": False}})["defense"].modifier == 4


def test_archery_asks_for_its_statistic_and_so_does_a_bow():
    sheet = character(weapons={"bow": {"type": "bow"}})
    assert sheet["weapons.bow.attack"] is None
    assert sheet.explain("weapons.bow.attack").text == "needs Statistic (Archery)"


@pytest.mark.parametrize(
    ("points", "stage"),
    [
        *[(3, "sober"), (4, "drunk"), (7, "drunk"), (8, "blackout"), (11, "blackout")],
        *[(12, "poisoning"), (21, "poisoning"), (22, "death")],
    ],
)
def test_alcohol_at_stamina_4(points, stage):
    assert character(stamina=4, drinks={"mead": {"servings": points}})["alcohol"] == stage


def test_nothing_suffered_is_no_state_even_at_0():
    sheet = character({"pain": "prose"}, vitality=0, stamina=0)
    paths = ("alcohol", "addiction", "passed_out", "dying", "overloaded")
    assert [sheet[path] for path in paths] == ["sober", "none", False, False, False]
    assert sheet.states() == []


@pytest.mark.parametrize(("ruling", "first"), [("reach", 3), ("exceed", 4)])
def test_dependence_begins_where_the_ruling_says(ruling, first):
    stages = [
        character({"dependence": ruling}, vitality=3, doses={"a": {"potency": potency}})[
            "addiction"
        ]
        for potency in (first - 1, first, 6, 7)
    ]
    assert stages == ["none", "dependent", "dependent", "overdose"]


@pytest.mark.parametrize(
    ("rulings", "tolerance", "first"),
    [
        ({"pain": "both"}, 3, 3),
        ({"pain": "prose"}, 2, 2),
        ({"pain": "formula"}, 3, 4),
        ({"halves": "up"}, 4, 4),
    ],
)
def test_pain_at_vitality_5(rulings, tolerance, first):
    under, at = (
        character(rulings, vitality=5, wounds={"a": {"pain": n}}) for n in (first - 1, first)
    )
    assert (at["pain_tolerance"], under["passed_out"], at["passed_out"]) == (tolerance, False, True)


def test_what_is_left_behind_and_all_that_is_in_it_is_not_in_the_load():
    gear = {
        "chest": {"weight": 20, "quantity": 1},
        "pouch": {"weight": 1, "quantity": 1, "inside": "chest"},
        "coins": {"weight": 0.5, "quantity": 4, "inside": "pouch"},
    }
    sheet = character(gear=gear, weapons={"axe": {"weight": 8}})
    assert sheet["load"] == 31
    assert sheet.what_if({"gear.pouch.left_behind": True})["load"] == 28
    assert sheet.what_if({"gear.chest.left_behind": True})["load"] == 8
    assert sheet.what_if({"weapons.axe.left_behind": True})["load"] == 23


def test_overloaded_only_above_capacity_counting_weapons_and_armor():
    gear = {"weapons": {"axe": {"weight": 10}}, "armors": {"suit": {"weight": 39.9}}}
    at, over = (character(**gear, gear={"pin": {"weight": 0.1, "quantity": n}}) for n in (1, 2))
    assert (at["load"], at["overloaded"], over["overloaded"]) == (50, False, True)


@pytest.mark.parametrize(("kind", "statistic"), [("light", "agility"), ("heavy", "might")])
@pytest.mark.parametrize(
    ("level", "defense", "reduction", "movement"),
    [(4, "1d8+4", 3, 30), (3, "1d8+4", 1, 20), (1, "1d8+4", 1, 20), (0, "1d10+3", 0, 30)],
)
def test_armor_asks_for_its_own_statistic(kind, statistic, level, defense, reduction, movement):
    sheet = armored(kind=kind, **{statistic: level})
    found = str(sheet["defense"]), sheet["damage_reduction"], sheet["movement"]
    assert found == (defense, reduction, movement)


def test_the_sheet_says_why_armor_cannot_be_used():
    assert [state.text for state in armored(might=0).states()] == ["Can't use Suit: Might is 0"]


def test_halved_reduction_rounds_by_the_ruling_and_movement_stops_at_0():
    sheet = armored({"halves": "up"}, might=3).what_if(base_movement=5)
    assert (sheet["damage_reduction"], sheet["movement"]) == (2, 0)


def test_by_the_summary_the_armors_own_penalty_does_not_make_it_unusable():
    sheet = armored({"unskilled_armor": "summary"}, "light", points=0, agility=1, might=5)
    assert (sheet["agility"], sheet["might"], sheet["defense_type"]) == (0, 5, "armored")


def test_the_summary_does_not_loop_when_the_armor_skill_grows_from_might():
    sheet = armored({"unskilled_armor": "summary"}, points=0, might=6)
    assert sheet.what_if({"skills.heavy_armor.statistic": "might"})["might"] == 6
    assert sheet.what_if({"skills.heavy_armor.statistic": "might", "might": 5})["might"] == 3


@pytest.mark.parametrize(("ruling", "damage"), [("yes", "max(0,1d6-2)"), ("no", "1d6")])
def test_exhaustion_lowers_every_roll_once_and_no_total(ruling, damage):
    fresh = character({"exhaustion_on_damage": ruling}, weapons={"axe": {"damage": "1d6"}})
    tired = fresh.what_if(fatigue=6)
    before, after = fresh.values(), tired.values()
    assert str(after["weapons.axe.damage_roll"]) == damage
    rolls = [path for path, value in before.items() if str(value).startswith("1d10")]
    assert len(rolls) == 36 + 8  # The skills with a statistic; attack, defense and six checks.
    assert {after[path].modifier - before[path].modifier for path in rolls} == {-2}
    assert all(after[path] == before[path] for path in before if path.endswith(("total", "limit")))


@pytest.mark.parametrize("typed", [2, -2])
def test_an_unmastered_weapon_takes_its_penalty_with_or_without_the_sign(typed):
    sheet = character(weapons={"flail": {"mastery": "neither", "penalty": typed}})
    assert str(sheet["weapons.flail.attack"]) == "1d10-2"
    assert (
        str(sheet.what_if({"weapons.flail.mastery": "mastered"})["weapons.flail.attack"]) == "1d10"
    )


@pytest.mark.parametrize(
    ("ruling", "start", "faces", "critical"),
    [
        *[("dice", 11, "5 6", True), ("dice", 11, "5 5", False), ("dice", 0, "6 6", False)],
        *[("total", 11, "3 4", True), ("total", 11, "3 3", False)],
    ],
)
def test_critical_defense_is_recognized_on_the_roll(ruling, start, faces, critical):
    skills = {"dodge": {"expertise": True, "points": 1}}
    sheet = character(
        {"critical_range": ruling}, guard=4, skills=skills, critical_defense_from=start
    )
    assert [rolled(sheet, path, faces).outcome == "critical" for path in ("defend", "defense")] == [
        critical
    ] * 2


def actions_after(sheet, *moves):
    left = []
    for move in moves:
        sheet = sheet.move(move).sheet
        left.append(sheet["actions_left"])
    return left


@pytest.mark.parametrize("type", ["one_handed", "two_handed", "unarmed", "shield", "throwing"])
def test_the_first_attack_costs_two_with_any_weapon_and_one_with_another_costs_one(type):
    sheet = character(weapons={"first": {"type": type}, "kick": {"type": "unarmed"}})
    assert actions_after(sheet, "weapons.first.strike", "weapons.kick.strike") == [1, 0]


def test_a_typed_cost_stands_in_for_the_usual_two():
    assert actions_after(character(weapons={"maul": {"cost": 3}}), "weapons.maul.strike") == [0]


def test_an_attack_as_a_counteraction_costs_one_and_is_not_the_first_attack():
    sheet = character(weapons={"sword": {}, "shield": {"type": "shield"}})
    assert actions_after(sheet, "weapons.shield.counter", "weapons.sword.strike") == [2, 0]


@pytest.mark.parametrize(
    ("ruling", "refills", "other"),
    [("round", "new_round", "end_turn"), ("turn_end", "end_turn", "new_round")],
)
def test_one_move_refills_actions_and_play_shows_only_that(ruling, refills, other):
    sheet = character({"refill": ruling})
    assert actions_after(sheet, "counteraction", other, refills) == [2, 2, 3]
    moves = sheet_view(sheet)["moves"]
    assert ("hidden" in moves[refills], "hidden" in moves[other]) == (False, True)


def test_each_two_free_actions_in_a_turn_cost_one():
    assert actions_after(character(), *["free_action"] * 4) == [3, 2, 2, 1]
    assert actions_after(character(), "free_action", "new_round", "free_action") == [3, 3, 3]


def test_nobody_has_more_than_five_actions():
    haste = {"label": "Haste", "to": "actions_max", "add": 4}
    assert character().act({"do": "modifier", "modifier": haste}).sheet["actions_max"] == 5


def test_the_tier_bonus_does_not_count_toward_the_tier():
    skills = {"hide": {"expertise": True, "points": 14}}
    sheet = character({"tier_bonus": "automatic"}, skills=skills)
    assert (sheet["skills.hide.total"], sheet["skills.hide.tier"]) == (16, "adept")


def test_a_house_rule_of_version_1_may_measure_tiers_by_the_total():
    overlay = {"tables": {"skills": {"ladders": {"tier": {"measure": "total + 1"}}}}}
    rules = {"tables.skills.ladders.tier": {"label": "Quick study", "overlay": overlay}}
    sheet = Sheet(
        {
            "format": 1,
            "game": "essence-energy",
            "game_version": "1",
            "values": {"skills": {"hide": {"expertise": True, "points": 6}}},
            "campaign": {"id": "school", "name": "School", "house_rules": rules},
        }
    )
    assert (sheet["skills.hide.total"], sheet["skills.hide.tier"]) == (7, "adept")  # From 8.


def test_a_character_of_version_1_keeps_its_elemental_skill_and_its_typed_health():
    values = {
        "channeling": 6,
        "health_max": 14,
        "health": 9,
        "skills": {"elemental": {"expertise": True, "points": 4}},
        "weapons": {"ember": {"type": "energetic", "energy": "elemental"}},
    }
    sheet = Sheet({"format": 1, "game": "essence-energy", "game_version": "1", "values": values})
    assert (sheet["weapons.ember.accuracy"], sheet["health"], sheet["health_max"]) == (8, 9, 14)
    assert "skills.elemental.total" not in list(character())


def test_maximum_health_is_worked_out_until_one_is_typed():
    sheet = Sheet.new("essence-energy", health_multiplier=5, vitality=4)
    assert (sheet["health"], sheet["health_max"]) == (20, 20)
    assert sheet.what_if(health_max=23, vitality=6)["health_max"] == 23


def test_a_hit_stops_health_at_0_and_healing_starts_from_there():
    down = character(health=4, health_max=20).move("take_hit", damage=20).sheet
    assert (down["health"], down.move("heal", amount=5).sheet["health"]) == (0, 5)


@pytest.mark.parametrize(("fatigue", "words"), [(0, "3 more"), (2, "1 more"), (3, "12 more")])
def test_the_way_to_the_next_state_of_exhaustion_is_counted_in_fatigue(fatigue, words):
    cell = sheet_view(character(fatigue=fatigue, vitality=4))["cells"]["exhaustion_state"]
    assert cell["track"]["next"].startswith(f"{words} Fatigue to ")


def test_the_defense_says_why_worn_armor_does_not_count():
    reasons = [term.reason for term in armored(might=0).explain("defense").skipped]
    assert "You can't use Suit, as your Might is 0." in reasons


def test_each_source_is_cited_by_its_own_page():
    urls = [
        source["url"] for source in character().game.spec["sources"].values() if "url" in source
    ]
    assert len(set(urls)) == len(urls)
    assert all("/a/" in url for url in urls)


def test_overspending_warns_and_is_allowed():
    outcome = character(actions_left=1, weapons={"sword": {}}).move("weapons.sword.strike")
    assert outcome.sheet["actions_left"] == -1
    assert [note.severity for note in outcome.notes] == ["warning"]


@pytest.mark.parametrize(
    ("damage", "piercing", "health"), [(5, False, 8), (5, True, 5), (3, False, 10), (1, False, 10)]
)
def test_a_hit_takes_damage_less_reduction_and_never_heals(damage, piercing, health):
    hit = armored(might=4, health=10).move("take_hit", damage=damage, piercing=piercing)
    assert hit.sheet["health"] == health


def test_healing_stops_at_the_maximum():
    hurt = character(health=4, health_max=10)
    assert [hurt.move("heal", amount=n).sheet["health"] for n in (5, 7)] == [9, 10]


def test_dependence_outlasts_the_dose_until_the_player_clears_it():
    sheet = character(vitality=3).move("take_dose", strength=2).sheet
    assert sheet["dependent"] is False
    sheet = sheet.move("take_dose", strength=1).sheet
    for dose in ("dose", "dose_2"):
        sheet = sheet.move(f"doses.{dose}.wear_off").sheet
    assert (sheet["potency"], sheet["addiction"]) == (0, "dependent")
    assert sheet.move("recover").sheet["addiction"] == "none"


@pytest.mark.parametrize(
    ("safe", "lethal", "move", "answers"),
    [
        ({"drinks.ale.servings": 11}, {"drinks.ale.servings": 12}, "drinks.ale.drink", {}),
        ({"fatigue": 4}, {"fatigue": 5}, "tire", {}),
        ({"vitality": 2}, {"vitality": 1}, "take_dose", {"strength": 4}),
    ],
)
def test_only_the_step_that_kills_says_so(safe, lethal, move, answers):
    notes = [character().what_if(values).move(move, **answers).notes for values in (safe, lethal)]
    grave = [[note.severity for note in found if note.severity != "calm"] for found in notes]
    assert grave == [[], ["fatal"]]


def test_ending_the_sitting_keeps_the_drinks_and_clears_the_servings():
    drinks = {"ale": {"servings": 2}, "rum": {"points": 3, "servings": 1}}
    sheet = character(drinks=drinks).move("end_sitting").sheet
    assert (sheet["drink_points"], sheet["drinks.rum.points"]) == (0, 3)


@pytest.mark.parametrize(("theirs", "expected"), [("3", "held"), ("4", "tie"), ("5", "escaped")])
def test_a_grapple_is_opposed_by_guts(theirs, expected):
    answers = {"their_guts": 4}
    outcome = rolled(character(guts=3), "grab", "5", entered_against=theirs, answers=answers)
    assert outcome.outcome == expected


def test_the_worst_state_comes_first():
    sheet = character(fatigue=3, drinks={"ale": {"servings": 1}}, wounds={"cut": {"pain": 1}})
    assert [state.path for state in sheet.states()] == ["pain_state", "exhaustion_state", "alcohol"]


@pytest.mark.parametrize(("fatigue", "more"), [(0, 3), (2, 1), (4, 2)])
def test_the_sheet_counts_the_fatigue_to_the_next_level(fatigue, more):
    assert character(fatigue=fatigue)["fatigue_to_next_level"] == more


def test_rest_takes_off_fatigue_down_to_none():
    assert [character(fatigue=4).move("rest", amount=n).sheet["fatigue"] for n in (3, 9)] == [1, 0]


def test_only_the_wound_that_reaches_the_tolerance_warns():
    wounds = [character(vitality=4).move("take_wound", amount=pain) for pain in (2, 3)]
    assert [said(outcome) for outcome in wounds] == [
        ["Wound, for 2 pain"],
        ["Wound, for 3 pain", "This much pain puts you out"],
    ]
    assert [outcome.sheet["passed_out"] for outcome in wounds] == [False, True]


def test_an_item_found_in_play_adds_to_the_load():
    found = character().move("pick_up", called="Torch", many=3, each_weighs="0.5")
    assert (said(found), found.sheet["load"]) == (["3 × Torch"], 1.5)


def test_running_costs_what_is_typed_and_one_free_action_nothing():
    assert character().move("run", spent=2).sheet.move("free_action").sheet["actions_left"] == 1


def test_a_new_turn_makes_every_weapon_the_first_again():
    sheet = character(weapons={"sword": {}, "dagger": {}}).move("weapons.sword.strike").sheet
    sheet = sheet.move("new_round").sheet
    assert (sheet["weapons.sword.used"], sheet["weapons.dagger.actions"]) == (False, 2)
    assert sheet.move("weapons.sword.strike").sheet["weapons.dagger.actions"] == 1


def test_a_brawler_chooses_one_weapon_for_the_bonus():
    plain = Sheet.new(
        "essence-energy", weapons={"fist": {"type": "unarmed"}, "kick": {"type": "unarmed"}}
    )
    sheet = plain.act({"do": "add_row", "table": "traits", "entry": "brawler"}).sheet
    [choice] = (each for each in sheet.choices() if "brawling" in each.id)
    sheet = sheet.choose(choice.id, "fist").sheet
    assert str(plain["weapons.fist.attack"]) == str(sheet["weapons.kick.attack"]) == "1d10"
    assert str(sheet["weapons.fist.attack"]) == "1d10+1"
