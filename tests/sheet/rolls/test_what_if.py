"""The odds of a roll on a sheet with one more of something."""

import pytest

from pyrules import Sheet
from pyrules.view.odds import report_on
from tests.game.making import game


@pytest.mark.parametrize("when", ["roll <= bar", "given(spare=roll, gap) >= 0"])
def test_a_what_if_that_keeps_the_dice_and_moves_the_bar_has_its_own_chances(when):
    rules = game(f"""
    inputs = {{ bar = {{ default = 2 }}, spare = {{}} }}
    rules.gap.formula = "bar - spare"
    rules.test.formula = "1d6 + 0 * bar"
    rules.test.outcomes = [{{ id = "under", when = "{when}" }}, {{ id = "over" }}]
    """)
    report = report_on(Sheet.new(rules).evaluation, {"path": "test"})
    shown = [(each["label"], each["chances"][0]["exact"]) for each in report["what_if"]]
    assert (report["odds"]["chances"][0]["exact"], shown) == ("1/3", [("Bar +1", "1/2")])
