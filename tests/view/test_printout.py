import tomllib

from pyrules import Sheet, sample
from pyrules.game.checking.assembly import assemble
from pyrules.view.printout import printout
from tests.game.making import EXAMPLES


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
        ("Drunk", "from 3"),
        ("Blackout drunk", "from 6"),
        ("Alcohol poisoning", "from 9"),
        ("Dead of drink", "from 19"),
    ]
    assert "less your reduction" in str(passages["Take a hit"]["description"])
    assert "A d10 and your grapple" in str(passages["Grapple"]["description"])
    assert words(passages["Attack, Counter"]["clauses"][0]) == "1d10 + Accuracy"
    assert "New round" in passages
    assert not {"End turn", "Add an item"} & set(passages)


def test_an_outcome_is_printed_without_the_apps_messages():
    steps = [{"say": "Well done"}, {"set": "health", "by": 1}]
    outcome = {"id": "done", "text": "{'High' if roll > 3 else 'Low'}, and over.", "steps": steps}
    spec = {"format": 2, "id": "dares", "title": "Dares", "inputs": {"health": {}}}
    spec["moves"] = {"dare": {"roll": "1d6", "outcomes": [outcome]}}
    [passage] = printout(Sheet.new(assemble(spec)))
    assert [(line["lead"], words(line)) for line in passage["clauses"]] == [
        ("Rolls", "1d6"),
        ("Done", "…, and over. (otherwise)"),
        ("Changes", "Health by 1"),
    ]


def test_only_the_entries_that_were_picked_are_described():
    catalog = {"rope": {"description": "Fifty feet."}, "pole": {"description": "Ten feet."}}
    sheet = printed(["health"], tables={"spells": {"inputs": {"level": {}}, "catalog": catalog}})
    [passage] = printout(sheet.act({"do": "add_row", "table": "spells", "entry": "rope"}).sheet)
    assert passage["title"] == "Rope"
    assert passage["description"][0]["children"] == [{"type": "text", "text": "Fifty feet."}]
