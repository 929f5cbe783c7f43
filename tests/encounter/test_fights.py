from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyrules
from pyrules import PyrulesError, Sheet, encounter
from pyrules.encounter.disagreements import disagreements
from tests.encounter.screens import Screen


@pytest.fixture
def screen():
    return Screen()


def test_turns_go_round_and_a_round_begins_for_everyone(screen):
    assert screen.turns(5) == "ABCDA"
    assert screen.result.label == "Round 2: A’s turn"
    assert [screen[name]["rounds_seen"] for name in "AD"] == [1, 1]


def test_starting_a_fight_twice_costs_nobody_their_turn(screen):
    assert [screen.do("start_fight") for _ in range(2)] == ["Round 1: A’s turn"] * 2


def test_a_turn_ends_with_the_move_of_the_game_for_that_member_alone(screen):
    screen.turns(1)
    assert screen.move("AB", "lunge") == "Lunge, for 2"
    screen.turns(1)
    assert [screen[name]["moves_left"] for name in "AB"] == [3, 2]


def test_moving_the_acting_member_down_skips_nobody(screen):
    screen.turns(1)
    screen.do("reorder", id=screen.id("A"), by=2)
    assert screen.turns(7) == "BCD" + "BCAD"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from("ABCD"), st.integers(-3, 3)), min_size=3, max_size=3))
def test_however_the_order_changes_everyone_acts_once_a_round(shifts):
    screen = Screen()
    acted = screen.turns(1)
    for name, by in shifts:
        screen.do("reorder", id=screen.id(name), by=by)
        acted += screen.turns(1)
    assert (Counter(acted), screen.party["round"]) == (Counter("ABCD"), 1)


def test_a_member_who_is_out_is_skipped_and_named(screen):
    screen.move("B", "hurt", amount=20)
    assert screen.turns(2) == "AC"
    assert screen.result.remarks == ["B is out, and was skipped."]
    screen.move("B", "hurt", amount=-1)
    assert screen.turns(3) == "DAB"


def test_turns_still_pass_when_everyone_is_out(screen):
    screen.move("ABCD", "hurt", amount=20)
    assert screen.turns(5) == "ABCDA"


def test_whoever_leaves_in_their_turn_passes_it_on(screen):
    screen.turns(3)
    screen.do("remove", ids=[screen.id("C"), screen.id("D")])
    assert (screen.name(screen.party["turn"]), screen.party["round"]) == ("A", 2)
    screen.do("remove", ids=screen.party["order"])
    assert screen.party == encounter.new_party()


def test_a_turn_given_out_of_order_costs_nobody_theirs(screen):
    screen.turns(1)
    screen.do("give_turn", id=screen.id("C"))
    assert screen.turns(4) == "ABDA"


def test_the_end_of_a_fight_readies_everyone_for_the_next(screen):
    screen.do("roll_initiative")
    screen.turns(1)
    screen.move("AD", "lunge")
    screen.do("end_fight")
    assert [(screen[name]["moves_left"], screen[name]["rage"]) for name in "AD"] == [(3, 0)] * 2
    assert not any("initiative" in member for member in screen.party["members"].values())
    assert (screen.party["round"], "turn" in screen.party) == (0, False)


def test_initiative_is_taken_as_called_out_and_filled_in_for_the_rest(screen):
    screen.add("E", speed="4")
    screen.turns(1)
    for name, total in (("B", " −1 "), ("D", "2,5"), ("C", "0")):
        screen.do("initiative", id=screen.id(name), total=total)
    screen.do("roll_initiative")
    assert (screen.order, screen.name(screen.party["turn"])) == (list("EDACB"), "E")
    with pytest.raises(PyrulesError, match="not a number"):
        screen.do("initiative", id=screen.id("A"), total="fast")


def test_a_library_member_rolls_on_their_own_sheet_and_a_missing_one_stops_nobody(mara):
    charmed = Sheet(mara).act({"do": "override", "path": "initiative", "override": {"value": 50}})
    screen = Screen("")
    screen.library = {"mara": charmed.sheet.what_if(actions_left=0).character}
    screen.do("add", ids=["gone", "mara"])
    screen.do("roll_initiative")
    assert 51 <= screen.party["members"]["mara"]["initiative"] <= 60
    labels = [screen.do("next_turn") for _ in range(3)]
    assert labels[1:] == ["Round 1: turn 2", "Round 2: Mara Thorne’s turn"]
    assert Sheet(screen.library["mara"])["actions_left"] == 3


def test_each_member_rolls_their_own_dice_and_a_seed_repeats_them():
    screen = Screen("")
    screen.add("Rat", count=6)
    roll = {
        "do": "together",
        "ids": screen.party["order"],
        "action": {"do": "roll", "dice": "d1000"},
    }
    first, again = (encounter.act(screen.party, roll, seed=1).steps for _ in range(2))
    totals = [step.result.roll.total for step in first]
    assert totals == [step.result.roll.total for step in again]
    assert len(set(totals)) > 3


def test_a_creature_is_as_printed_and_full_and_its_copies_are_numbered(screen):
    claw = {"table": "blades", "name": "Claw", "totals": {"cut": "d12+2", "cost": "2"}}
    screen.add("Wolf", count=2, rows=[claw], grit_max="10", moves_max="4")
    screen.move(["Wolf"], "hurt", amount=3)
    assert screen.do("copy_creature", id=screen.id("Wolf")) == "Added Wolf 3"
    assert screen.order[4:] == ["Wolf", "Wolf 3", "Wolf 2"]
    copy = screen["Wolf 3"]
    assert (copy["grit"], copy["moves_left"], copy["blades.claw.cost"]) == (10, 4, 2)


@pytest.mark.parametrize(("most", "left"), [(18, 15), (12, 12), (30, 15)])
def test_a_value_stays_within_a_changed_maximum(screen, most, left):
    screen.move("A", "hurt", amount=5)
    block = {"name": "A", "totals": {"grit_max": str(most)}, "rows": []}
    screen.do("edit_creature", id=screen.id("A"), block=block)
    assert screen["A"]["grit"] == left


def test_a_party_of_format_1_keeps_its_members_and_its_turn(mara):
    wolf = {"id": "w", "source": "creature", "character": mara, "revision": "r", "initiative": 7}
    members = [
        wolf,
        None,
        {"id": "12", "source": "library"},
        wolf,
        {"id": "3", "source": "library"},
    ]
    party = encounter.from_format_1("Friday", {"members": members, "round": 2, "turn": "12"})
    assert party["members"]["w"] == {"source": "creature", "character": mara, "initiative": 7}
    assert party["order"] == ["w", "12", "3"]
    after = encounter.act(party, {"do": "next_turn"}).party
    assert (after["turn"], after["round"]) == ("3", 2)


def test_a_screen_seats_200_keeps_any_more_and_takes_no_more():
    members = [{"id": f"m{n}", "source": "library"} for n in range(5_000)]
    party = encounter.from_format_1("Horde", {"members": members, "round": 1, "turn": "m199"})
    after = encounter.act(party, {"do": "next_turn"}).party
    assert (after["turn"], len(after["members"])) == ("m0", 5_000)
    with pytest.raises(PyrulesError, match="This one is full"):
        encounter.act(party, {"do": "add", "ids": ["late"]})


@pytest.mark.parametrize(
    ("damage", "path"),
    [({"order": []}, "order"), ({"turn": "nobody"}, "turn"), ({"round": 3}, "turn")],
)
def test_a_muddled_party_is_refused_at_its_key(screen, damage, path):
    with pytest.raises(PyrulesError) as refused:
        encounter.checked(screen.party | damage)
    assert refused.value.problems[0].path == path


def test_members_who_differ_in_a_ruling_or_a_house_rule_are_named(mara):
    def ruled(formula):
        rule = {"label": "Mules", "overlay": {"rules": {"carry_capacity": {"formula": formula}}}}
        return Sheet(mara | {"campaign": {"id": "c", "name": "C", "house_rules": {"mules": rule}}})

    sheets = {"a": ruled("9"), "b": ruled("9").what_if({"rulings.halves": "up"}), "c": ruled("8")}
    sheets |= {"d": Sheet(mara), "stranger": pyrules.Sheet.new("odd-talents")}
    halves, mules = disagreements(sheets)
    assert [side["members"] for side in halves["sides"]] == [["a", "c", "d"], ["b"]]
    assert [(side["text"], side["members"]) for side in mules["sides"]] == [
        ("Plays by it", ["a", "b"]),
        ("Another version", ["c"]),
        ("Plays without it", ["d"]),
    ]


@pytest.mark.parametrize("refill", ["round", "turn_end", None])
def test_rounds_end_a_timed_modifier_once_each_whichever_move_passes_them(refill):
    like = (
        Sheet.new("essence-energy", rulings={"refill": refill})
        if refill
        else Sheet.new("odd-talents")
    )
    screen = Screen("AB", like.character)
    aim = "initiative" if refill else "armor_penalty"
    blessing = {
        "do": "modifier",
        "modifier": {"label": "Blessed", "to": aim, "add": 1, "rounds": 2},
    }
    screen.turns(1)
    screen.do("together", ids=[screen.id("B")], action=blessing)
    screen.turns(3)
    assert [each["rounds"] for each in screen["B"].character["modifiers"].values()] == [1]
    screen.turns(1)
    assert not screen["B"].character["modifiers"]
    [ended] = screen.result.steps
    assert [note.text for note in ended.result.notes] == ["Blessed has ended"]


def test_a_round_runs_from_the_turn_in_which_it_began(screen):
    screen.turns(4)
    screen.give("A", rounds=1)
    for _ in "ABC":
        screen.turns(1)
        assert screen["A"]["speed"] == -1
    assert (screen.turns(1), screen["A"]["speed"]) == ("D", 1)


def test_a_newcomer_is_placed_and_the_acting_member_goes_on(screen):
    for name, total in zip("ABCD", ("20", "15", "10", "5"), strict=True):
        screen.do("initiative", id=screen.id(name), total=total)
    screen.turns(2)
    screen.do("reorder", id=screen.id("D"), by=-1)
    screen.do("remove", ids=[screen.id("A")])
    screen.add("E")
    screen.do("initiative", id=screen.id("E"), total="18")
    assert (screen.name(screen.party["turn"]), screen.order) == ("B", list("EBDC"))
    assert screen.turns(4) == "EDC" + "E"


def test_a_member_who_is_out_does_not_open_the_fight(screen):
    screen.move("C", "hurt", amount=20)
    screen.do("start_fight")
    screen.do("initiative", id=screen.id("C"), total="20")
    assert screen.name(screen.party["turn"]) + screen.turns(3) == "ABDA"


def test_a_modifier_of_no_rounds_is_refused_by_its_field(screen):
    with pytest.raises(PyrulesError, match="a number of rounds, from 1"):
        screen.give("A", rounds=0)


def test_a_creature_with_a_printed_roll_keeps_the_outcomes_of_the_game(mara):
    screen = Screen("", mara)
    screen.add("Wolf", defense="2d6+1")
    assert screen["Wolf"].outcomes("defense", against="8")["defended"] == Fraction(15, 36)
