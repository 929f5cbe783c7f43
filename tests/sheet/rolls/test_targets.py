from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.view.targets import target_list
from tests.game.making import game
from tests.sheet.rolls.duel import RULES, at, duelist

BO = duelist("Bo", plate=1)


def test_a_hit_makes_the_targets_move_by_the_targets_rules():
    result = at(duelist(), "lunge", [BO], roll=4, against=4, d1=3)
    assert (result.outcome, result.target["life"], result.sheet["arrows"]) == ("hit", 8, 4)
    assert [note.text for note in result.others["1"].notes] == ["3 less 1"]
    assert result.sheet["life"] == BO["life"] == 10


def test_a_targets_outcome_can_stop_a_higher_roll_and_takes_its_own_steps():
    result = at(duelist(skill=9), "lunge", [BO], roll=6, against=6)
    assert (result.outcome, result.target["life"], result.target["luck"]) == ("miss", 10, 2)


def test_with_no_target_the_move_takes_the_rest_of_its_steps_and_says_nothing():
    result = duelist().move("lunge", against=1)
    assert (result.outcome, result.sheet["arrows"], result.notes) == ("hit", 4, ())
    assert result.target is None
    assert duelist().move("lunge").outcome is None


def test_a_targets_modifier_for_one_roll_acts_once_and_is_used_up():
    modifier = {"label": "Guard", "to": "test", "add": 2, "until": "roll"}
    guarded = BO.act({"do": "modifier", "modifier": modifier}).sheet
    result = at(duelist(), "lunge", [guarded], roll=4, against=3)
    assert (result.against.total, result.outcome) == (5, "miss")
    assert not result.target.character["modifiers"]
    assert at(duelist(), "shoot", [guarded], roll=1).target.character == guarded.character


def test_several_targets_share_the_attack_and_the_damage_and_it_is_paid_for_once():
    targets = [BO, duelist("Cy"), duelist("Di")]
    result = at(duelist(), "lunge", targets, roll=4, against=2, against_2=5, against_3=1, d1=4)
    assert result.outcomes == ["hit", "miss", "hit"]
    assert [each["life"] for each in result.targets] == [7, 10, 6]
    assert result.sheet["arrows"] == 4


def test_a_move_that_a_step_makes_has_the_same_targets():
    result = at(duelist(), "shoot", [BO, duelist("Cy"), duelist("Di", plate=3)], roll=4, d1=2)
    assert [each["life"] for each in result.targets] == [9, 8, 10]
    assert result.sheet["arrows"] == 4


def test_each_target_makes_its_own_roll_against_shared_dice():
    result = at(duelist(), "blast", [duelist("Bo"), duelist("Cy")], d1=4, d2=1, d3=3)
    assert [each["life"] for each in result.targets] == [5, 10]


def test_the_target_of_a_targets_move_is_whoever_made_it_move():
    result = at(duelist(), "wound", [duelist("Bo", thorns=2)], d1=1)
    assert (result.sheet["life"], result.target["life"]) == (8, 9)


def test_a_modifier_is_worked_out_by_the_giver():
    target = duelist(skill=2).move("hex", at=duelist("Bo", ward=1)).target
    assert str(target["parry"]) == "1d6-4"
    assert target.character["modifiers"]["hexed"]["rounds"] == 2


def test_a_follow_up_of_the_target_settles_the_exchange_again():
    hit = at(duelist(), "lunge", [BO], roll=4, against=3, d1=4)
    assert list(hit.sheet.follow_ups()) == ["again", "brace", "vanish"]
    braced = hit.sheet.follow("brace")
    assert (braced.outcome, braced.target["life"], braced.target["luck"]) == ("miss", 10, 0)
    assert (braced.sheet["arrows"], braced.label) == (4, "Lunge: Bo: Brace")
    again = braced.sheet.act({"do": "follow", "id": "again", "entered": "5"}, {"1": braced.target})
    assert (again.outcome, again.target["life"], again.target["luck"]) == ("hit", 7, 0)
    assert "last_roll" not in {**again.sheet.character, **again.target.character}


def test_an_outcome_that_a_target_bought_outlasts_the_attackers_reroll():
    stopped = at(duelist(), "lunge", [BO], roll=4, against=1).sheet.follow("vanish")
    assert stopped.sheet.follow_ups() == {"again": {"hit": 0, "miss": 1}}
    assert stopped.sheet.follow("again").target["life"] == 10


def test_a_reroll_counts_against_every_target_and_is_paid_for_once():
    missed = at(duelist(), "lunge", [BO, duelist("Cy")], roll=1, against=3, against_2=5, d1=2)
    others = {id: each.sheet for id, each in missed.others.items()}
    again = missed.sheet.act({"do": "follow", "id": "again", "entered": "4"}, others)
    assert (again.outcomes, again.sheet["luck"]) == (["hit", "miss"], 0)


def test_nothing_can_be_followed_up_once_the_target_has_changed():
    hit = at(duelist(), "lunge", [BO], roll=4, against=3)
    moved_on = hit.target.act({"do": "adjust", "path": "life", "by": 1}).sheet
    with pytest.raises(PyrulesError, match="not on offer"):
        hit.sheet.act({"do": "follow", "id": "again"}, {"1": moved_on})
    assert hit.target.follow_ups() == {}


def test_no_sheet_stores_the_numbers_of_the_other():
    hit = at(duelist(), "lunge", [BO], roll=4, against=3, d1=4)
    assert "life" not in str(hit.sheet.character["last_roll"])
    assert "arrows" not in str(hit.target.character["last_roll"])


def test_a_jotted_foe_is_a_target_that_changes_with_its_sheet():
    ann = Sheet(duelist().character | {"foes": {"rat": {"name": "Rat", "values": {"life": 6}}}})
    entered = {"roll": "4", "against": "3", "1 1d4": "4"}
    hit = ann.act({"do": "move", "path": "lunge", "at": ["rat"], "entered": entered})
    assert hit.sheet.character["foes"]["rat"]["values"]["life"] == 2
    braced = Sheet(hit.sheet.character).follow("brace")
    assert braced.sheet.character["foes"]["rat"]["values"] == {"life": 6, "luck": 0}


@pytest.mark.parametrize(
    ("path", "target", "message"),
    [
        ("hex", BO, "Bo needs Ward"),
        ("lunge", Sheet.new("odd-talents", name="Bo"), "Bo is of another game"),
        ("sting", BO, "takes no target"),
        ("shoot", Sheet.new(game(RULES.replace("cover", "hide")), name="Bo"), "lack “cover”"),
    ],
)
def test_a_target_that_cannot_play_its_part_is_refused(path, target, message):
    with pytest.raises(PyrulesError, match=message):
        duelist().move(path, at=target)


def test_a_removed_target_is_refused():
    with pytest.raises(PyrulesError, match="no longer there"):
        duelist().act({"do": "move", "path": "lunge", "at": ["gone"]})


def test_a_games_own_value_called_target_keeps_its_meaning():
    rules = 'inputs.target = { default = 3 }\nmoves.go.steps = [{ say = "{target + 1}" }]'
    assert Sheet.new(game(rules)).move("go").notes[0].text == "4"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('moves.go.steps = [{ set = "target.life", by = 1 }]', "changes by its own moves"),
        ('moves.go.steps = [{ on = "target", say = "Ow" }]', "Have it make a “move”"),
        ('moves.go.steps = [{ on = "foe", move = "go" }]', "no other sheet called “foe”"),
        ('moves.go.steps = [{ say = "{target.lfe}" }]', "no value called “lfe”"),
        ('rules.gap.formula = "target.life"', "no value called “target”"),
    ],
)
def test_what_cannot_reach_a_target_is_a_problem_in_the_file(rules, message):
    with pytest.raises(PyrulesError, match=message):
        game(f"inputs.life = {{ default = 1 }}\n{rules}")


@pytest.mark.parametrize(
    "step",
    [
        '{ when = "amount == 4", set = "life", by = "ward" }',
        '{ when = "amount == 4", say = "{ward}" }',
    ],
)
@pytest.mark.parametrize("dice", [{"roll": 1}, {"roll": 6, "d1": 1}, {"roll": 6, "d1": 4}])
def test_a_value_that_only_some_damage_reads_is_needed_however_the_dice_fall(step, dice):
    rules = game(RULES.replace('{ say = "{amount} less {plate}" }', step))
    ann, bo = Sheet.new(rules, name="Ann"), Sheet.new(rules, name="Bo")
    with pytest.raises(PyrulesError, match="Bo needs Ward"):
        at(ann, "shoot", [bo], **dice)
    [line] = target_list(ann.evaluation, {"do": "move", "path": "shoot"}, {"bo": bo.evaluation})
    assert line["problem"] == "Bo needs Ward."
    assert at(ann, "shoot", [bo.what_if(ward=0)], roll=6, d1=1).target["life"] == 9


def test_a_missing_value_that_no_fall_of_the_dice_reads_is_not_needed():
    step = '{ when = "amount > 4", set = "life", by = "ward" }'
    ann = Sheet.new(game(RULES.replace('{ say = "{amount} less {plate}" }', step)))
    assert at(ann, "shoot", [ann], roll=6, d1=4).target["life"] == 6


def test_a_targets_reroll_of_a_roll_with_no_outcomes_has_the_odds_of_the_attack():
    rules = RULES.replace('against = "target.parry"', 'against = "target.dodge"')
    ann = Sheet.new(
        game(f'rules.dodge = {{ formula = "1d6", follow_ups.duck.reroll.roll = true }}\n{rules}')
    )
    found = at(ann, "lunge", [ann], roll=4, against=1).sheet.follow_ups()["duck"]
    assert found == {"hit": Fraction(4, 6), "miss": Fraction(2, 6)}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([("moves.hurt]", "moves.harm]"), ('"hurt"', '"harm"')], "Bo: .*hurt"),
        (
            [
                ("[moves.hurt]", "[moves.hurt]\nprompts.kind = {}"),
                ('"hurt", ', '"hurt", values.kind = 1, '),
            ],
            "asks for Kind",
        ),
    ],
)
def test_a_target_whose_rules_cannot_take_the_hit_is_refused_even_on_a_miss(changes, message):
    rules = RULES.replace(
        '{ when = "thorns > 0", on = "target", move = "sting", values.amount = "thorns" },', ""
    )
    ann = Sheet.new(game(rules))
    for change in changes:
        rules = rules.replace(*change)
    with pytest.raises(PyrulesError, match=message):
        at(ann, "shoot", [Sheet.new(game(rules), name="Bo")], roll=1)
