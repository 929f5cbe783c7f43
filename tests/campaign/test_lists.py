import csv
from base64 import b64encode
from io import StringIO

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.campaign.actions import revised
from pyrules.campaign.membership import following, founded, joined
from pyrules.sheet.upgrade.carrying_over import carry_over

GAME = {
    "format": 2,
    "id": "packs",
    "title": "Packs",
    "inputs": {"might": {"default": 1}},
    "rules": {"load": {"formula": "sum(item.weight for item in gear)"}},
    "tables": {
        "gear": {
            "inputs": {"weight": {"label": "Pounds", "fractions": True}},
            "catalog": {"rope": {"name": "Rope", "weight": 5}, "tent": {"name": "Tent"}},
        }
    },
}
BLANK = Sheet({"format": 2, "game": "packs", "game_file": GAME})
CELLS = "Name,Pounds,Tags,Grants\nBog lantern,2.5,Light; Tools,might +1\nRope,5,,\nTent,20,,\n"


@pytest.fixture
def campaign():
    return founded(BLANK, "c", "Ours")


def typed(campaign, id, name, **slots):
    subject = {"key": f"tables.gear.catalog.{id}"}
    return revised(
        campaign, {"do": "house_rule", "subject": subject, "label": name, "slots": slots}
    )[0]


def pasted(campaign, text):
    return revised(campaign, {"do": "spreadsheet", "table": "gear", "text": text})[0]


def picking(campaign, entry):
    return (
        Sheet(joined(BLANK.character, campaign))
        .act({"do": "add_row", "table": "gear", "entry": entry})
        .sheet
    )


def own(campaign):
    [rule] = campaign["house_rules"].values()
    return rule["overlay"]["tables"]["gear"]["catalog"]


def test_a_typed_entry_is_picked_corrected_for_everyone_and_outlived_by_its_rows(campaign):
    first = typed(campaign, "", "Bog lantern", weight=2, grants=["might +1"])
    sheet = picking(first, "bog_lantern")
    assert (sheet["load"], sheet["might"]) == (2, 2)
    second = typed(first, "bog_lantern", "Fen lantern", weight="3")
    sheet = Sheet(following(sheet.character, first, second))
    assert (sheet["load"], sheet["might"], sheet["gear.bog_lantern.name"]) == (3, 2, "Fen lantern")
    third, _ = revised(second, {"do": "repeal", "id": "tables.gear.catalog.bog_lantern"})
    sheet = carry_over(sheet, following(sheet.character, second, third)).sheet
    assert (third["house_rules"], sheet["load"], sheet["gear.bog_lantern.name"]) == (
        {},
        3,
        "Fen lantern",
    )


def test_an_entry_of_the_book_is_completed_and_the_rest_follows_the_book(ask, campaign):
    form = ask("forms.house_rule", campaign=campaign, subject={"key": "tables.gear.catalog.tent"})
    assert typed(campaign, "tent", form["label"], **form["slots"])["house_rules"] == {}
    assert picking(typed(campaign, "rope", "Rope", weight=None), "rope")["load"] == 0
    completed = typed(campaign, "tent", form["label"], weight="20")
    assert (own(completed), picking(completed, "tent")["load"]) == ({"tent": {"weight": "20"}}, 20)


def test_a_new_entry_never_takes_the_place_of_one_with_its_name(campaign):
    assert picking(typed(campaign, "", "Rope", weight="1"), "rope")["load"] == 5


@pytest.mark.parametrize("column", ["weight", "requires", "grants"])
def test_a_mistake_is_placed_at_its_field(campaign, column):
    with pytest.raises(PyrulesError) as refused:
        typed(campaign, "", "Anvil", **{column: ["mihgt"] if column == "grants" else "mihgt"})
    [problem] = refused.value.problems
    assert (problem.path.partition(".")[0], "house rule" in problem.message) == (column, False)


@pytest.mark.parametrize(
    "saved",
    [
        CELLS.encode(),
        CELLS.replace("\n", "\r\n").encode("utf-8-sig"),
        CELLS.replace(",", "\t").encode("utf-16"),
    ],
)
def test_a_spreadsheet_is_previewed_and_only_what_is_new_is_kept(ask, campaign, saved):
    request = {"campaign": campaign, "table": "gear", "base64": b64encode(saved).decode()}
    preview = ask("spreadsheets.preview", **request)
    assert [line["effect"] for line in preview["entries"]] == ["new", "same", "changed"]
    after = pasted(campaign, preview["text"])
    assert (list(own(after)), picking(after, "bog_lantern")["load"]) == (
        ["bog_lantern", "tent"],
        2.5,
    )
    [rule] = ask("campaign.describe", campaign=after)["house_rules"]
    assert [(line["label"], line["text"]) for line in rule["lines"]] == [
        ("Adds", "Bog lantern"),
        ("Changes", "Tent"),
    ]


def test_a_line_changes_the_entry_of_its_name_and_leaves_its_other_columns(campaign):
    renamed = typed(campaign, "tent", "Yurt", description="Round.")
    assert own(pasted(renamed, "Name,Pounds\nYurt,40")) == {
        "tent": {"name": "Yurt", "description": "Round.", "weight": "40"}
    }


def test_the_preview_names_each_bad_cell_and_nothing_is_added(ask, campaign):
    text = "name,weight,requires\nAnvil,heavy,\nFine,1,\nYoke,2,mihgt > 2\n"
    problems = ask("spreadsheets.preview", campaign=campaign, table="gear", pasted=text)["problems"]
    assert [(each["line"], each["entry"], each["column"]) for each in problems] == [
        (2, "Anvil", "Pounds"),
        (4, "Yoke", "Requires"),
    ]
    with pytest.raises(PyrulesError, match="not a number"):
        pasted(campaign, text)


def test_an_export_stays_text_in_a_spreadsheet_and_comes_back_the_same(ask, campaign):
    hostile = typed(
        campaign, "", "=cmd|' /C calc'!A0", description="@SUM(1)\n- a list", weight="-1"
    )
    exported = ask("spreadsheets.export", campaign=hostile, table="gear")
    cells = [cell for line in csv.reader(StringIO(exported)) for cell in line]
    assert [cell for cell in cells if cell.startswith(("=", "@", "+", "-"))] == ["-1"]
    assert pasted(hostile, exported) == hostile
