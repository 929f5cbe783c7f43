"""What is told of a move at a target, beforehand and afterwards, where it is no plain hit."""

import pytest

from pyrules import Sheet
from pyrules.view.action_report import report_action
from pyrules.view.story import story_text
from pyrules.view.targets import target_list
from tests.game.making import game

GAME = game("""
inputs.life = { of = "10", stays_full = true }
inputs.prone = { type = "flag" }
inputs.marked = { type = "flag" }
tables.scars.inputs.depth = {}
moves.fall.steps = [{ set = "prone", to = true }, { set = "marked", to = true }]
moves.scar.steps = [{ add = "scars", values = { name = "'Cut'", depth = "1" } }]
moves.bleed.steps = [{ set = "life", by = -1 }, { say = "Bleeds down to {life}. Life {life}" }]
moves.trip.steps = [{ when = "rolled(1d4) > 0", on = "target", move = "fall" }]
moves.shove.steps = [{ when = "rolled(1d4) > 3", on = "target", move = "fall" }]
moves.brand.steps = [{ on = "target", move = "scar" }]
moves.nick.steps = [{ on = "target", move = "bleed" }]
layout.build = [{ show = ["life", "prone", "scars"] }]
layout.play = [{ show = ["life", "prone", "scars"] }]
""")
ANN, BO = Sheet.new(GAME, name="Ann"), Sheet.new(GAME, name="Bo")


@pytest.mark.parametrize(
    ("path", "story"),
    [("trip", "Bo, Prone yes"), ("brand", "Bo gains Cut"), ("nick", "Bleeds down to 9. Bo 9/10")],
)
def test_the_story_tells_each_change_that_the_sheet_shows(path, story):
    [target] = report_action(ANN, ANN.move(path, at=BO))["targets"]
    assert story_text(target["story"]) == story


def test_what_is_no_number_has_its_chance_of_changing():
    [line] = target_list(ANN.evaluation, {"do": "move", "path": "shove"}, {"bo": BO.evaluation})
    assert [(each["label"], each["chance"]["exact"]) for each in line["expected"]] == [
        ("Prone", "1/4")
    ]
