"""Choices from moves, from grants and from creation; levels; and prices."""

import json
import tomllib
from fractions import Fraction

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.creation import random_character, summary
from pyrules.files import merge
from pyrules.game.checking.assembly import assemble
from pyrules.view.choices import choice_view
from pyrules.view.printout import printout
from pyrules.view.sheet import sheet_view
from pyrules.view.text.sheet import sheet_text
from tests.games.templates.playing import sample_of, template, throw

TEXT = """
format = 2
id = "divers"
title = "Divers"
inputs = { air = { default = 6, min = 0 }, nerve = { default = 1 }, xp = {}, pearls = {} }

[tables.scars.catalog]
deaf = { grants = ["nerve -1"] }
stiff = {}
bold = { requires = "nerve >= 3" }

[tables.skills]
inputs = { rank = { min = 0, max = 3 }, expert = { type = "flag" } }
rules.price = { formula = "2 * (rank + 1)" }
rows = { swim.rank = 1, knots.rank = 0 }
catalog.salvage = {}

[tables.schools]
inputs.level = { default = 1 }
catalog.reef.grants = [{ choose = "expertise" }, { level = 2, to = "nerve", add = 2 }]

[choices]
scar = { pick = "scars", steps = [{ set = "air", to = 6 }] }
expertise = { pick = "skills.expert" }

[choices.training]
spend = "skills.rank"
points = "xp"
cost = "price"
least = 0
steps = [{ set = "xp", by = "-spent" }]

[choices.haul.options]
pearl = { steps = [{ set = "pearls", by = "rolled(1d6)" }] }
breath = { label = "Catch your breath", steps = [{ set = "air", by = 1 }] }
shark = { when = "nerve > 5" }
chart = {}

[moves.dive]
prompts.breaths = { min = 0, max = 6 }
price = [{ set = "air", by = "-breaths" }]
roll = "1d6 + 2 * breaths + air"
outcomes = [
  { id = "deep", when = "roll >= 12", steps = [{ choose = "haul", count = 2 }] },
  { id = "shallow" },
]
follow_ups.again = { reroll.roll = true }
steps = [{ when = "air == 0", choose = "scar" }]

[moves.train]
steps = [{ choose = "training" }]
"""
DIVERS = assemble(tomllib.loads(TEXT))


def waiting(sheet):
    return [choice["id"] for choice in sheet_view(sheet)["choices"]]


def reloaded(sheet):
    return Sheet(json.loads(json.dumps(sheet.character)))


def deep():
    return throw(Sheet.new(DIVERS), "dive", "6", breaths=1).sheet


def leveled(sheet, *classes):
    for id in classes:
        sheet = sheet.move("level_up").sheet.choose("level", id).sheet
    return sheet


class TestPrices:
    def test_the_roll_and_its_odds_read_the_sheet_as_paid(self):
        diver = Sheet.new(DIVERS)
        # 1d6 + 4 + the 4 air that are left reaches 12 on a 4, 5 or 6.
        assert diver.outcomes("dive", breaths=2)["deep"] == Fraction(1, 2)
        dived = throw(diver, "dive", "3", breaths=2)
        assert (dived.roll.total, dived.sheet["air"]) == (11, 4)

    def test_a_button_shows_the_dice_that_it_will_roll(self):
        move = '[moves.kick]\nprice = [{ set = "air", by = -2 }]\nroll = "surge"\n'
        game = assemble(tomllib.loads(f'{TEXT}{move}[rules]\nsurge.formula = "1d6 + air"'))
        assert sheet_view(Sheet.new(game))["moves"]["kick"]["dice"]["text"] == "1d6+4"

    def test_a_follow_up_does_not_pay_again(self):
        dived = Sheet.new(DIVERS).move("dive", breaths=2, seed=1).sheet
        assert dived.follow("again").sheet["air"] == 4

    def test_a_spell_from_a_higher_slot(self):
        cast = throw(sample_of("classes"), "spells.cinder_fan-granted.cast", "1 1 1 1", higher=True)
        assert (cast.roll.total, cast.sheet["sparks"], cast.sheet["flames"]) == (4 + 3, 3, 1)


class TestMoves:
    def test_it_is_stored_and_holds_up_nothing(self):
        sheet = reloaded(deep().act({"do": "set", "path": "xp", "value": 1}).sheet)
        [choice] = sheet.choices()
        assert (choice.label, choice.instruction) == ("Dive: Haul", "Choose 2")
        assert list(choice.options) == ["pearl", "breath", "chart"]

    def test_options_take_their_steps_once(self):
        after = deep().choose("haul", "Catch your breath", "pearl", seed=1).sheet
        assert (after["air"], 1 <= after["pearls"] <= 6, after.choices()) == (6, True, [])
        with pytest.raises(PyrulesError, match="No choice called"):
            after.choose("haul")

    @pytest.mark.parametrize(
        ("options", "problem"),
        [
            (["chart"], "not enough"),
            (["chart", "chart"], "no option on offer"),
            (["chart", "shark"], "no option on offer"),
            (["chart", "pearl", "breath"], "too much"),
        ],
    )
    def test_a_wrong_answer_is_refused(self, options, problem):
        with pytest.raises(PyrulesError, match=problem):
            deep().choose("haul", *options)

    def test_chance_repeats_with_its_seed_and_reaches_every_pair(self):
        labels = [deep().choose("haul", seed=seed).label for seed in range(30)]
        assert labels[0] == deep().choose("haul", seed=0).label
        assert len({frozenset(label.removeprefix("Haul: ").split(", ")) for label in labels}) == 3

    def test_a_follow_up_that_overturns_the_outcome_takes_its_choice_back(self):
        again = {"do": "follow", "id": "again"}
        sheets = [Sheet.new(DIVERS).move("dive", breaths=2, seed=n).sheet for n in range(20)]
        results = [sheet.act(again) for sheet in sheets if waiting(sheet)]
        assert {(each.outcome, *waiting(each.sheet)) for each in results} == {
            ("deep", "haul"),
            ("shallow",),
        }

    def test_a_pick_from_a_catalog(self):
        spent = Sheet.new(DIVERS).move("dive", breaths=6).sheet
        assert list(spent.choices()[1].options) == ["deaf", "stiff"]
        scarred = spent.choose("scar", "deaf").sheet
        assert (scarred["nerve"], scarred["air"], waiting(scarred)) == (0, 6, ["haul"])

    def test_it_can_be_skipped(self):
        assert "choices" not in deep().act({"do": "dismiss", "id": "haul"}).sheet.character

    def test_experience_buys_ranks_at_rising_prices(self):
        asked = Sheet.new(DIVERS, xp=9).move("train").sheet
        after = asked.choose("training", "knots", "knots", "salvage").sheet
        assert [after[path] for path in ("skills.knots.rank", "skills.salvage.rank")] == [2, 1]
        assert after["xp"] == 9 - 2 - 4 - 2
        with pytest.raises(PyrulesError, match="too much"):
            asked.choose("training", "swim", "swim")

    def test_a_preview_foretells_no_dice(self):
        def changed(*taken):
            return [each["label"] for each in choice_view(deep(), "haul", taken)["changes"]]

        assert (changed("breath", "chart"), changed("pearl", "chart")) == (["Air"], [])


class TestLevels:
    def test_two_classes_on_one_character(self):
        both = leveled(sample_of("classes"), "warden", "warden")
        assert (both["level"], both["health_max"], both["flames_max"]) == (5, 4 + 5 + 9 + 12, 2)
        assert waiting(both) == ["classes.warden.stance.2"]
        assert both.choose("classes.warden.stance.2", "wall").sheet["defense"] == 10 + 2 + 4 + 1

    def test_the_preview_says_what_changes_and_what_comes_next(self):
        view = choice_view(sample_of("classes").move("level_up").sheet, "level", ["kindler"])
        assert {"label": "Full health", "before": "16", "after": "20"} in view["changes"]
        assert view["remarks"] == ["Next you choose: Growth."]

    def test_what_was_chosen_goes_with_its_level_and_comes_back(self):
        odile = sample_of("classes")
        fourth = leveled(odile, "kindler").choose("classes.kindler.growth.4", "wits", "grace").sheet
        assert [(term.label, term.amount) for term in fourth.explain("wits").applied] == [
            ("Kindler 4", 1)
        ]
        third = reloaded(fourth.move("level_down", calling="kindler").sheet)
        assert third.values() == odile.values()
        again = leveled(third, "kindler")
        assert (again.values(), waiting(again)) == (fourth.values(), [])

    def test_losing_a_first_level_loses_the_class(self):
        odile = sample_of("classes")
        lost = leveled(odile, "warden").move("level_down", calling="warden").sheet
        assert lost.values() == odile.values()

    def test_an_answer_can_be_changed(self):
        odile = sample_of("classes").choose("classes.kindler.spell.3", "hearth").sheet
        assert "spells.hearth-granted.slot" in odile
        assert "spells.noon-granted.slot" not in odile

    def test_a_cap_holds(self):
        asked = leveled(sample_of("classes").what_if(wits=4), "kindler")
        with pytest.raises(PyrulesError, match="no option on offer"):
            asked.choose("classes.kindler.growth.4", "wits", "wits")

    def test_a_tick_and_a_modifier_of_a_level(self):
        pupil = Sheet.new(DIVERS, schools={"reef": {"entry": "reef"}})
        taught = pupil.choose("schools.reef.expertise", "knots").sheet
        assert [taught[f"skills.{id}.expert"] for id in ("swim", "knots")] == [False, True]
        second = taught.what_if({"schools.reef.level": 2})
        assert (taught["nerve"], second["nerve"]) == (1, 3)
        assert "Nerve +2" in sheet_text(second, "markdown")
        gone = taught.act({"do": "remove_row", "table": "skills", "row": "knots"}).sheet
        assert waiting(gone) == ["schools.reef.expertise"]

    def test_print_says_what_was_taken_at_each_level(self):
        [kindler] = [each for each in printout(sample_of("classes")) if each["title"] == "Kindler"]
        told = [(each["lead"], each["pieces"][0]["text"]) for each in kindler["clauses"]]
        assert told[1:] == [("Level 2", "Old maps, Cinder fan"), ("Level 3", "Noon")]

    def test_answers_follow_renames(self):
        pupil = Sheet.new(DIVERS, schools={"reef": {"entry": "reef"}})
        stored = pupil.choose("schools.reef.expertise", "knots").sheet.move("train").sheet.character
        text, renames = TEXT, {}
        for old, new in [
            ("schools", "guilds"),
            ("guilds.reef", "guilds.kelp"),
            ("skills.knots", "skills.ropes"),
            ("choices.expertise", "choices.forte"),
            ("choices.training", "choices.drill"),
        ]:
            text, renames[old] = text.replace(old.split(".")[-1], new.split(".")[-1]), new
        game = tomllib.loads(text) | {"version": "2", "renames": renames}
        later = Sheet(stored | {"game_file": game})
        assert later["skills.ropes.expert"] is True
        assert [choice.label for choice in later.choices()] == ["Train: Drill"]

    def test_two_answers_to_one_choice_are_a_conflict_and_two_choices_merge(self):
        base = leveled(sample_of("classes"), "kindler", "warden", "warden")
        wall, ram = (base.choose("classes.warden.stance.2", id).sheet for id in ("wall", "ram"))
        wise = base.choose("classes.kindler.growth.4", "wits", "wits").sheet
        both = merge(base.character, wall.character, wise.character)
        assert (list(both.conflicts), waiting(Sheet(both.data))) == ([], [])
        clash = merge(base.character, wall.character, ram.character)
        assert list(clash.conflicts) == ["chosen.classes.warden.stance.2"]


class TestCreation:
    @pytest.mark.parametrize("game", [template("classes"), template("moves"), "essence-energy"])
    def test_settling_every_choice_leaves_only_what_must_be_typed(self, game):
        sheet = Sheet.new(game)
        for seed in range(40):
            if choices := sheet.choices():
                sheet = sheet.choose(choices[0].id, seed=seed).sheet
        assert sheet.choices() == []
        assert [each for each in summary(sheet) if each.kind == "unfinished"] == []

    def test_a_grant_asks_in_the_step_that_picks_it(self):
        kindler = Sheet.new(template("classes")).choose("calling 1", "kindler").sheet
        assert summary(kindler)[0][::2] == ("To choose: Kindler 1: First spells", "calling")

    def test_a_random_character_has_answered_its_grants(self):
        assert not any(waiting(random_character(template("classes"), seed)) for seed in range(6))


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('choose = "scar"', 'choose = "scare"', "Did you mean “scar”?"),
        ('choose = "expertise"', 'choose = "scar"', "can't be taken back"),
        ("inputs.level =", "inputs.grade =", "needs a column called “level”"),
        ('pick = "scars",', 'pick = "scars", spend = ["air"],', "A choice is one of"),
        ('by = "-breaths"', 'to = "0"', "A price has “set” and “by”"),
        ('pick = "skills.expert"', 'ask = "air"', "has “choices” or a “table”"),
        ('"nerve > 5"', '"schools.reef.name > 5"', "Only a number can be read"),
    ],
)
def test_a_mistake_is_named(old, new, problem):
    with pytest.raises(PyrulesError) as refused:
        assemble(tomllib.loads(TEXT.replace(old, new)))
    assert problem in str(refused.value)


@pytest.mark.parametrize("option", ["", "*", "a.b", "a.b.c", "gone", "level", "x" * 250])
def test_a_stored_answer_that_names_nothing_is_asked_again(option):
    pupil = Sheet.new(DIVERS, schools={"reef": {"entry": "reef"}})
    fourth = leveled(sample_of("classes"), "kindler")
    for sheet, id in [(pupil, "schools.reef.expertise"), (fourth, "classes.kindler.growth.4")]:
        chosen = sheet.character.get("chosen", {}) | {id: [option], option: [option]}
        odd = Sheet(sheet.character | {"chosen": chosen, "choices": {"x": {"choice": "gone"}}})
        assert (odd.values(), waiting(odd)) == (sheet.values(), [id])


def test_the_command_line_lists_and_settles(cli, tmp_path):
    file = tmp_path / "odile.json"
    file.write_text(json.dumps(sample_of("classes").character), "utf-8")
    assert cli("choose", file).out == "No choice is waiting.\n"
    assert "  warden: Warden" in cli("choose", file, "--move", "level_up").out
    chosen = cli("choose", file, "--move", "level_up", "level", "warden")
    assert Sheet(json.loads(chosen.out))["level"] == 4


def test_grants_and_moves_together_raise_a_number_no_higher_than_its_max():
    text = """
    format = 2
    id = "capped"
    title = "Capped"
    inputs = { nerve = { default = 1, max = 2 }, wits = { default = 1, max = 9 } }
    choices.grow.spend = ["nerve", "wits"]
    moves.train.steps = [{ choose = "grow" }]
    tables.schools.catalog.reef.grants = [{ choose = "grow" }, "nerve +5"]
    tables.schools.catalog.deep.grants = [{ choose = "grow" }]
    """
    start = Sheet.new(assemble(tomllib.loads(text)))
    for entry in ("reef", "deep"):
        start = start.act({"do": "add_row", "table": "schools", "entry": entry}).sheet
    start = start.act({"do": "move", "path": "train"}).sheet
    assert len(waiting(start)) == 3
    for first in waiting(start):
        sheet = start.act({"do": "choose", "id": first, "options": ["nerve"]}).sheet
        assert sheet["nerve"] == 2 + 5
        for second in waiting(sheet):
            with pytest.raises(PyrulesError, match=r"(?i)nerve"):
                sheet.act({"do": "choose", "id": second, "options": ["nerve"]})
            assert sheet.act({"do": "choose", "id": second, "options": ["wits"]}).sheet["wits"] == 2
