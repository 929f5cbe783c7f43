"""House rules for a game's other kinds of sheet."""

import pytest

from pyrules import Sheet
from pyrules.campaign.actions import revised
from pyrules.campaign.membership import founded, game_under, joined
from pyrules.make.house_rules import HouseRuleSource, house_rule_form, open_house_rule
from pyrules.view.campaign.catalog import entry_subjects
from pyrules.view.campaign.overview import campaign_view
from pyrules.view.campaign.subjects import subjects_around, subjects_to_add, subjects_to_change
from tests.games.templates.playing import sample_of


@pytest.fixture
def campaign():
    return founded(sample_of("crew"), "ours", "Ours")


def ruled(campaign, key, **slots):
    action = {"do": "house_rule", "subject": {"key": key}, "label": "Fame", "slots": slots}
    return revised(campaign, action)[0]


def test_a_rule_of_the_crew_reaches_what_its_members_read_and_can_be_repealed(campaign):
    own, _ = subjects_around(game_under(campaign).kinds["crew"], "standing")
    after = ruled(campaign, own["key"], formula="renown // 2")
    assert Sheet(joined(sample_of("crew").character, after))["nerve"] == 1 + 5 // 2
    [rule] = campaign_view(after)["house_rules"]
    assert (rule["kind"], rule["subject"]["key"]) == ("Crew: Changed value", own["key"])
    assert revised(after, {"do": "repeal", "id": rule["id"]})[0]["house_rules"] == {}


@pytest.mark.parametrize(
    ("key", "slots", "kind"),
    [
        ("modifiers.", {"to": "standing", "add": 1}, "Crew: New modifier"),
        ("rules.", {"formula": "coin * 2"}, "Crew: New value"),
        ("tables.clocks.rules.", {"formula": "size"}, "Crew: New value of each clock"),
        ("tables.upgrades.catalog.", {"grants": ["standing +1"]}, "List entries"),
    ],
)
def test_a_crew_can_be_given_something_new(campaign, key, slots, kind):
    [rule] = campaign_view(ruled(campaign, f"kinds.crew.{key}", **slots))["house_rules"]
    assert rule["kind"] == kind


def test_everything_of_a_crew_that_is_offered_has_a_form(campaign):
    game = game_under(campaign)
    offered = [*subjects_to_change(game), *entry_subjects(game, "crew.upgrades")]
    for addition in ("value", "roll", "modifier", "random_table"):
        offered += subjects_to_add(game, addition)
    of_crew = [each for each in offered if each["key"].startswith("kinds.crew.")]
    assert "Crew: Notice (thresholds)" in [each["label"] for each in of_crew]
    for subject in of_crew:
        source = HouseRuleSource(open_house_rule(campaign, subject)["files"], campaign, subject)
        assert house_rule_form(source, source.key)["parts"]
