import tomllib
from pathlib import Path

import pytest

import pyrules
from pyrules import Sheet, load_game, sample
from pyrules.game.checking.assembly import assemble
from pyrules.sheet import examples
from pyrules.view.printout import printout
from tests.game.making import EXAMPLES

TEMPLATES = Path(pyrules.__file__).parent / "games/templates"


def printed(show, **more):
    spec = tomllib.loads((EXAMPLES / "outcomes.toml").read_text("utf-8"))
    return Sheet.new(assemble(spec | {"layout": {"play": [{"show": show}]}} | more))


def words(clause):
    return "".join(piece["text"] for piece in clause["pieces"])


def leads(sheet):
    return {each["title"]: [line["lead"] for line in each["clauses"]] for each in printout(sheet)}


def test_rolls_that_are_read_alike_are_told_once():
    told = leads(printed(["bands", "sharp_bands", "under", "health", "rest"]))
    assert list(told) == ["Bands, Sharp bands", "Under", "Rest"]
    assert told["Under"] == ["Pass", "Fail"]


def test_a_table_brings_the_tables_that_it_draws_on():
    told = leads(printed(["loot"]))
    assert list(told) == ["Loot: 1d66", "Beast: 1d3"]
    assert told["Loot: 1d66"] == ["11–26", "31–56", "61 or more"]


def test_paper_has_the_stages_of_a_ladder_and_what_the_buttons_do():
    passages = {each["title"]: each for each in printout(sample("essence-energy", "mara"))}
    # At Stamina 3: each multiple of it, and then ten more.
    assert [(line["lead"], words(line)) for line in passages["Alcohol"]["clauses"]] == [
        ("Goes by", "Stamina points drunk"),
        ("Drunk", "from 3"),
        ("Blackout drunk", "from 6"),
        ("Alcohol poisoning", "from 9"),
        ("Dead of drink", "from 19"),
    ]
    assert "less your reduction" in str(passages["Take a hit"]["description"])
    assert "A d10 and your grapple" in str(printout(sample("essence-energy", "mara")))
    assert words(passages["Attack, Counter"]["clauses"][0]) == "1d10 + Accuracy"
    assert "New round" in passages
    assert not {"End turn", "Set your health and movement"} & set(passages)


def lines(sheet):
    """Title → each clause as one line. Passages of one title are joined."""
    found = {}
    for passage in printout(sheet):
        for line in passage["clauses"]:
            when = words({"pieces": line.get("when", ())})
            text = " ".join(filter(None, [line["lead"], words(line), when and f"when {when}"]))
            found.setdefault(passage["title"], []).append(text)
    return found


def first_sample(template):
    game = load_game(TEMPLATES / template)
    return examples.sample(game, next(iter(game.spec["samples"])))


@pytest.mark.parametrize(
    ("template", "title", "line"),
    [
        ("classes", "Short rest", "Rolls 1d6 + Level"),
        ("classes", "Short rest", "Makes the move Heal (Amount: the roll)"),
        ("classes", "Take damage", "Lowers Health by Damage"),
        ("challenge", "Mark", "Changes Ticks by 12 for Short, 8 for Long, 4 for Great"),
        ("step-dice", "Rally", "Sets Reeling to no when the outcome is neither Blunder nor"),
        ("step-dice", "Check, Attack, Rally", "Fly highest of d10 and d6, exploding"),
        ("step-dice", "Modifiers and conditions", "Wounds takes Wounds off Check when Wounds > 0"),
        ("fate", "Pay", "Lowers Applause by 1"),
    ],
)
def test_paper_says_what_a_button_or_a_penalty_does(template, title, line):
    assert any(each.startswith(line) for each in lines(first_sample(template))[title])


@pytest.mark.parametrize("template", [each.parent.name for each in TEMPLATES.glob("*/game.toml")])
def test_paper_has_how_to_play_and_every_move_of_play_that_has_a_note(template):
    sheet = first_sample(template)
    passages = printout(sheet)
    titles = {title for each in passages for title in each["title"].split(", ")}
    assert passages[0]["title"] == "How to play"
    items = (item for section in sheet.game.layouts["play"] for item in section.items)
    moves = (sheet.game.moves.get(item) for item in items if isinstance(item, str))
    noted = (move for move in moves if move and move.about.note and not move.reading.is_table)
    assert {move.about.label for move in noted} <= titles


def test_paper_says_conditions_in_words():
    told = lines(sample("essence-energy", "mara"))
    assert told["Free action"][-1].endswith("when Free actions taken is a multiple of 2")
    assert "skill is below novice (Armor worn)" in " ".join(told["Modifiers and conditions"])


def test_paper_leaves_out_what_the_tables_rulings_rule_out():
    mara = sample("essence-energy", "mara")
    ruled = mara.apply({"do": "set", "path": "rulings.tier_bonus", "value": "automatic"}).sheet
    before, after = (" ".join(lines(each)["Modifiers and conditions"]) for each in (mara, ruled))
    assert "Tier bonus" not in before
    assert "Tier bonus adds 1" in after
    assert "ruling on Tier bonus" not in after


def test_a_stage_that_holds_already_has_its_reason_in_place_of_a_zero():
    dependent = sample("essence-energy", "mara").what_if({"dependent": True})
    assert "Dependent You are dependent already" in lines(dependent)["Addiction"]


def test_an_outcome_is_printed_without_the_apps_messages():
    steps = [{"say": "Well done"}, {"set": "health", "by": 1}]
    outcome = {"id": "done", "text": "{'High' if roll > 3 else 'Low'}, and over.", "steps": steps}
    spec = {"format": 2, "id": "dares", "title": "Dares", "inputs": {"health": {}}}
    spec["moves"] = {"dare": {"roll": "1d6", "outcomes": [outcome]}}
    [passage] = printout(Sheet.new(assemble(spec)))
    assert [(line["lead"], words(line)) for line in passage["clauses"]] == [
        ("Rolls", "1d6"),
        ("Done", "…, and over. (otherwise)"),
        ("Raises", "Health by 1"),
    ]


def test_only_the_entries_that_were_picked_are_described():
    catalog = {"rope": {"description": "Fifty feet."}, "pole": {"description": "Ten feet."}}
    sheet = printed(["health"], tables={"spells": {"inputs": {"level": {}}, "catalog": catalog}})
    [passage] = printout(sheet.act({"do": "add_row", "table": "spells", "entry": "rope"}).sheet)
    assert passage["title"] == "Rope"
    assert passage["description"][0]["children"] == [{"type": "text", "text": "Fifty feet."}]


def test_a_move_with_a_price_and_outcomes_is_told_once_with_a_line_for_each_pool():
    passages = printout(sample(load_game(TEMPLATES / "crew"), "nessa"))
    [risk] = [each for each in passages if each["title"] == "Take a risk"]
    assert risk["description"]
    lines = [f"{line['lead']} {words(line)}" for line in risk["clauses"]]
    assert lines[:4] == [
        "Raises Stress by 2",
        "Rolls the highest die of as many d6 as (Action + (1 if Push yourself))",
        "Rolls the lowest die of 2d6 (otherwise)",
        "Flawless You do it, and gain an edge.",
    ]


def test_a_sub_species_and_a_culture_of_one_name_each_have_a_title():
    for layout in ("build", "play"):
        titles = {
            getattr(item, "table", ""): section.title
            for section in load_game("essence-energy").layouts[layout]
            for item in section.items
        }
        assert (titles["species"], titles["cultures"]) == ("Sub-species", "Culture")
