"""What the page asks, through the same JSON."""

import json

import pytest

from pyrules import sample
from pyrules.bridge import handle
from pyrules.bridge.view_cache import sheet_of
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import report_action
from pyrules.view.sheet import sheet_view

MARA = sample("essence-energy", "mara")


def ask(op, sheet=MARA, **request):
    request = {"character": sheet.character, **request} if sheet else request
    reply = json.loads(handle(json.dumps({"op": f"sheet.{op}", "request": request})))
    return reply.get("ok", reply)


@pytest.mark.parametrize("message", ["", "[" * 5000, '{"op": "os.system", "request": 1}', "{}"])
def test_a_bad_message_gets_a_problem(message):
    assert json.loads(handle(message))["problems"][0]["message"]


def test_the_games_view_is_sent_only_to_a_page_that_lacks_it():
    assert ask("load")["game"]["key"] == "essence-energy"
    assert "game" not in ask("load", known_game="essence-energy")


def test_a_page_that_names_its_view_is_sent_only_what_differs_from_it():
    def set_might(might, **names):
        return ask("act", action={"do": "set", "path": "might", "value": might}, **names)

    first = set_might("5", new_view="first")
    second = set_might("6", known_view="first", new_view="second")
    assert not first["partial"]
    assert second["partial"]
    assert second["view"]["cells"]["carry_capacity"]["text"] == str((6 + 4) * 25)
    assert "vitality" not in second["view"]["cells"]
    whole = set_might("6")["view"]
    for part in ("cells", "rows", "lists", "moves", "grids"):
        assert first["view"][part] | second["view"][part] == whole[part]


def test_a_new_row_is_sent_without_the_rest_of_the_view():
    before = ask("load", new_view="before")["view"]
    adding = {"do": "add_row", "table": "weapons"}
    reply = ask("act", action=adding, known_view="before", new_view="after")
    assert reply["partial"]
    assert "vitality" not in reply["view"]["cells"]
    whole = sheet_view(Sheet(reply["character"]))
    for part in ("cells", "rows", "lists", "moves", "grids"):
        assert before[part] | reply["view"][part] == whole[part]


def test_the_whole_view_is_sent_when_a_row_goes_or_the_known_one_is_forgotten():
    ask("act", action={"do": "roll", "dice": "d6"}, new_view="armed")
    removal = {"do": "remove_row", "table": "weapons", "row": "sword"}
    for known in ("armed", "of a worker that died"):
        reply = ask("act", action=removal, known_view=known, new_view="unarmed")
        assert not reply["partial"]
        assert "vitality" in reply["view"]["cells"]


def test_a_summary_has_the_values_of_the_card_and_no_others():
    cells = ask("summarize")["view"]["cells"]
    assert cells["health"]["text"] == "20"
    assert "carry_capacity" not in cells


def test_the_views_of_thirty_seats_are_all_remembered():
    for seat in range(30):
        ask("load", new_view=f"seat {seat}")
    assert ask("load", known_view="seat 0", new_view="again")["partial"]


def test_a_step_names_what_changed_and_the_states_that_began():
    step = ask("act", action={"do": "set", "path": "fatigue", "value": "3"})["step"]
    assert step["label"] == "Fatigue: 3"
    assert step["changed"].startswith("Guts check 1d10+4 → 1d10+3, ")
    assert [note["text"] for note in step["notes"]] == ["Exhausted 1: −1 to rolls"]


def test_a_roll_shows_each_die_and_modifier():
    action = {"do": "roll", "path": "weapons.sword.attack", "entered": "7", "bonus": 2}
    roll = ask("act", MARA.what_if(fatigue=3), action=action)["step"]["roll"]
    terms = [(term["label"], term["amount"]) for term in roll["terms"]]
    assert terms == [("", "+6"), ("Exhaustion", "−1"), ("Bonus", "+2")]
    assert (roll["pools"][0]["faces"][0]["text"], roll["total"]) == ("7", 14)


def test_an_explanation_fills_in_names_and_values_that_open_further():
    why = ask("why", path="carry_capacity")
    assert why["formula"] == [
        {"text": "("},
        {"text": "Might", "value": "4", "path": "might"},
        {"text": " + "},
        {"text": "Vitality", "value": "4", "path": "vitality"},
        {"text": ") × 25"},
    ]
    assert why["text"] == "200"


@pytest.mark.parametrize(
    ("values", "path", "distance"),
    [
        ({"drinks.ale.servings": 4}, "alcohol", "2 more to Blackout drunk"),
        ({"stamina": 0}, "alcohol", "Any more: Alcohol poisoning"),
        ({"fatigue": 9}, "exhaustion_state", "6 more Fatigue to Dying"),
        ({"fatigue": 0, "vitality": 1}, "exhaustion_state", "3 more Fatigue to Exhausted"),
        ({"fatigue": 12}, "exhaustion_state", "3 more Fatigue to Dying"),
        ({"fatigue": 15}, "exhaustion_state", ""),
    ],
)
def test_a_track_gives_the_distance_to_its_next_stage(values, path, distance):
    assert ask("load", MARA.what_if(values))["view"]["cells"][path]["track"]["next"] == distance


def test_a_track_says_what_it_counts():
    track = ask("load", MARA.what_if({"fatigue": 7}))["view"]["cells"]["exhaustion_state"]["track"]
    assert (track["counts"], track["measure"]) == ("Exhaustion level", "2")


def test_a_button_warns_before_the_step_that_kills():
    moves = ask("load", MARA.what_if({"drinks.ale.servings": 15}))["view"]["moves"]
    assert moves["drinks.firewater.drink"]["severity"] == "fatal"
    assert "warning" not in moves["drinks.ale.drink"]


@pytest.mark.parametrize(
    ("values", "move", "answers", "alarms"),
    [
        ({}, "take_hit", {"damage": 40}, ["No health left"]),
        ({"actions_left": 1}, "weapons.sword.strike", {}, ["Actions overspent by 1"]),
        ({"fatigue": 14}, "tire", {}, ["Dying of exhaustion: −5 to rolls"]),
    ],
)
def test_a_warning_gives_way_to_the_state_that_it_foretold(values, move, answers, alarms):
    action = {"do": "move", "path": move, "answers": answers, "seed": "1"}
    notes = ask("act", MARA.what_if(values), action=action)["step"]["notes"]
    assert [note["text"] for note in notes if note["severity"] != "calm"] == alarms


def test_a_seat_starts_from_one_that_is_like_it_whatever_came_between():
    ask("load", new_view="mara")
    for gold in range(3):
        ask("load", sample("essence-energy", "tamsin").what_if(gold=gold))
    twin = sheet_of(MARA.what_if(might=2).character)
    assert "channeling_limit" in twin.evaluation.results
    assert twin["carry_capacity"] == 150


def test_a_first_edit_works_out_of_the_earlier_sheet_only_what_it_changed():
    before = sample("essence-energy", "mara")
    report_action(before, before.act({"do": "set", "path": "might", "value": "5"}), "might")
    assert "carry_capacity" in before.evaluation.results
    assert "channeling_limit" not in before.evaluation.results
