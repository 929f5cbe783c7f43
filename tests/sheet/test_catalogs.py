import json

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.game.checking.assembly import assemble
from pyrules.game.reading.files import game_from
from pyrules.review.report import review
from pyrules.view.picker import picker_entry, picker_page
from pyrules.view.sheet import sheet_view
from tests.game.making import EXAMPLES, blocks

WITCHES = (EXAMPLES / "witches.toml").read_text(encoding="utf-8")


@pytest.fixture
def witch(sheet_of):
    return sheet_of(WITCHES)


def pick(sheet, key):
    table, entry = key.split(".")
    return sheet.act({"do": "add_row", "table": table, "entry": entry}).sheet


def drop(sheet, key):
    table, row = key.split(".")
    return sheet.act({"do": "remove_row", "table": table, "row": row})


def test_a_row_stores_only_what_differs_and_a_correction_reaches_it(witch):
    witch = pick(witch, "hexes.blaze").what_if({"hexes.blaze.school": "air", "hexes.blaze.cost": 3})
    assert witch.character["values"]["hexes"] == {"blaze": {"entry": "blaze", "school": "air"}}
    spec = json.loads(json.dumps(witch.game.spec))
    spec["tables"]["hexes"]["catalog"]["blaze"] |= {"cost": 4, "name": "Flare"}
    corrected = Sheet(witch.character, assemble(spec))
    assert [corrected[f"hexes.blaze.{c}"] for c in ("name", "cost", "school")] == [
        "Flare",
        4,
        "air",
    ]


def test_an_entry_has_its_own_roll_and_move_and_others_hide_them(witch):
    witch = pick(pick(pick(witch, "hexes.blaze"), "hexes.glow"), "covens.bog")
    assert (str(witch["hexes.blaze.harm"]), witch["fiery"]) == ("2d6+2", 1)
    assert witch.move("hexes.blaze.blaze:cast").sheet["mana"] == 3  # 5, 1 for Glow, less 3.
    assert witch.move("hexes.blaze.cast").label == "Cast: Éclat blaze"
    with pytest.raises(PyrulesError, match="no move or roll"):
        witch.move("hexes.glow.blaze:cast")
    view = sheet_view(witch)
    assert [row.get("moves") for row in view["rows"]["hexes"]] == [["blaze:cast"], None]
    assert [view["cells"][f"hexes.{id}.harm"].get("hidden") for id in ("blaze", "glow")] == [
        None,
        True,
    ]


def test_grants_are_named_in_explanations_and_go_with_their_pick(witch):
    moon = pick(witch, "covens.moon")
    assert [moon[path] for path in ("wits", "night_eyes", "known", "mana")] == [3, True, 1, 6]
    assert [(term.label, term.text) for term in moon.explain("wits").applied] == [("Moon", "+2")]
    assert sheet_view(moon)["rows"]["hexes"][0]["granted_by"] == "Moon"
    assert "wits" not in moon.character["values"]
    result = drop(moon.what_if(favorite="Glow"), "covens.moon")
    assert result.sheet.values() == witch.values()
    assert not result.sheet.character["values"].get("hexes")
    assert [note.text for note in result.notes] == ["Lost Glow.", "Favorite is now No favorite."]


def test_a_grant_on_a_condition_comes_and_goes_with_it(witch):
    young = pick(witch, "covens.moon")
    result = young.act({"do": "set", "path": "age", "value": 3})
    old = result.sheet.what_if(favorite="blaze-granted")
    assert [note.text for note in result.notes] == ["Gained Éclat blaze."]
    assert [(s["known"], "hexes.blaze-granted.cost" in list(s)) for s in (young, old)] == [
        (1, False),
        (2, True),
    ]
    assert old.what_if(age=2).explain("favorite").text == "No favorite"
    assert sheet_view(old) == sheet_view(Sheet(json.loads(json.dumps(old.character)), old.game))


def test_a_granted_row_can_be_given_up_and_comes_back_with_a_new_pick(witch):
    without = drop(pick(witch, "covens.moon"), "hexes.glow-granted").sheet
    assert (without["known"], without["mana"]) == (0, 5)
    assert pick(pick(without, "covens.bog"), "covens.moon")["known"] == 1


def test_a_players_own_row_shows_beside_granted_ones(witch):
    moon = pick(witch, "covens.moon")
    assert moon["known"] == 1
    assert moon.act({"do": "add_row", "table": "hexes", "name": "Mine"}).sheet["known"] == 2


def test_a_renamed_entry_keeps_its_rows_picked_or_granted(sheet_of):
    game = sheet_of('renames = { "hexes.gleam" = "hexes.glow" }\n' + WITCHES).game
    hexes = {"a": {"entry": "gleam"}, "gleam-granted": {"cost": 7}}
    old = {"format": 2, "game": "witches", "game_version": "0"}
    new = Sheet(old | {"values": {"covens": {"m": {"entry": "moon"}}, "hexes": hexes}}, game)
    assert (new["hexes.a.name"], new["hexes.glow-granted.cost"]) == ("Glow", 7)


def test_a_single_pick_replaces_the_last(witch):
    witch = pick(pick(witch, "covens.moon"), "covens.bog")
    assert (witch.character["values"]["covens"], witch["wits"]) == ({"bog": {"entry": "bog"}}, 1)


def test_an_entrys_name_stands_for_it_when_typed_and_in_a_file(witch, sheet_of):
    typed = witch.act({"do": "add_row", "table": "hexes", "name": "éclat BLAZE"}).sheet
    assert typed["hexes.blaze.cost"] == 3
    assert sheet_of(WITCHES, hexes={"x": {"entry": "Éclat Blaze"}})["hexes.x.cost"] == 3
    with pytest.raises(PyrulesError, match="Did you mean “blaze”"):
        sheet_of(WITCHES, hexes={"x": {"entry": "blase"}})


def test_the_picker_says_why_a_requirement_fails_and_the_entry_can_still_be_taken(witch):
    assert picker_page(witch, "hexes")["entries"][1]["unmet"] == [
        "Wits is 1, less than 3.",
        "You don't have Moon.",
        "You are blind at night.",
        "Wait 1 year.",
    ]
    assert len(sheet_view(pick(witch, "hexes.blaze"))["rows"]["hexes"][0]["warnings"]) == 4


def test_search_puts_names_first_and_filters_count_what_is_left(witch):
    def found(query, **filters):
        return [entry["id"] for entry in picker_page(witch, "hexes", query, filters)["entries"]]

    assert (found("GLOW"), found("eclat things"), found("zzz")) == (
        ["glow", "blaze"],
        ["blaze"],
        [],
    )
    assert (found("", tags=["Fire"]), found("", cost=["1", "3"], school=["air"])) == (
        ["blaze"],
        ["glow"],
    )
    facets = picker_page(witch, "hexes", "", {"cost": ["3"]})["facets"]
    assert {f["id"]: [(o["label"], o["count"]) for o in f["options"]] for f in facets} == {
        "cost": [("1", 1), ("3", 1)],
        "school": [("Air", 0), ("Ash", 1)],
        "tags": [("Fire", 1)],
    }


def test_the_picker_shows_what_a_pick_would_change(witch):
    view = picker_entry(witch, "covens", "moon")
    assert [tuple(change.values()) for change in view["changes"]] == [
        ("Wits", "1", "3"),
        ("Mana", "5", "6"),
        ("Night eyes", "no", "yes"),
        ("Known", "0", "1"),
    ]
    assert view["grants"] == ["Glow", "Éclat blaze, when Age ≥ 3"]
    assert picker_entry(witch, "hexes", "blaze")["fields"][-1] == {"label": "Harm", "text": "2d6+1"}


def test_games_with_catalogs_pass_their_check_the_manuals_too(witch):
    manual = game_from({"game.toml": blocks("catalogs.md")[0]})
    assert review(witch.game).problems == review(manual).problems == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("cots = 1", "catalog.x.cots: .* “cost”"),
        ("cost = 'lots'", "catalog.x.cost: “lots” is not a number"),
        ("harm = '1d6 + witz'", "catalog.x.harm.*“wits”"),
        ("requires = 'wits'", "catalog.x.requires: "),
        ("grants = ['wits']", "grants.0: Write “VALUE \\+1”"),
        ("grants = ['hexes.glo']", "“glow”"),
        ("grants = ['hexes.x']", "grants itself"),
    ],
)
def test_a_wrong_entry_is_refused_at_its_key(sheet_of, entry, cause):
    with pytest.raises(PyrulesError, match=cause):
        sheet_of(f"{WITCHES}[tables.hexes.catalog.x]\n{entry}")


def test_a_grant_whose_condition_reads_its_own_table_ends(sheet_of):
    grant = "{ entry = 'hexes.glow', when = 'count(hexes) > 0' }"
    witch = pick(sheet_of(f"{WITCHES}[tables.hexes.catalog.x]\ngrants = [{grant}]"), "hexes.x")
    assert witch["wits"] == 1
    assert sheet_view(witch)["rows"]["hexes"][-1]["id"] == "x"
