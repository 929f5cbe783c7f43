from contextlib import suppress

import pytest

from pyrules.errors import PyrulesError
from pyrules.make import edits
from pyrules.make.candidates import WANTED
from pyrules.make.captions import place_of
from pyrules.make.checking import findings
from pyrules.make.forms import form
from pyrules.make.keywords import keyword_at, schema
from pyrules.make.outlines import OUTLINES
from pyrules.make.renaming import change_id
from pyrules.make.starters import STARTERS, starters_for
from pyrules.sheet.examples import sample
from tests.game.making import HEAD
from tests.make.drafts import TEXT, keys_in, shipped, styles
from tests.sheet.rolls.duel import RULES as DUEL


def parts(source, *key):
    found = form(source, key)["parts"]
    shown = [part.get("field") or part.get("list") or part["link"] for part in found]
    return {each["key"][-1]: each for each in shown}


def ids(part):
    return [option["id"] for option in part["options"]]


def errors(source):
    return [mark["message"] for mark in findings(source)["marks"] if mark["severity"] == "error"]


def test_a_form_offers_every_keyword_of_the_schema():
    fields = parts(styles(), "inputs", "level")
    assert fields.keys() == schema()["$defs"]["InputSpec"]["properties"].keys()
    assert (fields["max"]["kind"], fields["max"]["text"]) == ("number", "4")
    assert (fields["of"]["kind"], ids(fields["meter"])) == ("formula", ["bar", "pips", "clock"])


def test_a_form_leads_with_the_keys_of_its_sort_and_a_step_has_no_others():
    def leading(*key):
        found = form(styles(), key)["parts"]
        return [
            name for name, part in zip(parts(styles(), *key), found, strict=True) if part["common"]
        ]

    assert leading()[:4] == ["title", "tagline", "inputs", "rules"]
    assert leading("inputs", "level") == ["label", "default", "min", "max", "note"]
    assert leading("inputs", "armor") == ["label", "choices", "note"]
    assert {*parts(styles(), "moves", "train", "steps", "1")} == {"add", "values", "when", "each"}


def test_outlines_and_candidates_name_only_keys_that_exist():
    models = schema()["$defs"] | {"GameSpec": schema()}
    named = {tuple(place.split(".")) for place in WANTED}
    for model, outlines in OUTLINES.items():
        keys = (f"{each.signs} {each.first} {each.others or ''}".split() for each in outlines)
        named |= {(model, key.partition("=")[0]) for each in keys for key in each}
    assert {(model, key) for model, key in named if key not in models[model]["properties"]} == set()


def test_a_key_that_takes_a_name_offers_those_that_fit():
    assert ids(parts(styles(), "moves", "train", "steps", "0")["set"]) == [
        "level",
        "armor",
        "favorite",
    ]
    assert ids(parts(styles(), "inputs", "armor")["default"]) == ["none", "mail"]
    assert ids(parts(styles(), "layout", "build", "0")["show"]) == [
        "attack",
        "train",
        "winter",
        "gear",
    ]
    assert ids(parts(styles(), "layout", "build", "1", "show", "0")["more"]) == [
        "level",
        "weight",
        "worth",
    ]


def test_a_list_sums_up_its_items_in_words():
    steps = parts(styles(), "moves", "train")["steps"]["items"]
    assert [step["summary"] for step in steps] == ["Change level by weeks", "Add to Gear"]


def test_a_mistake_is_placed_in_the_forms_words():
    source = styles(TEXT.replace('"attack", "train", "winter"', '"attack", "train"'))
    assert [mark["place"] for mark in findings(source)["marks"]] == ["Winter"]
    assert (
        place_of(source.data, ("rules", "attack", "outcomes", "0", "when")) == "Attack → Hit → When"
    )


def test_a_flood_of_wrong_keys_makes_no_endless_form():
    flood = "".join(f"key{number} = 1\n" for number in range(1000))
    assert len(parts(styles(flood + TEXT))) < 150


def test_a_row_s_form_has_its_table_s_columns():
    assert parts(styles(), "tables", "gear", "rows", "rope")["weight"]["text"] == "5"


@pytest.mark.parametrize("game", shipped())
def test_forms_reach_everything_in_a_game(game):
    source = shipped()[game]
    kinds = {tuple(key[::2]): key for key in keys_in(source.data)}
    for key in list(kinds.values())[:150]:
        assert form(source, key)["key"] in (list(key), list(key[:-1])), key


def test_the_form_of_what_is_gone_is_the_one_around_it():
    assert form(styles(), ("rules", "attack", "outcomes", "7", "steps"))["key"][-1] == "outcomes"


@pytest.mark.parametrize(
    "key",
    [
        *((kind,) for kind in ("inputs", "rules", "tables", "moves", "ladders", "rulings")),
        *((kind,) for kind in ("warnings", "creation", "samples", "tags", "functions", "choices")),
        ("tables", "gear", "inputs"),
        ("tables", "gear", "rules"),
        ("tables", "gear", "catalog"),
        ("inputs", "armor", "choices"),
        ("rules", "attack", "outcomes"),
        ("rules", "attack", "outcomes", "0", "steps"),
        ("rules", "attack", "follow_ups"),
        ("tables", "gear", "moves"),
        ("moves", "winter", "steps"),
        ("layout", "play"),
    ],
    ids=".".join,
)
def test_whatever_is_added_works_at_once(key):
    source = edits.add(styles(), ("choices",), "Toll", "Options").source
    for starter in starters_for(keyword_at(source.data, key).child("0")):
        assert errors(edits.add(source, key, "Sixth Sense", starter.label).source) == []


def test_every_starter_is_of_a_model_that_exists():
    assert STARTERS.keys() <= schema()["$defs"].keys()


def test_a_number_added_by_form_feeds_a_formula_typed_by_form():
    source, _, key = edits.add(styles(), ("inputs",), "Élan", "Number")
    source = edits.set_text(source, (*key, "default"), " 4 ").source
    source = edits.set_text(source, ("rules", "guard", "formula"), "elan * level").source
    assert sample(source.game, "wren")["guard"] == 12
    assert source.game.cells["elan"].about.label == "Élan"


def test_an_added_name_never_hides_or_replaces_another():
    assert edits.add(styles(), ("inputs",), "Guard").key == ("inputs", "guard_2")


def test_a_new_outcome_comes_before_the_one_that_always_holds():
    source, _, key = edits.add(styles(), ("rules", "attack", "outcomes"), "Graze")
    ids = [outcome["id"] for outcome in source.data["rules"]["attack"]["outcomes"]]
    assert (ids, key[-1]) == (["hit", "graze", "miss"], "1")


def test_a_removed_definition_leaves_the_layouts():
    source = edits.remove(styles(), ("moves", "winter")).source
    assert source.game.spec["layout"]["play"] == [{"show": ["attack", "train"]}]


def test_names_typed_with_commas_become_a_list_where_one_may_stand():
    source = edits.set_text(styles(), ("modifiers", "armored", "to"), "guard, load").source
    assert source.game.spec["modifiers"]["armored"]["to"] == ["guard", "load"]


def built(source, *additions):
    for key, *asked in additions:
        source = edits.add(source, tuple(key.split(".")), *asked).source
    return source


def test_a_whole_game_is_made_from_nothing_by_adding_alone():
    source = built(
        styles('format = 2\nid = "supper"\ntitle = "Supper"\n'),
        ("inputs", "Knife work", "Number"),
        ("inputs", "Palate", "Number"),
        ("inputs", "Composure", "Meter"),
        ("inputs", "Station", "Choice", ["Grill", "", "Crêpes"]),
        ("tables", "Recipes", "Catalog", ["Soup", "Soufflé"]),
        ("tables.recipes.catalog.soup.grants", "", "", ["palate +1"]),
        ("moves", "Panic", "Move"),
        ("moves.panic.steps", "", "Change a value"),
        ("creation", "Skills"),
        ("creation.skills.tasks", "", "Spend points"),
        ("creation.skills.tasks", "", "Pick from a catalog"),
        ("layout.play", "Service"),
        ("tables.recipes.moves", "Serve", "Move"),
    )
    spec = source.game.spec
    assert findings(source)["marks"] == []
    assert spec["inputs"]["station"]["choices"] == {"grill": "Grill", "crepes": "Crêpes"}
    assert source.data["moves"]["panic"]["steps"] == [{"set": "composure", "by": -1}]
    assert source.data["creation"]["skills"]["tasks"][1:] == [
        {"spend": ["knife_work", "palate"], "points": 2},
        {"label": "Recipes", "pick": "recipes"},
    ]
    assert [each["title"] for each in spec["layout"]["play"]] == [
        "Moves",
        "Values",
        "Recipes",
        "Service",
    ]
    assert 'catalog.souffle = { name = "Soufflé" }' in source.files["game.toml"]


@pytest.mark.parametrize("game", shipped())
def test_any_task_or_step_can_be_added_to_any_game(game):
    source = built(shipped()[game], ("creation", "Extra"), ("moves", "Extra", "Move"))
    for key, model in ("creation.extra.tasks", "TaskSpec"), ("moves.extra.steps", "StepSpec"):
        for starter in STARTERS[model]:
            with suppress(PyrulesError):  # It has no such thing to start from.
                source = built(source, (key, "", starter.label))
    assert len(source.game.creation[-1].tasks) > 2


def test_a_step_with_nothing_to_act_on_says_what_to_add_first():
    source = built(styles('format = 2\nid = "a"\ntitle = "A"\n'), ("moves", "Rest", "Move"))
    with pytest.raises(PyrulesError, match="no number yet"):
        built(source, ("moves.rest.steps", "", "Change a value"))


def test_a_list_that_cannot_be_empty_goes_with_its_last_entry():
    source = styles()
    for _ in range(2):
        source = edits.remove(source, ("rules", "attack", "outcomes", "0")).source
    assert "outcomes" not in source.game.spec["rules"]["attack"]


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ("roll-under", "inputs.look"),
        ("fate", "tables.aspects"),
    ],
)
def test_a_removed_definition_leaves_the_samples(game, key):
    source = edits.remove(shipped()[game], tuple(key.split("."))).source
    (kept,) = source.data["samples"].values()
    assert key.partition(".")[2] not in kept["values"]


def test_a_game_begun_from_nothing_shows_its_numbers_in_play():
    source = built(styles('format = 2\nid = "a"\ntitle = "A"\n'), ("inputs", "Grit", "Number"))
    assert [section.items for section in source.game.layouts["play"]] == [("grit",)]


def test_a_new_grid_charts_two_numbers():
    source = built(styles(), ("inputs", "Grit", "Number"), ("grids", "Both"))
    assert (errors(source), source.data["grids"]["both"]["formula"]) == ([], "level + grit")


def test_only_the_first_step_of_creation_asks_for_the_name():
    source = built(styles(), ("creation", "One"), ("creation", "Two"))
    tasks = [step["tasks"] for step in source.game.spec["creation"].values()]
    assert tasks == [[{"ask": ["name"]}], [{"show": []}]]


def test_a_random_table_is_given_totals_by_its_form():
    source = built(styles(), ("moves", "Sky", "Random table", ["Rain", "Sun", "Fog"]))
    results = ("moves", "sky", "results")
    assert parts(source, "moves", "sky")["results"]["totals"] == ["1", "2", "3"]
    source = edits.set_totals(source, (*results, "2"), "3+").source
    source = edits.set_totals(source, (*results, "3+"), "3-5").source
    source = edits.add(source, results, "Hail").source
    assert source.data["moves"]["sky"]["roll"] == "1d3"
    source = edits.set_text(source, ("moves", "sky", "roll"), "1d6").source
    expected = {"1": "Rain", "2": "Sun", "3-5": "Fog", "6": "Hail"}
    assert source.game.spec["moves"]["sky"]["results"] == expected


def test_lines_that_begin_with_totals_get_the_dice_that_cover_them():
    source = built(styles(), ("moves", "Sky", "Random table", ["2-6: Rain", "7-12: Sun: hot"]))
    assert source.game.spec["moves"]["sky"] == {
        "roll": "2d6",
        "results": {"2-6": "Rain", "7-12": "Sun: hot"},
    }


def test_a_wrong_key_suggests_only_keys_of_its_own_kind():
    source = styles(TEXT + "[moves.x]\nstages = []\n[grids.x]\ntags = []")
    messages = {problem.path: problem.message for problem in source.mentions.problems}
    assert messages["grids.x.tags"] == "There is no key “tags” here."
    assert "Did you mean" in messages["moves.x.stages"]


def test_an_example_that_the_book_gets_wrong_says_so():
    failing = [
        each for each in findings(shipped()["essence-energy"])["examples"] if not each["holds"]
    ]
    assert failing
    assert all(each["disagrees"] for each in failing)


def test_the_keys_that_reach_a_target_have_their_fields():
    source = styles(HEAD + DUEL)
    assert parts(source, "moves", "lunge")["against"]["text"] == "target.parry"
    assert parts(source, "rules", "parry", "outcomes", "0")["stops"]["kind"] == "flag"
    step = parts(source, "moves", "lunge", "steps", "1")
    assert (ids(step["on"]), "hurt" in ids(step["move"])) == (["target"], True)
    renamed = change_id(source, ("rules", "parry"), "block").files["game.toml"]
    assert 'against = "target.block"' in renamed


def test_every_key_of_a_model_is_in_some_form():
    for model, outlines in OUTLINES.items():
        if all(each.others is not None for each in outlines):
            offered = {key for each in outlines for key in f"{each.first} {each.others}".split()}
            assert offered == schema()["$defs"][model]["properties"].keys(), model


def test_each_sort_of_grant_can_be_added_and_given_a_level():
    source = edits.add(styles(), ("choices",), "Boon", "Raise a number").source
    source = edits.add(source, ("tables",), "Callings", "Catalog", ["Monk", "Sage"]).source
    source = edits.add(source, ("tables", "callings", "inputs"), "Level").source
    monk = ("tables", "callings", "catalog", "monk")
    for starter in parts(source, *monk)["grants"]["starters"][1:]:
        assert starter["asks"] == "nothing"
        source, _, key = edits.add(source, (*monk, "grants"), "", starter["label"])
        assert "level" in parts(source, *key)
        source = edits.set_text(source, (*key, "level"), "3").source
    assert errors(source) == []
    assert source.data["tables"]["callings"]["catalog"]["monk"]["grants"] == [
        {"to": "level", "add": 1, "level": 3},
        {"entry": "callings.sage", "level": 3},
        {"choose": "boon", "level": 3},
    ]
    assert ids(parts(source, *monk, "grants", "1")["entry"]) == ["callings.sage"]


def test_a_grant_of_another_sheet_offers_the_values_of_the_one_that_gets_it():
    oars = ("kinds", "crew", "tables", "upgrades", "catalog", "felt_oars", "grants", "0")
    fields = parts(shipped()["crew"], *oars)
    assert (ids(fields["on"]), "sneak" in ids(fields["to"])) == (["character"], True)
