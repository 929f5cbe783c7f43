"""One spreadsheet means the same to a draft and to a campaign."""

import csv
import json
from base64 import b64encode
from io import StringIO

import pytest

from pyrules import PyrulesError, Sheet, load_game
from pyrules.bridge import handle
from pyrules.campaign.actions import revised
from pyrules.campaign.membership import founded, game_under
from pyrules.game.kinds import table_spec
from pyrules.game.reading.files import game_from
from pyrules.game.spreadsheet import catalog_change, export_catalog
from pyrules.make import edits
from pyrules.make.source import Source
from pyrules.view.spreadsheet import usual_titles
from tests.make.drafts import shipped

GAME = """
format = 2
id = "shop"
title = "Shop"
inputs.might = {}
inputs.hp = { label = "Max Health" }
kinds.ship.inputs.hull = { label = "Hull Points" }
kinds.ship.tables.parts.catalog.keel = {}
[tables.gear]
inputs.cost = { default = 0, fractions = true }
inputs.size = { type = "text" }
inputs.harm = { type = "dice", default = "0" }
catalog.rope = { cost = 2, description = "Long.", grants = ["might +1"] } # Stays in this file.
"""


class Holder:
    """A draft or a campaign, driven as the page does."""

    def __init__(self, kind):
        sheet = Sheet.new(game_from({"game.toml": GAME}))
        held = {"game.toml": GAME} if kind == "files" else founded(sheet, "ours", "Ours")
        self.request = {kind: held, "table": "gear"}

    def ask(self, op, **more):
        reply = handle(json.dumps({"op": f"spreadsheets.{op}", "request": self.request | more}))
        return json.loads(reply)

    def preview(self, given, add_columns=(), **more):
        content = (
            {"pasted": given} if isinstance(given, str) else {"base64": b64encode(given).decode()}
        )
        return self.ask("preview", **content, add_columns=add_columns, **more)["ok"]

    def apply(self, given, add_columns=()):
        table, text = self.request["table"], self.preview(given, add_columns)["text"]
        if "files" in self.request:
            source = edits.paste(Source(self.request["files"]), table, text, add_columns).source
            self.request["files"], game = source.files, source.game
        else:
            action = {"do": "spreadsheet", "table": table, "text": text}
            action["add_columns"] = list(add_columns)
            self.request["campaign"] = revised(self.request["campaign"], action)[0]
            game = game_under(self.request["campaign"])
        self.game = game
        return table_spec(game.spec, table)["catalog"]


@pytest.fixture(params=["files", "campaign"])
def holder(request):
    return Holder(request.param)


def test_an_absent_column_changes_nothing_and_an_empty_cell_clears(holder):
    [line] = holder.preview("Name\tCost\nRope\t3")["entries"]
    assert line["cells"] == [{"column": "Cost", "before": "2", "after": "3"}]
    rope = holder.apply("Name\tCost\nRope\t3")["rope"]
    assert rope == {"cost": "3", "description": "Long.", "grants": ["might +1"]}
    assert holder.apply("Name\tDescription\tCost\nRope\t\t")["rope"] == {"grants": ["might +1"]}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_excel_saves_it(holder, encoding):
    assert holder.apply("Name;Cost\r\nÉpée;1,5\r\n".encode(encoding))["epee"]["name"] == "Épée"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Меч", "Яд", "Топор")),
        *((name, "cp1250") for name in ("Meč", "Łuk", "Štít")),
        *((name, "cp1252") for name in ("Flèche", "Größe", "£5 note")),
        ("Kılıç", "cp1254"),
        ("Σπαθί", "cp1253"),
    ],
)
def test_a_file_in_a_code_page_opens_rightly_or_asks_how_it_reads(holder, name, encoding):
    saved = f"Name;Cost\r\n{name};1\r\n".encode(encoding)
    preview = holder.preview(saved)
    if readings := preview["readings"]:
        assert (preview["text"], preview["entries"]) == ("", [])
        [right] = [at for at, words in enumerate(readings) if words in name]
        preview = holder.preview(saved, reading=right)
    assert [line["name"] for line in preview["entries"]] == [name]


def test_labels_do_as_well_as_ids_in_every_formula_of_a_line(holder):
    cells = "Name\tGrants\tRequires\nRope\tMax Health +5; +1 Might\tmax health > 2 and MIGHT > 0"
    rope = holder.apply(cells)["rope"]
    assert (rope["grants"], rope["requires"]) == (["hp +5", "might +1"], "hp > 2 and might > 0")
    assert [line["effect"] for line in holder.preview(cells)["entries"]] == ["same"]


def test_the_catalog_of_another_kind_of_sheet_takes_a_spreadsheet_too(holder):
    holder.request["table"] = "ship.parts"
    assert holder.ask("titles")["ok"][0] == "Name"
    holder.apply("Name\tGrants\tPrice\nKeel\t+2 Hull Points\t7\nRam\t\t9", ["Price"])
    ship = Sheet.new(holder.game.kinds["ship"], parts={"keel": {"entry": "keel"}})
    assert (ship["hull"], ship["parts.keel.price"]) == (2, 7)
    again = holder.preview(holder.ask("export")["ok"].encode())
    assert [line["effect"] for line in again["entries"]] == ["same", "same"]
    [problem] = holder.preview("Name\tGrants\nRam\tMight +1")["problems"]
    assert (problem["line"], problem["entry"]) == (2, "Ram")


def test_a_workbook_is_named(holder):
    reply = holder.ask("preview", base64=b64encode(b"PK\3\4\0\0\x08\xff").decode())
    assert "as CSV" in reply["problems"][0]["message"]


def test_pasted_quotation_marks_belong_to_the_text(holder):
    catalog = holder.apply('Name\tSize\r\nA\t"Big" one\r\nB\t"open\r\nC\t"Ha"\r\nD\t"1\n""2"""\r\n')
    assert [catalog[id]["size"] for id in "abcd"] == ['"Big" one', '"open', '"Ha"', '1\n"2"']


def test_a_column_that_the_table_lacks_is_offered_and_added(holder):
    cells = "Name\tSeltenheit\tGröße\nRope\tSehr selten\t1,5\nAxt\tKing's own\t2\n"
    preview = holder.preview(cells)
    assert preview["problems"]
    assert preview["unknown_titles"] == ["Seltenheit", "Größe"]
    holder.apply(cells, preview["unknown_titles"])
    sheet = Sheet.new(holder.game).apply({"do": "add_row", "table": "gear", "entry": "rope"}).sheet
    assert (sheet["gear.rope.seltenheit"], sheet["gear.rope.grosse"]) == ("Sehr selten", 1.5)
    assert [line["effect"] for line in holder.preview(cells)["entries"]] == ["same", "same"]


def test_an_export_has_nothing_that_excel_rewrites_and_comes_back_the_same(holder):
    sizes = ["1/2", "1-2", "007", "3:1", "May 4", "1e3", "1.50"]
    lines = [f"É{at}\t{size}" for at, size in enumerate(sizes)]
    before = holder.apply("\n".join(["Name\tSize", *lines]))
    exported = holder.ask("export")["ok"]
    assert exported.startswith("\ufeff")
    assert not set(sizes) & {cell for row in csv.reader(StringIO(exported)) for cell in row}
    assert holder.apply(exported.encode()) == before


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("Harm", "1-6", "such as 1d6."),
        ("Harm", "2-7", "such as 1d6+1."),
        ("Description", "a" * 140_000, "100,000 characters"),
        ("Cost", "9" * 5_000, "not a number"),
        ("Harm", "9" * 5_000, "1,000"),
        ("Requires", "9" * 5_000, "500"),
        ("Grants", f"[{'9' * 5_000}]", ""),
    ],
    ids=range(7),
)
def test_a_bad_cell_gets_a_message_of_ours(holder, column, cell, message):
    [problem] = holder.preview(f"Name\t{column}\nAxe\t{cell}")["problems"]
    assert message in problem["message"]
    assert "field limit" not in problem["message"]
    with pytest.raises(PyrulesError):
        holder.apply(f"Name\t{column}\nAxe\t{cell}")


@pytest.mark.parametrize("name", ["essence-energy", "classes", "roll-under"])
def test_every_list_takes_its_own_export_and_the_titles_that_are_offered(name):
    game = load_game(name) if name == "essence-energy" else shipped()[name].game
    for table in game.tables:
        titles = usual_titles(game, table)
        assert len(set(titles)) == len(titles)
        assert catalog_change(game.spec, table, "\t".join(titles)).problems == []
        change = catalog_change(game.spec, table, export_catalog(game.spec, table))
        assert (change.problems, change.entries) == ([], change.before)
