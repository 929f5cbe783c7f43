"""Each template with fights settles an attack against a second sheet."""

import re
from fractions import Fraction

import pytest

import pyrules
from pyrules import Sheet
from pyrules.view.action_report import report_action
from pyrules.view.chances import follow_up_view
from pyrules.view.preview import preview_of
from pyrules.view.story import story_text
from pyrules.view.targets import target_list
from tests.game.making import game
from tests.games.templates.playing import template


def hero(id):
    game = template(id)
    return pyrules.sample(game, next(iter(game.spec["samples"])))


def strike(sheet, table):
    return f"{sheet.evaluation.rows(table)[0]}.strike"


def test_a_d20_must_reach_the_targets_defense():
    odile = hero("classes")
    path = strike(odile, "weapons")
    bonus, defense = odile[path.replace("strike", "attack")].modifier, odile["defense"]
    misses = Fraction(sum(face + bonus < defense or face == 1 for face in range(1, 20)), 20)
    assert odile.effects(path, at=odile)["health"][odile["health"]] == misses


def test_a_success_under_the_skill_does_the_weapons_damage():
    agnes = hero("percentile")  # Scuffle 45, an umbrella of 1d6, and 11 Health.
    expected = {11: Fraction(55, 100)} | dict.fromkeys(range(5, 11), Fraction(45, 600))
    assert agnes.effects("kit.umbrella.strike", at=agnes) == {"health": expected}


def test_each_six_of_a_pool_is_one_harm():
    sunniva = hero("pushed-pool")  # Three dice of Muscle, two of Fight and two of her axe.
    left = sunniva.effects("attack", at=sunniva)["attributes.muscle.left"]
    assert (left[3], left[2]) == (Fraction(5**7, 6**7), Fraction(7 * 5**6, 6**7))
    [target] = report_action(sunniva, sunniva.move("attack", at=sunniva))["targets"]
    assert re.match("Attack( at Sunniva)?: ", story_text(target["story"]))


def test_either_side_can_invoke_and_the_loser_chooses_how_to_absorb_the_hit():
    orsino = hero("fate")  # Fence 1 and Tumble 2.
    entered = {"roll": "+ + + +", "against": "0 0 0 0"}
    action = {"do": "move", "path": "attack", "at": ["it"], "entered": entered}
    hit = orsino.act(action, {"it": orsino})
    harder = hit.sheet.follow("invoke")
    parried = harder.sheet.follow("invoke_2")
    assert [each.target["owed"] for each in (hit, harder, parried)] == [3, 5, 3]
    assert parried.sheet["applause"] == parried.target["applause"] == orsino["applause"] - 1
    absorbed = parried.target.move("take_a_hit", box="three").sheet
    assert (absorbed["owed"], absorbed["out"]) == (0, False)


def test_an_attack_that_always_lands_passes_through_armor_and_guard():
    nan = hero("roll-under")
    entered = {"do": "move", "path": "gear.hook.strike", "at": ["it"], "entered": "6"}
    hurt = nan.act(entered, {"it": nan}).target
    assert (hurt["guard"], hurt["stats.brawn.lost"]) == (0, 6 - nan["armor"] - 4)


@pytest.mark.parametrize(("faces", "outcome"), [("3 5", "failure"), ("7 1", "success")])
def test_a_traits_die_is_rolled_against_the_targets_parry(faces, outcome):
    juno = hero("step-dice")  # Parry 7.
    action = {"do": "move", "path": "weapons.cutlass.strike", "at": ["it"], "entered": faces}
    assert juno.act(action, {"it": juno}).outcome == outcome


def test_dice_that_compound_still_have_odds_in_the_list_of_targets():
    juno = hero("step-dice").evaluation
    [line] = target_list(juno, {"do": "move", "path": "weapons.cutlass.strike"}, {"it": juno})
    assert [each["label"] for each in line["expected"]] == ["Reeling", "Wounds"]


def test_a_hit_and_a_raise_share_their_damage_dice():
    juno = hero("step-dice")  # Parry 7.
    clumsy = juno.what_if({"traits.fight.die": "d4"})
    action = {"do": "move", "path": "weapons.cutlass.strike", "at": ["it", "clumsy"]}
    result = juno.act(action | {"entered": "8 1 1"}, {"it": juno, "clumsy": clumsy})
    step = report_action(juno, result)
    assert [each["outcome"]["id"] for each in step["targets"]] == ["success", "one_raise"]
    assert [len(each["roll"]["pools"]) for each in step["more"]] == [1, 1]
    assert [each["roll"]["dice"][:3] for each in step["more"]] == ["2d6", "1d6"]


def test_a_bonus_to_one_damage_roll_counts_for_the_hit_and_the_raise_alike():
    juno = hero("step-dice")
    bonus = {"m": {"label": "Fury", "to": "damage", "add": 2, "until": "roll"}}
    furious = Sheet(juno.character | {"modifiers": bonus}, juno.game)
    others = {"it": juno, "clumsy": juno.what_if({"traits.fight.die": "d4"})}
    action = {"do": "move", "path": "weapons.cutlass.strike", "at": [*others], "entered": {}}
    for faces in ("8 1 1", "3 4", "5"):
        preview = preview_of(furious, action, others)
        action["entered"][preview["dice"][len(action["entered"])]["key"]] = faces
    assert preview["chances"] == []  # They differ by target.
    result = furious.act(action, others)
    hit, raised = (story_text(each["story"]) for each in report_action(furious, result)["targets"])
    assert "Success. 9 damage against Toughness 5." in hit
    assert "Raise. 14 damage against Toughness 5." in raised
    assert not result.sheet.character.get("modifiers")


def test_damage_that_depends_on_the_outcome_still_explains_itself():
    odile = hero("classes")
    path = strike(odile, "weapons")
    result = odile.act({"do": "move", "path": path, "at": ["it"], "entered": "15"}, {"it": odile})
    [[damage, *_]] = result.played.others["it"].wording.values()
    assert damage.origin.path == path.replace("strike", "damage")


def test_a_critical_adds_only_its_extra_die_to_the_damage_that_the_others_take():
    rules = game("""
    inputs = { life = { default = 30 }, guard = { default = 0 } }
    rules.damage = { formula = "1d8 + 2", min = 1 }
    moves.hurt = { prompts.n = {}, steps = [{ set = "life", by = "-n" }] }
    moves.swing.steps = [
      { when = "target.guard == 1", on = "target", move = "hurt", values.n = "rolled(damage)" },
      { when = "target.guard == 0", on = "target", move = "hurt", values.n = "rolled(doubled(damage))" },
    ]
    """)  # noqa: E501
    others = {str(guard): Sheet.new(rules, guard=guard) for guard in (0, 1)}
    for seed in range(10):
        action = {"do": "move", "path": "swing", "at": ["0", "1"], "seed": str(seed)}
        result = Sheet.new(rules).act(action, others)
        [first], [extra] = (throw.rolled.faces for throw in result.played.throws)
        assert [30 - each["life"] for each in result.targets] == [first + extra + 2, first + 2]


def test_a_defenders_invoke_has_the_odds_of_the_attack_that_it_meets():
    fencer = hero("fate")
    skills = fencer["skills.fence.rating"] - fencer["skills.tumble.rating"]
    for shifts, outcome in ((2, "miss"), (3, "hit")):
        entered = {"roll": str(shifts - skills - 2), "against": "-2"}
        action = {"do": "move", "path": "attack", "at": ["it"], "entered": entered}
        hit = fencer.act(action, {"it": fencer})
        [(id, offer)] = [each for each in hit.played.offers.items() if each[1].sheet]
        assert [(it["id"], it["chance"]) for it in follow_up_view(id, offer)["chances"]] == [
            (outcome, 1)
        ]
        assert (hit.outcome, hit.sheet.follow(id).outcome) == ("hit", outcome)


def test_a_criticals_damage_explains_itself():
    odile = hero("classes")
    path = strike(odile, "weapons")
    damage = odile[path.replace("strike", "damage")]
    action = {"do": "move", "path": path, "at": ["it"], "entered": {"roll": "20"}, "seed": "1"}
    result = odile.act(action, {"it": odile})
    [told] = report_action(odile, result, path)["targets"]
    thrown = result.played.throws[-1].rolled
    assert len(thrown.faces) == 2
    why = next(piece["why"] for piece in told["story"] if piece["text"] == str(thrown.total))
    assert why[0] == f"{odile.name}: Wick knife Damage {damage}"
    assert why[-2:] == [f"This move makes it {thrown.dice}", f"Rolled {thrown}"]


@pytest.mark.parametrize(("at", "named"), [(["Ash"], False), (["Ash", "Elm"], True)])
def test_a_follow_up_at_several_targets_says_whose_odds_it_shows(at, named):
    fencer = hero("fate")
    others = {name: Sheet(fencer.character | {"name": name}) for name in at}
    hit = fencer.act({"do": "move", "path": "attack", "at": at, "seed": "1"}, others)
    views = [
        follow_up_view(id, offer) for id, offer in hit.played.offers.items() if not offer.sheet
    ]
    assert {view.get("hint", "").endswith("Odds at Ash") for view in views} == {named}
