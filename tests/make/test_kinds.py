"""The editor's forms reach into a game's other kinds of sheet."""

import pytest

from pyrules import Sheet
from pyrules.make import completion, edits
from pyrules.make.candidates import candidates
from pyrules.make.handing_out import hand_out
from pyrules.make.locating import definition_of
from pyrules.make.pinning import keep_sample
from pyrules.make.renaming import change_id
from pyrules.make.source import Source
from pyrules.review.report import review
from pyrules.sheet.examples import sample
from pyrules.sheet.upgrade.carrying_over import carry_over
from tests.make.drafts import shipped
from tests.make.test_renaming import definitions

CREW = ("kinds", "crew")
ABOUT_THE_CREW = [CREW, *(key for key in definitions(shipped()["crew"]) if key[:2] == CREW)]


def numbers(sheet):
    [crew] = (sheet.other(kind) for kind in sheet.game.refers_to)
    return [[v for v in each.values().values() if isinstance(v, int)] for each in (sheet, crew)]


def handed_out(source):
    return Source({"game.toml": hand_out(source, None, "https://example.test/")[0]["text"]}).game


@pytest.mark.parametrize("key", ABOUT_THE_CREW, ids=".".join)
def test_a_rename_in_a_kind_is_followed_by_the_game_and_by_earlier_sheets(key):
    source = shipped()["crew"]
    nessa = sample(source.game, "nessa")
    game = handed_out(change_id(source, key, "renamed"))
    assert review(game).problems == []
    assert numbers(sample(game, "nessa")) == numbers(nessa)
    moved = nessa.character | {"game_file": dict(game.spec)}
    for updated in (Sheet(moved), carry_over(nessa, moved).sheet):
        assert numbers(updated) == numbers(nessa)
    crew = nessa.other("crew")
    alone = Sheet(crew.character | {"game_file": dict(game.spec)})
    assert (list(alone.values().values())[:3], alone.character.get("notes")) == ([3, 5, 2], None)


def test_a_grant_follows_a_rename_on_the_sheet_that_receives_it():
    game = change_id(shipped()["crew"], ("inputs", "sneak"), "prowl").game
    assert sample(game, "nessa")["prowl"] == 3


def test_a_crew_keeps_an_upgrade_that_the_game_has_dropped():
    source = shipped()["crew"]
    upgrades = {"friend": {"entry": "a_friend_at_court"}}
    member = Sheet.new(source.game).referring_to(
        Sheet.new(source.game.kinds["crew"], upgrades=upgrades)
    )
    gone = (*CREW, "tables", "upgrades", "catalog", "a_friend_at_court")
    game = handed_out(edits.remove(source, gone).source)
    after = carry_over(member, member.character | {"game_file": dict(game.spec)}).sheet
    assert after["nerve"] == member["nerve"] == 2


@pytest.mark.parametrize("key", ABOUT_THE_CREW, ids=".".join)
def test_removing_from_a_kind_leaves_a_game_that_works(key):
    assert review(edits.remove(shipped()["crew"], key).source.game).problems == []


def test_a_kind_can_be_made_in_the_forms_alone():
    source = edits.add(shipped()["fate"], ("kinds",), "Air ship").source
    ship = ("kinds", "air_ship")
    source = edits.add(source, (*ship, "inputs"), "Hull", "Meter").source
    source = edits.add(source, (*ship, "layout", "play"), "Deck").source
    source = edits.add(source, (*ship, "moves"), "Scrape").source
    source = edits.add(source, (*ship, "moves", "scrape", "steps"), "", "Change a value").source
    source = edits.add(source, ("moves",), "Dive").source
    source = edits.add(source, ("moves", "dive", "steps"), "", "Have another sheet move").source
    game = source.game
    assert review(game).problems == []
    pilot = Sheet.new(game).referring_to(Sheet.new(game.kinds["air_ship"], hull=4))
    assert pilot.move("dive").sheet.other("air_ship")["hull"] == 3


def test_names_are_offered_from_the_sheet_that_they_belong_to():
    data = shipped()["crew"].data

    def offered(*key):
        return {option["id"] for option in candidates(data, key)}

    assert "draw_heat" in offered("choices", "cost", "options", "heat", "steps", "0", "move")
    assert "heat" in offered("moves", "act", "outcomes", "3", "steps", "0", "set")
    assert offered(*CREW, "moves", "draw_heat", "steps", "0", "set") == {"coin", "renown", "heat"}
    typed = completion.in_value(data, ("rules", "nerve", "formula"), "crew.sta")
    assert [each["word"] for each in typed] == ["standing"]
    crew = shipped()["crew"].game.kinds["crew"]
    assert definition_of(crew, "heat") == [*CREW, "inputs", "heat"]


def test_a_sample_is_kept_with_its_crew():
    source = shipped()["crew"]
    nessa = sample(source.game, "nessa").act({"do": "move", "path": "act", "entered": "1 1 1"})
    assert sample(keep_sample(source, nessa.sheet).source.game, "nessa").other("crew")["heat"] == 3


def test_a_kinds_spreadsheet_is_edited_renamed_and_removed_like_any_other():
    upgrades = (*CREW, "tables", "upgrades")
    source = edits.paste(shipped()["crew"], "crew.upgrades", "Name,Grants\nSafe,+2 Coin").source
    source = edits.set_text(source, (*upgrades, "catalog", "safe", "description"), "Iron.").source
    source = change_id(change_id(source, (*CREW, "inputs", "coin"), "gold"), upgrades, "perks")
    assert source.files["crew.perks.csv"].endswith("safe,Safe,gold +2,Iron.\n")
    assert list(edits.remove(source, (*CREW, "tables", "perks")).source.files) == ["game.toml"]
