"""A campaign's catalog entries: what there is to change, and the preview of a spreadsheet."""

from typing import Literal

from typing_extensions import TypedDict

from pyrules.campaign.catalogs import book_entries, changed_cells, own_entries, spreadsheet_entries
from pyrules.campaign.house_rules import Subject
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.game.checking.layout import shown_keys
from pyrules.game.definitions import Game, Input, in_words

Effect = Literal["new", "changed", "same"]


class BadCell(TypedDict):
    line: int
    entry: str
    column: str
    message: str


class SpreadsheetLine(TypedDict):
    name: str
    effect: Effect


class SpreadsheetPreview(TypedDict):
    text: str
    entries: list[SpreadsheetLine]
    problems: list[BadCell]


def entry_subjects(game: Game, table: str) -> list[Subject]:
    place, entries = f"tables.{table}.catalog.", game.tables[table].catalog.items()
    listed = sorted((entry.about.label, id) for id, entry in entries)
    known = (Subject(key=place + id, label=name) for name, id in listed)
    return [Subject(key=place, label="A new entry"), *known]


def entry_columns(game: Game, table: str) -> list[str]:
    """The titles that a spreadsheet of entries is likely to have.

    They are the inputs that a player would fill in, and whatever the book's entries give.
    """
    definition, built = game.tables[table], set(shown_keys(game.layouts["build"]))
    given = {column for entry in definition.catalog.values() for column in entry.fields}
    columns = [
        cell.about.label
        for name, cell in definition.columns.items()
        if name != "name"
        and (name in given or (isinstance(cell.origin, Input) and cell.key in built))
    ]
    return ["Name", *columns, "Description", "Tags", "Source", "Requires", "Grants"]


def spreadsheet_preview(campaign: CampaignFile, table: str, text: str) -> SpreadsheetPreview:
    game = game_under(campaign)
    entries, problems = spreadsheet_entries(campaign, table, text)
    known, columns = game.spec["tables"][table].get("catalog", {}), game.tables[table].columns
    own, book = own_entries(campaign, table), book_entries(campaign, table)
    lines = []
    for id, entry in entries.items():
        new, old = changed_cells(entry, book.get(id, {})), own.get(id, {})
        same = new.keys() == old.keys() and not changed_cells(new, old)
        effect: Effect = "new" if id not in known else "same" if same else "changed"
        lines.append(SpreadsheetLine(name=entry.get("name", in_words(id)), effect=effect))
    cells = []
    for problem in problems:
        id, _, column = problem.path.partition(".")
        label = columns[column].about.label if column in columns else in_words(column)
        name = entries.get(id, {}).get("name", "")
        cells.append(BadCell(line=problem.line, entry=name, column=label, message=problem.message))
    return SpreadsheetPreview(text=text, entries=lines, problems=cells)
