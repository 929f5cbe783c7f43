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

    def preview(self, given, add_columns=()):
        content = (
            {"pasted": given} if isinstance(given, str) else {"base64": b64encode(given).decode()}
        )
        return self.ask("preview", **content, add_columns=add_columns)["ok"]

    def apply(self, given, add_columns=()):
        text = self.preview(given, add_columns)["text"]
        if "files" in self.request:
            source = edits.paste(Source(self.request["files"]), "gear", text, add_columns).source
            self.request["files"], game = source.files, source.game
        else:
            action = {"do": "spreadsheet", "table": "gear", "text": text}
            action["add_columns"] = list(add_columns)
            self.request["campaign"] = revised(self.request["campaign"], action)[0]
            game = game_under(self.request["campaign"])
        self.game = game
        return game.spec["tables"]["gear"]["catalog"]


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


def test_excels_cyrillic_opens_and_a_workbook_is_named(holder):
    saved = "Name;Description\r\nМеч;Острый длинный клинок\r\n".encode("cp1251")
    assert [line["name"] for line in holder.preview(saved)["entries"]] == ["Меч"]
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
