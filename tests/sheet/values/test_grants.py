"""What is granted counts once, and the same whichever value is read first."""

from itertools import permutations

import pytest

from pyrules import Sheet
from pyrules.creation import summary
from pyrules.review.report import review
from pyrules.view.sheet import sheet_view

SAGES = """
inputs.wits = { default = 5 }
rules.gifts = { formula = "count(talents)" }
rules.bright = { formula = "has(talents.genius)" }
[tables.talents]
catalog.sage = { grants = [{ entry = "talents.genius", when = "wits >= 5" }] }
catalog.genius = { grants = ["wits +1"] }
"""
KNIGHTS = """
inputs.arm = { default = 1, max = 15 }
inputs.worn = { table = "gear", none = "Nothing" }
rules.guard = { formula = "10" }
rules.load = { formula = "sum(item.weight for item in gear)" }
[tables.gear]
inputs.weight = {}
catalog.mail = { weight = 30, grants = ["guard +4"] }
catalog.oath = { grants = ["gear.mail", "arm +2"] }
"""


def picking(sheet, table, *entries):
    for entry in entries:
        sheet = sheet.act({"do": "add_row", "table": table, "entry": entry}).sheet
    return sheet


def test_a_loop_through_a_grant_is_named_whatever_is_read_first(sheet_of):
    sage = picking(sheet_of(SAGES), "talents", "sage")
    for order in permutations(["wits", "gifts", "bright"]):
        fresh = Sheet(sage.character, sage.game)
        troubles = {fresh.explain(path).trouble for path in order}
        assert troubles == {"These depend on each other: having Genius → Wits → having Genius."}
        assert sheet_view(fresh) == sheet_view(Sheet(sage.character, sage.game))


@pytest.mark.parametrize(
    "grant", ['{ entry = "talents.genius", when = "wits >= 5" }', '"wits + wits"']
)
def test_check_names_a_loop_through_a_grant(sheet_of, grant):
    game = sheet_of(SAGES.replace('{ entry = "talents.genius", when = "wits >= 5" }', grant)).game
    [problem] = review(game).problems
    assert (problem.path, "Wits" in problem.message) == ("tables.talents.catalog.sage", True)


def test_a_condition_on_the_unmodified_value_is_no_loop(sheet_of):
    sage = picking(sheet_of(SAGES.replace("wits >=", "unmodified(wits) >=")), "talents", "sage")
    assert (sage["wits"], sage["gifts"], review(sage.game).problems) == (6, 2, [])


@pytest.mark.parametrize("entries", [["oath"], ["mail"], ["oath", "mail"], ["mail", "oath"]])
def test_an_entry_counts_once_whether_picked_granted_or_both(sheet_of, entries):
    knight = picking(sheet_of(KNIGHTS), "gear", *entries)
    assert (knight["guard"], knight["load"]) == (14, 30)


def test_a_picked_row_stands_in_for_the_granted_one(sheet_of):
    knight = picking(sheet_of(KNIGHTS), "gear", "oath").what_if(worn="mail-granted")
    both = knight.act({"do": "add_row", "table": "gear", "entry": "mail"})
    dropped = both.sheet.act({"do": "remove_row", "table": "gear", "row": "mail"})
    assert (both.sheet["worn"], both.notes) == ("mail", ())
    assert (dropped.sheet["worn"], dropped.sheet["guard"]) == ("mail-granted", 14)


def test_a_prefilled_row_is_the_entry_that_has_its_id(sheet_of):
    knight = sheet_of(KNIGHTS + "rows.mail = { weight = 25 }")
    assert (knight["guard"], knight["load"]) == (14, 25)
    assert picking(knight, "gear", "oath")["guard"] == 14


def test_an_inputs_bounds_are_for_what_is_typed(sheet_of):
    assert picking(sheet_of(KNIGHTS).what_if(arm=15), "gear", "oath")["arm"] == 17


def test_only_what_was_typed_counts_against_a_budget(sheet_of):
    step = '[[creation.buy.tasks]]\nspend = ["arm"]\npoints = 6\nspent = "2 * arm + load"\n'
    exact = sheet_of(KNIGHTS + step).what_if(arm=3)
    assert summary(picking(exact, "gear", "oath")) == summary(exact) == []
    assert summary(exact.what_if(arm=4))
