"""What the sheet says is what a player would say."""

import pytest

from pyrules import PyrulesError, Sheet, load_game, sample
from pyrules.game.checking.assembly import assemble
from pyrules.view.action_report import report_action
from pyrules.view.differences import differences
from pyrules.view.sheet import sheet_view
from pyrules.view.why import why_view

MARA = sample("essence-energy", "mara")
SWORD = "weapons.sword.attack"


def after(sheet, *actions):
    for action in actions:
        sheet = sheet.act(action).sheet
    return sheet


def with_trait(entry):
    return after(MARA, {"do": "add_row", "table": "traits", "entry": entry})


def new_sheet(**parts):
    return Sheet.new(assemble({"format": 3, "id": "test", "title": "Test", **parts}))


def test_a_tile_has_words_and_its_explanation_has_notation():
    sheet = new_sheet(rules={"pool": {"formula": "successes(4d6, 5)"}, "hit": {"formula": "2d6+3"}})
    cells = sheet_view(sheet)["cells"]
    assert cells["pool"] == {"text": "4d6, counting 5 or more", "notation": "4d6cs>=5"}
    assert cells["hit"] == {"text": "2d6+3"}
    assert why_view(sheet, "pool")["text"] == "4d6cs>=5"


@pytest.mark.parametrize(
    ("label", "on_tile", "amount"),
    [("Advantage", "Advantage", ""), ("High ground", "High ground: advantage", "advantage")],
)
def test_a_modifier_that_is_named_after_its_effect_says_it_once(label, on_tile, amount):
    modifier = {"label": label, "to": SWORD, "advantage": True}
    added = MARA.act({"do": "modifier", "modifier": modifier})
    sheet = added.sheet
    assert [added.label] == sheet_view(sheet)["cells"][SWORD]["modified"] == [on_tile]
    assert why_view(sheet, SWORD)["applied"][0]["amount"] == amount
    roll = report_action(sheet, sheet.act({"do": "roll", "path": SWORD}))["roll"]
    assert roll["dice"] == "highest of 2d10, +6"
    assert roll["terms"][-1] == {"label": label, "amount": amount, "changes_dice": True}


@pytest.mark.parametrize(
    ("trait", "name", "skill"),
    [("apprentice_monk", "Apprentice Monk", "dodge"), ("archer", "Archer", "archery")],
)
def test_a_grant_is_named_on_the_row_and_in_all_that_rests_on_it(trait, name, skill):
    sheet = with_trait(trait)
    [row] = (row for row in sheet_view(sheet)["rows"]["skills"] if row["id"] == skill)
    assert row["grants"] == {name: "Counts as expertise"}
    for column in ("total", "check"):
        why = why_view(sheet, f"skills.{skill}.{column}")
        assert [(each["label"], each["path"]) for each in why["causes"]] == [
            (name, f"skills.{skill}.trained")
        ]
        assert name not in [each["label"] for each in why["skipped"]]
    assert "causes" not in why_view(sheet, "skills.hide.total")


def test_addict_shows_the_two_that_it_gives():
    cells = sheet_view(with_trait("addict"))["cells"]
    # At Vitality 4 the limits are 4 and 8, and the book adds 2 to each.
    assert cells["addiction_limit"] == {"text": "6", "number": 6, "modified": ["Addict +2"]}
    assert cells["overdose_limit"] == {"text": "10", "number": 10, "modified": ["Addict +2"]}


def test_an_overrides_reason_goes_wherever_the_override_does():
    override = {"value": 9, "label": "Giant’s belt"}
    result = MARA.act({"do": "override", "path": "grapple", "override": override})
    assert result.label == "Grapple overridden to 9 (Giant’s belt)"
    assert why_view(result.sheet, "grapple")["override_reason"] == "Giant’s belt"
    assert "Overridden (Giant’s belt)." in repr(result.sheet.explain("grapple"))
    assert differences(MARA, result.sheet)[0]["after"] == "9 (Giant’s belt)"


def test_a_comparison_has_a_house_rule_in_the_games_words():
    overlay = {"rules": {"carry_capacity": {"formula": "might * 77", "note": "Strong backs."}}}
    rules = {"backs": {"label": "Backs", "overlay": overlay}}
    campaign = {"id": "table", "name": "Table", "house_rules": rules}
    found = differences(MARA, Sheet(MARA.character | {"campaign": campaign}))
    told = {each["label"]: each["after"] for each in found}
    assert told["House rule: Backs"] == "Might × 77; Note: Strong backs."


def test_a_row_that_cannot_answer_a_prompt_is_told_why():
    slots = {"inputs": {"left": {}}, "rows": {"third": {"left": 0}}}
    cast = {"prompts": {"slot": {"table": "slots", "where": "left > 0"}}, "steps": [{"say": "Zap"}]}
    sheet = new_sheet(tables={"slots": slots}, moves={"cast": cast})
    with pytest.raises(PyrulesError, match=r"Third can't be chosen for this\. Left is 0\."):
        sheet.act({"do": "move", "path": "cast", "answers": {"slot": "third"}})


def test_the_dice_of_a_random_table_are_not_taken_for_its_result():
    moves = {"a_name": {"results": ["Ann", "Bo"]}, "ask": {"steps": [{"say": "{a_name}"}]}}
    sheet = new_sheet(moves=moves)
    [thrown] = report_action(sheet, sheet.act({"do": "move", "path": "ask"}))["more"]
    assert thrown["label"] == "Roll on “A name”"


@pytest.mark.parametrize("row", ["weapons.sword", "armors.jerkin", "gear.rope"])
def test_whatever_is_left_behind_is_marked(row):
    table, id = row.split(".")
    rows = sheet_view(MARA.what_if({f"{row}.left_behind": True}))["rows"][table]
    marked = {each["id"]: each["warnings"][0]["text"] for each in rows if "warnings" in each}
    assert marked[id] == "Left behind"


def test_a_very_long_number_is_refused_in_our_own_words(tmp_path):
    (tmp_path / "game.toml").write_text(f"format = 3\ninputs.might.default = {'9' * 5000}")
    with pytest.raises(PyrulesError, match=r"game.toml:2: A number can have 15 digits\.$"):
        load_game(tmp_path)


def test_an_outcome_with_nothing_to_say_leaves_no_note():
    outcomes = [{"id": "done", "text": "{'High' if roll > 6 else ''}"}]
    sheet = new_sheet(moves={"dare": {"roll": "1d6", "outcomes": outcomes}})
    assert not sheet.act({"do": "move", "path": "dare"}).notes
