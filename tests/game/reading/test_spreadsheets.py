import csv
import io

import pytest

from pyrules import PyrulesError, load_game
from pyrules.game.reading.files import game_from
from pyrules.game.spreadsheet import catalog_change, export_catalog

GAME = """
format = 2
id = "shop"
title = "Shop"
inputs.might = {}
[tables.gear]
inputs.weight = { label = "Heft", fractions = true }
rules.harm = { type = "dice" }
"""
CLEAN = """name,weight,harm,tags,description
Épée,1.5,1d8,"Blade, Light","Sharp,
and thin."
Rope,2,,,
"""
SHOP = game_from({"game.toml": GAME})


def read_catalog(text, game, table):
    change = catalog_change(game.spec, table, text)
    return change.entries, change.problems


def values(text):
    catalog = game_from({"game.toml": GAME, "gear.csv": text}).tables["gear"].catalog
    return {id: (e.name, e.values["weight"], e.tags, e.description) for id, e in catalog.items()}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Our gear\n\n```csv\n" + CLEAN.replace("1.5", "1.5E+00") + "```\n",
        CLEAN.replace("harm", "# Remarks").replace("1d8", "ask Bo"),
        "\ufeff" + CLEAN.replace("\n", "\r\n") + ",,,,\r\n",
        'sep=;\n Name ;HEFT;Tags;Description;\nÉpée;1,5;Blade, Light;"Sharp,\nand thin."\n\nRope;2',
        'name\tweight\ttags\tdescription\nÉpée\t3/2\tBlade;Light\t"Sharp,\nand thin."\nRope\t2',
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(text):
    assert values(text) == {
        "epee": ("Épée", 1.5, ("Blade", "Light"), "Sharp,\nand thin."),
        "rope": ("Rope", 2, (), ""),
    }


def test_a_folders_csv_is_its_tables_catalog_and_problems_name_its_line(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    (tmp_path / "gear.csv").write_text(CLEAN + "Anvil,lots\n", encoding="utf-16")
    with pytest.raises(PyrulesError, match=r"gear.csv:5: tables.gear.catalog.anvil.weight: “lots”"):
        load_game(tmp_path)


def test_a_csv_that_names_no_table_is_a_slip_but_in_format_1():
    with pytest.raises(PyrulesError, match="Did you mean “gear”"):
        game_from({"game.toml": GAME, "gears.csv": CLEAN})
    assert game_from({"game.toml": GAME.replace("= 2", "= 1"), "notes.csv": '"'}).id == "shop"


def test_every_bad_cell_is_named_with_its_line():
    text = "name,weight,harm,grants\nA,x,1d6+mite\nB,1,,mite +1\nb\n,3\nC,1,,,extra"
    problems = read_catalog(text, SHOP, "gear")[1]
    assert [(problem.line, problem.path) for problem in problems] == [
        (2, "a.weight"),
        (2, "a.harm"),
        (3, "b.grants"),
        (4, "b.name"),
        (5, ""),
        (6, "c"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "first line"),
        ("name;weight\nYoke;1.200", "two ways"),
        ("name\tweight\nLamp\t2,5\nYoke\t1.200", "two ways"),
        ("name,weight\nA,1\nTotal,1", "line of sums"),
        ("Rope,2", "first line"),
        ("name,wieght", "“weight”"),
        ('name,weight\n"a', "quotes"),
    ],
)
def test_a_file_that_cannot_be_a_catalog_says_why(text, cause):
    assert cause in read_catalog(text, SHOP, "gear")[1][0].message


def test_names_in_any_script_get_ids_that_do_not_depend_on_their_order():
    names = ["Меч", "Щит", "10 ft pole", "Sword", "Sword +1"]
    first, second = (
        read_catalog("\n".join(["name", *n]), SHOP, "gear") for n in (names, names[::-1])
    )
    assert (first, len(first[0]), first[1]) == (second, 5, [])


def test_an_export_stays_text_in_a_spreadsheet_and_reads_back():
    entries = {
        "a": {"name": "=CMD()", "weight": "-1", "description": "- a\n- b", "tags": ["@x", "y, z"]},
        "b": {"name": "'+1", "harm": "-1 + 1d4", "grants": [{"to": "might", "add": 1}]},
    }
    spec = SHOP.spec | {"tables": {"gear": SHOP.spec["tables"]["gear"] | {"catalog": entries}}}
    text = export_catalog(spec, "gear")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert [cell for cell in cells if cell[:1] in tuple("=+-@")] == ["-1"]
    assert read_catalog(text, SHOP, "gear") == (entries, [])


def test_a_folders_csv_takes_labels_but_leaves_what_formulas_mean_by_a_word():
    game = GAME + '[inputs.hp]\nlabel = "Max Health"\n[inputs.a]\nlabel = "G"\n'
    text = "name,harm,grants,requires\nAxe,1d6 + Heft,Max Health +5,sum(g.weight for g in gear) > G"
    axe = game_from({"game.toml": game, "gear.csv": text}).spec["tables"]["gear"]["catalog"]["axe"]
    assert (axe["harm"], axe["grants"]) == ("1d6 + weight", ["hp +5"])
    assert axe["requires"] == "sum(g.weight for g in gear) > a"


def test_a_folders_csv_is_in_the_games_alphabet_or_says_why_it_cannot_be_read(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    (tmp_path / "gear.csv").write_text("name\nМеч", encoding="cp1251")
    with pytest.raises(PyrulesError, match=r"gear.csv: .*“Меч” or .*CSV UTF-8"):
        load_game(tmp_path)
    (tmp_path / "game.toml").write_text(GAME.replace("Shop", "Мечи"), encoding="utf-8")
    [entry] = load_game(tmp_path).tables["gear"].catalog.values()
    assert entry.name == "Меч"
