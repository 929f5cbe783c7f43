"""A campaign's catalog entries: the form for one, and the preview of a spreadsheet."""

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from pyrules.campaign.catalogs import book_entries, changed_cells, own_entries, spreadsheet_entries
from pyrules.campaign.house_rules import Subject
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.game.definitions import Game, Rule, in_words
from pyrules.game.reading.csv_catalog import cell_text
from pyrules.view.campaign.form import HouseRuleForm
from pyrules.view.campaign.names import names_for
from pyrules.view.campaign.slots import Slot, column_slots
from pyrules.view.game import filled

Effect = Literal["new", "changed", "same"]

_OWN_SLOTS = (
    Slot(id="description", label="Description", kind="prose", text="", hint="In Markdown."),
    Slot(id="tags", label="Tags", kind="text", text="", optional=True),
    Slot(id="source", label="Source", kind="text", text="", optional=True),
    Slot(
        id="requires",
        label="Requires",
        kind="formula",
        text="",
        hint="A condition. It warns, and never blocks.",
    ),
    Slot(
        id="grants",
        label="Grants",
        kind="formula",
        text="",
        hint="A value and an amount, a flag, or another entry. Put ; between them.",
    ),
)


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


def entry_form(campaign: CampaignFile, table: str, id: str) -> HouseRuleForm:
    game, book = game_under(campaign), book_entries(campaign, table).get(id, {})
    entry = game.spec["tables"][table].get("catalog", {}).get(id, {})
    slots = []
    for slot in entry_slots(game, table):
        key = slot["id"]
        text, printed = (cell_text(key, each.get(key, "")) for each in (entry, book))
        slots.append(slot | {"text": text} | filled(book=printed))
    label = game.tables[table].catalog[id].about.label if entry else ""
    form = HouseRuleForm(label=label, slots=slots, names=list(names_for(game, "")))
    if id in own_entries(campaign, table):
        form["id"] = f"tables.{table}.catalog.{id}"
    return form


def entry_slots(game: Game, table: str) -> Iterator[Slot]:
    """A rule's column is offered where the book's entries have formulas of their own for it."""
    definition = game.tables[table]
    given = {column for entry in definition.catalog.values() for column in entry.fields}
    yield from column_slots(game, table, {}, given)
    for name, cell in definition.columns.items():
        if name in given and isinstance(cell.origin, Rule):
            yield Slot(id=name, label=cell.about.label, kind="formula", text="")
    yield from _OWN_SLOTS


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
