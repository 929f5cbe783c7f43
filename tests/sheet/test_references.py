"""Kinds of sheet, and a character that refers to one."""

import random
import tomllib
from fractions import Fraction

import pytest

import pyrules
from pyrules import PyrulesError, Sheet
from pyrules.creation import random_character, summary
from pyrules.files import make_link, merge
from pyrules.game.checking.assembly import assemble
from pyrules.view.choices import choice_view
from pyrules.view.reference.chapters import reference
from pyrules.view.sheet import sheet_view
from pyrules.view.text.sheet import public, sheet_text
from tests.games.templates.playing import template

FLEET = """
format = 2
id = "fleet"
title = "Fleet"
refers_to = ["band"]
rules.pace = { formula = "band.pace + 1" }
moves.pull = { steps = [{ on = "band", move = "pull" }] }
moves.cheer = { steps = [{ on = "band", modifier = { label = "Cheered", to = "pace", add = 2 } }] }
[kinds.band]
refers_to = ["boat"]
rules.pace = { formula = "boat.oars * 2" }
moves.pull = { steps = [{ on = "boat", move = "snap" }] }
[kinds.boat]
inputs.oars = { default = 4 }
moves.snap = { steps = [{ set = "oars", by = -1 }] }
tables.sails.catalog.lug = { grants = [{ on = "band", to = "pace", add = 10 }] }
"""


def fleet(old="", new=""):
    assert old in FLEET
    return assemble(tomllib.loads(FLEET.replace(old, new, 1)))


def rower(**boat):
    game = fleet()
    band = Sheet.new(game.kinds["band"]).referring_to(Sheet.new(game.kinds["boat"], **boat))
    return Sheet.new(game).referring_to(band)


def crew(**values):
    return Sheet.new(template("crew").kinds["crew"], name="Gulls", **values)


def member(of=None, **values):
    alone = Sheet.new(template("crew"), name="Dob", **values)
    return alone.referring_to(of) if of else alone


def test_a_character_reads_its_crew_and_says_how():
    sheet = member(crew(renown=9))
    assert sheet["nerve"] == 1 + 9 // 4
    assert "the crew’s Standing 2" in str(sheet.explain("nerve"))


def test_an_upgrade_helps_the_members_until_they_leave():
    gulls = crew(upgrades={"felt_oars": {"entry": "felt_oars"}})
    sheet = member(gulls, sneak=2, rig=1)
    assert (sheet["sneak"], sheet["rig"]) == (3, 1)
    assert "Felt oars (crew)" in str(sheet.explain("sneak"))
    assert sheet.act({"do": "refer", "kind": "crew", "sheet": None}).sheet["sneak"] == 2


def test_without_its_crew_only_what_needs_it_says_so():
    sheet = member(sneak=1)
    assert (sheet["nerve"], sheet["sneak"]) == (None, 1)
    assert sheet_view(sheet)["cells"]["nerve"]["text"] == "needs crew"
    result = sheet.act({"do": "move", "path": "act", "entered": "2"})
    assert result.outcome == "botched"
    assert "A step was skipped. It needs its crew." in [note.text for note in result.notes]


def test_a_damaged_crew_does_not_stop_its_member_from_opening():
    character = member(sneak=1).character | {"sheets": {"crew": {"values": {"heat": "hot"}}}}
    sheet = Sheet(character)
    assert (sheet["nerve"], sheet["sneak"]) == (None, 1)
    assert "Its crew can't be opened." in sheet_view(sheet)["sheets"][0]["states"][0]["text"]


def test_an_outcome_changes_the_crew():
    result = member(crew(heat=5), sneak=1).act({"do": "move", "path": "act", "entered": "2"})
    assert result.sheet.other("crew")["heat"] == 6
    assert result.sheet["sneak"] == 0
    notes = [note.text for note in result.notes]
    assert notes[-2:] == ["Gulls: Heat 5 → 6", "Gulls: Hunted: members have −1 Sneak"]


def test_a_choice_has_the_crew_make_its_move():
    sheet = member(crew(), sneak=1).act({"do": "move", "path": "act", "entered": "4"}).sheet
    assert choice_view(sheet, "cost", ["heat"])["remarks"] == ["Gulls: Heat 0 → 1."]
    assert sheet.choose(sheet.choices()[0].id, "heat").sheet.other("crew")["heat"] == 1


def test_a_pool_is_read_by_its_highest_die():
    chances = {"flawless": 1, "clean": 10, "messy": 25 - 9, "botched": 9}
    two = {id: Fraction(n, 36) for id, n in chances.items()}
    assert member(sneak=2).outcomes("act") == member(sneak=1).outcomes("act", push=True) == two
    assert member().outcomes("act")["botched"] == 1 - Fraction(9, 36)


def test_full_stress_asks_for_a_trauma():
    sheet = member(stress=7).move("strain").sheet
    after = sheet.choose(sheet.choices()[0].id, "jumpy").sheet
    assert (after["stress"], after["traumas.jumpy.name"]) == (0, "Jumpy")


def test_stress_that_is_taken_while_a_trauma_waits_asks_for_no_second_one():
    push = {"do": "move", "path": "act", "answers": {"push": True}, "entered": "4 4"}
    sheet = member(sneak=1, stress=7).act(push).sheet.choose("cost", "strain").sheet
    assert (sheet["stress"], [each.id for each in sheet.choices()].count("trauma")) == (1, 1)


def test_a_familiar_helps_while_it_is_up_and_rests_with_its_kindler():
    game = template("classes")
    cat = Sheet.new(game.kinds["familiar"], shapes={"cat": {"entry": "soot_cat"}})
    odile = pyrules.sample(game, "odile")
    assert str(odile.referring_to(cat)["initiative"]) == "1d20+4"
    bereft = odile.referring_to(cat.move("take_damage", amount=7).sheet)
    assert str(bereft["initiative"]) == "1d20+2"
    assert bereft.move("long_rest").sheet.other("familiar")["health"] == 7


@pytest.mark.parametrize(
    "formula", ["count(band.boat.sails)", "1 if has(band.boat.sails.lug) else 0"]
)
def test_a_formula_asks_about_the_rows_of_another_sheet(formula):
    game = fleet("band.pace + 1", formula)
    bands = (rower(sails=sails).other("band") for sails in ({}, {"a": {"entry": "lug"}}))
    sheets = [Sheet.new(game).referring_to(band) for band in bands]
    assert [sheet["pace"] for sheet in sheets] == [0, 1]
    assert Sheet.new(game)["pace"] is None
    assert "’s the number" not in str(sheets[0].explain("pace"))


def test_references_chain():
    assert rower()["pace"] == 9
    assert rower(sails={"lug": {"entry": "lug"}})["pace"] == 19
    assert rower().move("pull").sheet["pace"] == 7
    assert rower().move("cheer").sheet["pace"] == 11


@pytest.mark.parametrize(
    ("old", "new", "path", "words"),
    [
        ("[kinds.boat]", '[kinds.boat]\nrefers_to = ["band"]', ".refers_to", "in a circle"),
        ("[kinds.boat]", '[kinds.boat]\nrefers_to = ["boat"]', "boat.refers_to", "boat → boat"),
        ('["boat"]', '["boat", "character"]', "kinds.band.refers_to", "circle"),
        ('["band"]', '["band", "bnad"]', "refers_to", "no kind of sheet"),
        ("boat.oars", "boat.ores", "kinds.band.rules.pace.formula", "ores"),
        ("boat.oars", "count(s for s in boat.sails)", "pace.formula", "Give boat a rule"),
        ("boat.oars", "count(boat.snails)", "pace.formula", "sails"),
        ('move = "snap"', 'move = "pull"', "kinds.band.moves.pull.steps.0.move", "pull"),
        ('{ on = "band", to', '{ on = "character", to', "lug.grants.0.on", "refers to this"),
        ('to = "pace", add = 10', 'to = "oars", add = 10', "lug.grants.0.to", "oars"),
    ],
)
def test_a_mistake_is_named_at_its_place(old, new, path, words):
    with pytest.raises(PyrulesError) as caught:
        fleet(old, new)
    [problem] = caught.value.problems
    assert problem.path.endswith(path)
    assert problem.path.count("kinds") <= 1
    assert words in problem.message


def test_only_a_sheet_of_the_right_kind_can_be_referred_to():
    with pytest.raises(PyrulesError, match="Dob is no crew"):
        member().act({"do": "refer", "kind": "crew", "sheet": member().character})


def test_a_file_and_a_link_carry_the_crew(tmp_path):
    sheet = member(crew(renown=4))
    pyrules.save_sheet(sheet, tmp_path / "dob.json")
    pyrules.save_sheet(sheet.other("crew"), tmp_path / "gulls.json")
    assert pyrules.open_sheet(tmp_path / "dob.json")["nerve"] == 2
    assert pyrules.open_sheet(make_link(sheet.character, "https://example.test/"))["nerve"] == 2
    assert pyrules.open_sheet(tmp_path / "gulls.json")["standing"] == 1
    assert "Crew: Gulls" in sheet_text(sheet, "markdown")


def test_a_copy_for_strangers_has_none_of_the_crews_notes():
    sheet = member(Sheet(crew(notes="The vault").character | {"id": "g"}))
    assert public(sheet.character, brief=False)["sheets"]["crew"].keys().isdisjoint({"id", "notes"})


def test_a_crew_has_its_own_creation():
    made = random_character(template("crew").kinds["crew"], 3)
    assert (made.character["sheet_kind"], summary(made)) == ("crew", [])
    assert len(made.character["values"]["upgrades"]) == 1


@pytest.mark.parametrize("game", [lambda: template("crew"), lambda: template("classes"), fleet])
def test_the_reference_has_each_kind_and_every_link_leads_somewhere(game):
    for rules in (game(), *game().kinds.values()):
        chapters = reference(rules)["chapters"]
        articles = [a for chapter in chapters for t in chapter["topics"] for a in t["articles"]]
        ids = [article["id"] for article in articles]
        clauses = [clause for article in articles for clause in article["clauses"]]
        pieces = [p for clause in clauses for p in (*clause["pieces"], *clause.get("when", ()))]
        assert len(ids) == len(set(ids))
        assert {p["path"] for p in pieces if "path" in p and ".name" not in p["path"]} <= {*ids}
        assert {f"kind:{kind}" for kind in rules.refers_to} <= {c["id"] for c in chapters}


def test_what_is_kept_from_edit_to_edit_is_what_a_fresh_sheet_gives():
    chance, sheet = random.Random(1), member(crew(), sneak=1)
    for turn in range(60):
        match chance.randrange(4):
            case 0:
                sheet = sheet.move("act", seed=turn).sheet
            case 1:
                loft = {"upgrades": {"loft": {"entry": "warm_loft"}}} if turn % 2 else {}
                sheet = sheet.referring_to(crew(heat=turn % 9, renown=turn % 13, **loft))
            case 2:
                sheet = sheet.act({"do": "set", "path": "sneak", "value": turn % 4}).sheet
            case 3:
                sheet = sheet.act({"do": "refer", "kind": "crew", "sheet": None}).sheet
        assert sheet_view(sheet) == sheet_view(Sheet(sheet.character))


def test_a_merge_takes_the_later_version_of_a_crew_without_asking():
    def holding(changes, **values):
        gulls = crew(heat=changes).character | {"id": "g", "lineage": {"gm": changes}}
        return member(Sheet(gulls), **values).character

    merged = merge(holding(1), holding(2, rig=1), holding(3, charm=2))
    sheet = Sheet(merged.data)
    assert (sheet["rig"], sheet["charm"], sheet.other("crew")["heat"]) == (1, 2, 3)
    assert not merged.conflicts


def test_a_merge_asks_before_it_drops_what_a_move_did_to_the_crew():
    def holding(changes, heat):
        return member(Sheet(crew(heat=heat).character | {"id": "g", "lineage": {"gm": changes}}))

    base = holding(1, heat=1)
    mine = base.act({"do": "move", "path": "act", "entered": "1 1"}).sheet
    assert merge(base.character, mine.character, holding(2, heat=5).character).conflicts


def test_a_member_is_shown_its_crews_clocks_and_what_that_has_to_choose():
    [view] = sheet_view(member(crew(coin=4).move("expand").sheet))["sheets"]
    assert "The tide returns 0/8" in view["facts"]
    assert [state["text"] for state in view["states"]] == ["To choose: Expand: Upgrade"]


def test_a_kinds_label_is_left_as_the_game_wrote_it():
    game = {
        "format": 3,
        "id": "hafen",
        "title": "Hafen",
        "refers_to": ["bande"],
        "rules": {"ruf": {"formula": "bande.ruf"}},
        "kinds": {"bande": {"label": "Rote Bande", "inputs": {"ruf": {}}}},
    }
    why = Sheet({"format": 3, "game": "hafen", "game_file": game}).explain("ruf")
    assert "Rote Bande" in str(why)
    assert "rote bande" not in str(why)
