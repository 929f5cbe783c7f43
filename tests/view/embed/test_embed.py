import json
import re
import zlib
from base64 import urlsafe_b64decode
from pathlib import Path

import pytest

import pyrules
from pyrules.files import read_character
from pyrules.files.packing import unpack
from pyrules.game.definitions import Input
from pyrules.paths import parse_path
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.snippets import snippet
from pyrules.view.embed.token import token
from tests.game.making import EXAMPLES
from tests.view.hostile import NAME, Parsed, named

MARA = pyrules.sample("essence-energy", "mara")
BRANNOCH = pyrules.sample("odd-talents", "brannoch")
WITCH = (
    pyrules.Sheet.new(pyrules.load_game(EXAMPLES / "witches.toml"), age=3)
    .apply({"do": "add_row", "table": "covens", "entry": "moon"})
    .sheet
)


def carried(sheet, **options):
    return unpack(token(make_embed(sheet, options)[1]))


def calculator(sheet, path):
    view = carried(sheet, show="rule", path=path)["drawn"]["calculator"]
    return [field["path"] for field in view["inputs"]], view["tables"], view["grids"]


def test_a_calculators_inputs_are_those_of_its_formula():
    assert calculator(MARA, "carry_capacity") == (["might", "vitality"], [], [])
    endurance = (["armor", "talents.endurance.dice"], [], ["endurance_grid"])
    assert calculator(BRANNOCH, "net_armor_penalty") == endurance
    assert calculator(BRANNOCH, "endurance_grid") == endurance


def test_a_calculator_offers_what_only_another_branch_reads():
    # With nothing drunk, the ladder never looks at Stamina.
    inputs, *_ = calculator(pyrules.Sheet.new("essence-energy"), "alcohol")
    assert inputs == ["stamina", *(f"drinks.{d}.servings" for d in ("ale", "cider", "mead"))]


def test_a_sum_over_an_empty_table_offers_to_add_a_row():
    assert calculator(pyrules.Sheet.new("essence-energy"), "potency") == ([], ["doses"], [])


@pytest.mark.parametrize("sheet", [MARA, BRANNOCH, WITCH], ids=["Mara", "Brannoch", "Witch"])
def test_the_part_of_a_character_that_a_rule_carries_gives_the_same_value(sheet):
    last_of_each = {parse_path(path).key: path for path in sheet}
    cells = sheet.game.cells
    paths = [path for key, path in last_of_each.items() if not isinstance(cells[key].origin, Input)]
    assert len(paths) > 2
    for path in paths:
        part, _ = make_embed(sheet, {"show": "rule", "path": path})
        assert part[path] == sheet[path], path


def test_only_the_whole_sheet_carries_the_notes_and_none_a_library_id():
    sheet = pyrules.Sheet(MARA.character | {"id": "mine", "notes": "traitor"})
    whole = read_character("https://example.org/" + carried(sheet, show="sheet")["link"])
    assert whole["notes"] == "traitor"
    assert "id" not in whole
    for options in (
        {"show": "card"},
        {"show": "rule", "path": "pain"},
        {"show": "roll", "path": "d6"},
    ):
        assert "traitor" not in json.dumps(carried(sheet, **options))
    copy = pyrules.open_sheet("https://example.org/" + carried(sheet, show="card")["link"])
    assert "notes" not in copy.character


def test_a_snippet_carries_only_the_values_that_it_draws():
    drawn = carried(MARA, show="rule", path="carry_capacity")["drawn"]
    assert drawn["view"]["cells"].keys() == {"might", "vitality", "carry_capacity"}
    assert drawn["game"]["fields"].keys() == {"might", "vitality", "carry_capacity"}


def test_a_whole_sheet_carries_nothing_twice_and_marks_only_changed_rulings():
    content = carried(MARA, show="sheet")
    assert "character" not in content
    assert content["drawn"]["view"]["cells"]["might"] == 4
    assert "rulings" not in content["drawn"]["view"]["cells"]["defense"]
    ruled = MARA.apply({"do": "set", "path": "rulings.halves", "value": "up"}).sheet
    assert carried(ruled, show="sheet")["drawn"]["view"]["cells"]["defense"]["rulings"] == [
        "halves"
    ]


def test_a_roll_carries_its_exact_odds():
    outcomes = carried(MARA, show="roll", path="2d6")["drawn"]["roll"]["odds"]["outcomes"]
    assert [round(o["chance"] * 36) for o in outcomes] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    "base", ["https://example.org/sheet", "https://example.org/sheet/index.html?x=1#/new"]
)
def test_the_sites_address_may_be_copied_from_the_address_bar(base):
    address = snippet(*make_embed(MARA, {"show": "card"}), "address", base)
    assert address.startswith("https://example.org/sheet/embed.html#")


@pytest.mark.parametrize("way", ["iframe", "script"])
def test_neither_a_name_nor_an_address_breaks_out_of_a_snippet(way):
    def elements(name, base):
        return Parsed(snippet(*make_embed(named(name), {"show": "card"}), way, base)).elements

    hostile = elements(f'"{NAME}', 'https://example.org/"onload="x"><b>/')
    assert hostile == elements("Plain", "https://example.org/")


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("sheet", "carry_capacity", 200),
        ("card", "talents.strike.pool", 7),
        ("rule", "carry_capacity", 120),
        ("grid", "net_armor_penalty", 1),
        ("roll", "skills.one_handed.total", 6),
        ("own-game", "light", 30),
    ],
)
def test_a_snippet_of_format_1_is_worked_out_again_to_the_same_value(name, path, value):
    text = (Path(__file__).parents[1] / f"fixtures/format-1/{name}.txt").read_text("utf-8")
    packed = re.search(r'(?:data-pyrules="|embed.html#)([\w-]+)', text)[1]
    content = json.loads(zlib.decompress(urlsafe_b64decode(packed + "==")))
    sheet, _ = make_embed(pyrules.Sheet(content["character"]), content["options"])
    assert sheet[path] == value


@pytest.mark.parametrize(
    ("path", "chances"),
    [
        ("under", {"pass": "3/5", "fail": "2/5"}),  # A d20 at or under 12.
        ("danger", {"strong": "139/600", "weak": "131/300", "miss": "199/600"}),
        ("loot", ["1/3", "1/2", "1/6"]),
    ],
)
def test_a_roll_or_table_carries_its_outcomes_and_all_that_they_read(path, chances):
    sheet = pyrules.Sheet.new(pyrules.load_game(EXAMPLES / "outcomes.toml"), strength=12, gold=7)
    part, content = make_embed(sheet, {"show": "roll", "path": path})
    for each in (content, make_embed(part, content["options"])[1]):
        found = {c["id"]: c["exact"] for c in each["drawn"]["roll"]["odds"]["chances"]}
        assert chances in (found, list(found.values()))
    assert (part["gold"] == 7) == (path != "under")
    assert "<td>60.00%" in snippet(
        *make_embed(sheet, {"show": "roll", "path": "under"}), "script", "https://example.org/"
    )


def test_an_address_that_notion_would_refuse_comes_with_a_warning(cli):
    command = ("embed", "essence-energy", "--base", "https://example.org/", "--as", "address")
    assert "Notion takes 2,000" in cli(*command).err
    assert cli(*command, "--roll", "2d6").err == ""


def test_a_granted_row_keeps_its_entrys_own_roll_and_move():
    drawn = carried(WITCH, show="sheet")["drawn"]
    assert drawn["columns"]["hexes.*.harm"][-1]["text"] == "2d6+3"  # Wits 1 + 2.
    assert "hexes.blaze-granted.blaze:cast" in drawn["view"]["moves"]
    assert "hexes.*.blaze:cast" in drawn["game"]["moves"]
    assert "2d6+3" in snippet(
        *make_embed(WITCH, {"show": "sheet"}), "script", "https://example.org/"
    )


@pytest.mark.parametrize(("id", "released"), [("mara", 10_777), ("tamsin", 10_343)])
def test_a_whole_sheet_takes_half_of_what_it_did_in_format_1(id, released):
    characters = Path(__file__).parents[2] / "files" / "fixtures" / "format-2" / "characters"
    as_released = read_character(characters / f"essence-energy-{id}.json")
    made = make_embed(pyrules.Sheet(as_released), {"show": "sheet"})
    assert len(snippet(*made, "iframe", "https://example.org/sheet/")) <= released / 2


def test_a_sheet_under_house_rules_carries_its_own_games_view():
    rule = {"label": "Mules", "overlay": {"rules": {"carry_capacity": {"formula": "might * 30"}}}}
    campaign = {"id": "c", "name": "Ours", "house_rules": {"h": rule}}
    assert "game" not in carried(MARA, show="sheet")["drawn"]
    assert (
        "game"
        in carried(pyrules.Sheet(MARA.character | {"campaign": campaign}), show="sheet")["drawn"]
    )
