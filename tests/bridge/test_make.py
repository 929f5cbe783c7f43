"""The editor's requests, as the page makes them."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.bridge import handle
from pyrules.bridge.kinds import kind_called
from pyrules.files.contents import read_text
from pyrules.game.reading.files import game_from
from tests.make.drafts import TEXT, shipped

FILES = {"game.toml": TEXT}


def reply(op, **request):
    return json.loads(handle(json.dumps({"op": f"make.{op}", "request": request})))


def ask(op, **request):
    return reply(op, **request)["ok"]


def edit(files, **edit):
    return reply("edit", documents={"draft/1": {"name": "", "files": files}}, seed="1", edit=edit)


def hand_out(draft):
    request = {"documents": {"draft/1": draft}, "seed": "1", "base": "https://example.org/"}
    return ask("hand_out", **request)["result"]


def wren(**changes):
    character = ask("preview", files=FILES)["sheet"]["character"]
    del character["game_file"]
    return character | changes


def test_a_mistake_is_marked_on_its_line_with_a_suggestion():
    text = TEXT.replace("twice(level)", "twice(levle)")
    (mark,) = ask("preview", files={"game.toml": text})["marks"]
    assert "levle" in text.splitlines()[mark["line"] - 1]
    assert "Did you mean “level”?" in mark["message"]


def test_the_preview_keeps_what_was_typed_on_it_for_as_long_as_that_fits():
    played = wren(values={"level": 4})
    kept = ask("preview", files=FILES, character=played)["sheet"]["character"]
    lowered = {"game.toml": TEXT.replace("max = 4", "max = 3")}
    fresh = ask("preview", files=lowered, character=played)["sheet"]["character"]
    assert (kept["values"]["level"], fresh["values"]["level"]) == (4, 3)


def test_a_pinned_value_is_given_only_what_it_needs_and_fails_when_the_rule_changes():
    files = edit(FILES, do="pin", character=wren(), path="guard")["ok"]["documents"]["draft/1"][
        "files"
    ]
    assert game_from(files).spec["examples"]["guard"] == {
        "label": "Guard is 5",
        "given": {"level": 3, "armor": "mail"},
        "expect": {"guard": 5},
    }
    changed = {"game.toml": files["game.toml"].replace("(2 if", "(3 if")}
    examples = ask("review", files=changed)["examples"]
    assert [(each["id"], each["holds"]) for each in examples] == [("plain", True), ("guard", False)]


def test_the_sheet_is_kept_as_a_sample_in_place_of_its_namesake():
    edited = edit(FILES, do="keep", character=wren(values={"level": 4, "favorite": None}))["ok"]
    samples = game_from(edited["documents"]["draft/1"]["files"]).spec["samples"]
    assert samples == {"wren": {"name": "Wren", "values": {"level": 4, "favorite": ""}}}


def test_a_roll_with_no_target_is_charted_against_its_own_average():
    chart = ask("chart", files=shipped()["classes"].files, subject="might_check")
    assert chart["against"] == "12"  # A d20 and Might 1.
    assert chart["series"][0]["points"][chart["ticks"].index("1")]["number"] == 10 / 20


def test_two_copies_of_one_game_are_two_games():
    assert [game_from(ask("copy", mark=mark)["files"]).id for mark in "ab"] == ["game-a", "game-b"]


def test_a_game_of_one_file_is_handed_out_as_written_under_its_title():
    draft = ask("copy", files=shipped()["moves"].files, mark="k3")
    handed = hand_out(draft)
    assert (handed["name"], handed["text"]) == ("dead-letter-office", draft["files"]["game.toml"])


def test_an_overridden_value_cannot_be_pinned():
    overridden = wren(overrides={"guard": {"value": 9}})
    problems = edit(FILES, do="pin", character=overridden, path="guard")["problems"]
    assert "override" in problems[0]["message"]


def test_an_outcome_is_charted_across_the_input_that_it_reads():
    chart = ask("chart", files=FILES, sample="")
    assert (chart["subject"], chart["input"], chart["ticks"]) == ("attack", "level", list("01234"))
    hits = [sum(a + b + n >= 8 for a, b in product(range(1, 7), repeat=2)) / 36 for n in range(5)]
    assert [point["number"] for point in chart["series"][0]["points"]] == hits


def test_a_value_is_charted_across_a_choice():
    chart = ask("chart", files=FILES, subject="guard", input="armor")
    assert [point["number"] for point in chart["series"][0]["points"]] == [3, 5]


def test_a_thing_on_the_sheet_leads_to_its_line():
    found = ask("locate", files=FILES, path="gear.rope.worth")
    assert found["key"] == ["tables", "gear", "rules", "worth"]
    assert TEXT.splitlines()[found["line"] - 1].startswith("rules.worth")


@pytest.mark.parametrize("game", shipped())
def test_a_copy_of_any_game_has_no_mistake_and_is_handed_out_whole(game):
    draft = ask("copy", files=shipped()[game].files, mark="k3")
    files = draft["files"]
    assert [
        mark for mark in ask("review", files=files)["marks"] if mark["severity"] == "error"
    ] == []
    handed = hand_out(draft)
    assert game_from({handed["name"] + ".toml": handed["text"]}).spec == game_from(files).spec
    (linked,) = read_text(handed["link"]).copies
    assert (linked["kind"], linked["data"]["game_file"]) == ("game", game_from(files).spec)


SPLICES = [*"[]{}=,.\"'#\n", '"""', "[[", "[" * 5_000, "a." * 5_000, "{a=" * 2_000, "1", "[]", ""]


@settings(derandomize=True, deadline=None, database=None, max_examples=120)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.sampled_from(SPLICES))
def test_any_text_gives_an_answer_or_a_refusal(at, cut, splice):
    before = TEXT[:at] + splice
    files = {"game.toml": before + TEXT[at + cut :]}
    preview = ask("preview", files=files)
    assert preview["marks"] or preview["sheet"]
    place = {"line": before.count("\n") + 1, "before": before.rpartition("\n")[2]}
    ask("complete", files=files, file="game.toml", **place)
    ask("locate", files=files, key=["rules", "attack"])
    for key in ([], ["rules", "attack"], ["layout", "build", "1"]):
        handle(json.dumps({"op": "forms.form", "request": {"files": files, "key": key}}))
    edit(files, do="add", key=["inputs"], name="Luck")
    edit(files, do="remove", key=["inputs", "level"])


def test_a_draft_with_mistakes_is_a_sound_document_and_compares_by_its_lines():
    kind = kind_called("draft")
    broken = {"name": "", "files": {"game.toml": TEXT.replace('id = "styles"', "id = [")}}
    assert kind.checked(broken) == broken
    (found,) = kind.differences({"name": "", "files": FILES}, broken)
    assert {"game.toml, from line 3", 'id = "styles"', "id = ["} <= set(found.values())


def test_a_random_character_of_a_game_with_no_steps_says_what_it_takes():
    assert "Add a step of creation" in ask("preview", files={"game.toml": TEXT}, seed="1")["remark"]


def test_a_random_character_that_cannot_be_made_says_why():
    steps = '[creation.all]\ntasks = [{ spend = ["level"], points = 9 }]\n'
    assert (
        "blank character" in ask("preview", files={"game.toml": TEXT + steps}, seed="1")["remark"]
    )
