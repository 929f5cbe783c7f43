"""The preview of what a spreadsheet would do to a catalog."""

from typing import Any, Literal

from typing_extensions import TypedDict

from pyrules.game.checking.layout import shown_keys
from pyrules.game.definitions import Game, Input, in_words
from pyrules.game.reading.csv_catalog import cell_text, column_titles
from pyrules.game.spreadsheet import CatalogChange, Entry, entry_name
from pyrules.paths import split_key

_LONGEST_CELL = 60


class BadCell(TypedDict):
    line: int
    entry: str
    column: str
    message: str


class ChangedCell(TypedDict):
    column: str
    before: str
    after: str


class SpreadsheetLine(TypedDict):
    name: str
    effect: Literal["new", "changed", "same"]
    cells: list[ChangedCell]
    """What changes in an entry that is there already."""


class SpreadsheetPreview(TypedDict):
    text: str
    """As CSV, for the edit that follows."""
    entries: list[SpreadsheetLine]
    unknown_titles: list[str]
    """The columns that the table lacks, and could be given."""
    problems: list[BadCell]
    readings: list[str]
    """If a file's letters can be read in several ways, some words of each. One must be chosen."""


def usual_titles(game: Game, table: str) -> list[str]:
    """The inputs that a player would fill in, and whatever the book's entries give."""
    definition, built = game.tables[table], set(shown_keys(game.layouts["build"]))
    given = {column for entry in definition.catalog.values() for column in entry.fields}
    titles = column_titles(game.spec["tables"][table])
    columns = [
        titles[name]
        for name, cell in definition.columns.items()
        if name != "name"
        and name in titles
        and (name in given or (isinstance(cell.origin, Input) and cell.key in built))
    ]
    return ["Name", *columns, "Description", "Tags", "Source", "Requires", "Grants"]


def spreadsheet_preview(
    change: CatalogChange, text: str, readings: list[str]
) -> SpreadsheetPreview:
    titles = column_titles(change.table)
    lines = [_line(id, change.before.get(id), new, titles) for id, new in change.entries.items()]
    problems = []
    for problem in change.problems:
        id, *inner = split_key(problem.path)
        column = ".".join(inner)
        name = entry_name(id, change.entries[id]) if id in change.entries else ""
        title = titles.get(column, in_words(column)) if name else ""
        problems.append(
            BadCell(line=problem.line, entry=_shorten(name), column=title, message=problem.message)
        )
    return SpreadsheetPreview(
        text=text,
        entries=lines,
        unknown_titles=change.unknown_titles,
        problems=problems,
        readings=readings,
    )


def _line(id: str, old: Entry | None, new: Entry, titles: dict[str, str]) -> SpreadsheetLine:
    name = entry_name(id, new)
    if old is None:
        return SpreadsheetLine(name=name, effect="new", cells=[])
    cells = [
        ChangedCell(
            column=titles.get(key, in_words(key)),
            before=_cell(key, old.get(key, "")),
            after=_cell(key, new.get(key, "")),
        )
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    return SpreadsheetLine(name=name, effect="changed" if cells else "same", cells=cells)


def _cell(key: str, value: Any) -> str:
    return _shorten(cell_text(key, value))


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
