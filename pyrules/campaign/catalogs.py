"""A campaign's own catalog entries, typed one at a time or read from a spreadsheet.

One house rule holds all of a table's. Of an entry that the book has too it holds only what differs,
so a GM can complete one, and the rest still follows the game.
"""

from collections.abc import Mapping
from typing import Any

from pyrules.campaign.house_rules import book_of, within_definition
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.campaign.slots import changed_slots, with_slots
from pyrules.errors import Problem, PyrulesError, refuse, require
from pyrules.game.definitions import Game, in_words
from pyrules.game.reading.csv_catalog import cell_text, entry_id
from pyrules.game.spreadsheet import read_catalog
from pyrules.game.typed import folded
from pyrules.letters import free_id
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import HouseRule, house_rule_id

CatalogEntries = dict[str, dict[str, Any]]


def catalog_rule_id(table: str) -> str:
    return house_rule_id(f"tables.{table}.catalog")


def entry_at(key: str) -> tuple[str, str] | None:
    """The table and id, if a subject's key is that of an entry. A new one's id is empty."""
    match key.split("."):
        case ["tables", table, "catalog", id]:
            return table, id
    return None


def own_entries(campaign: CampaignFile, table: str) -> CatalogEntries:
    rule = campaign.get("house_rules", {}).get(catalog_rule_id(table))
    return dict(rule["overlay"].get("tables", {}).get(table, {}).get("catalog", {})) if rule else {}


def book_entries(campaign: CampaignFile, table: str) -> Mapping[str, Mapping[str, Any]]:
    tables = book_of(campaign).get("tables", {})
    require(table, tables, "table called")
    return tables[table].get("catalog", {})


def with_entry(
    campaign: CampaignFile, table: str, id: str, name: str, slots: dict[str, Any]
) -> CampaignFile:
    """With an entry changed; `id` is empty for a new one. A problem's path is its column."""
    game = game_under(campaign)
    tables = game.spec.get("tables", {})
    require(table, tables, "table called")
    if not name:
        raise PyrulesError("Give it a name.", "name")
    if not id:
        id, taken = entry_id(name), tables[table].get("catalog", {})
        id = free_id(id, taken) if id in taken else id
    entry = with_slots(tables[table].get("catalog", {}).get(id, {}), slots | {"name": name})
    book = book_entries(campaign, table).get(id, {})
    if "name" not in book and book and name == in_words(id):
        del entry["name"]
    try:
        return _with_entries(campaign, table, {id: changed_slots(book, entry)})
    except PyrulesError as error:
        key, label = f"tables.{table}.catalog.{id}", _label(game, table)
        raise PyrulesError.of(within_definition(p, key, label) for p in error.problems) from None


def with_spreadsheet(campaign: CampaignFile, table: str, text: str) -> CampaignFile:
    entries, problems = spreadsheet_entries(campaign, table, text)
    refuse(problems)
    return _with_entries(campaign, table, entries)


def spreadsheet_entries(
    campaign: CampaignFile, table: str, text: str
) -> tuple[CatalogEntries, list[Problem]]:
    """A line with an entry's name or id changes it, except in columns that no line fills."""
    game, own = game_under(campaign), own_entries(campaign, table)
    lines, problems = read_catalog(text, game, table)
    if problems:
        return lines, problems
    columns, known = {key for line in lines.values() for key in line}, game.tables[table]
    entries = {}
    for line_id, line in lines.items():
        name, id = line.get("name", ""), line_id
        if id == entry_id(name) and id not in known.catalog:
            id = known.entry_ids.get(folded(name), id)
        entries[id] = {k: v for k, v in own.get(id, {}).items() if k not in columns} | line
    return entries, []


def without_entry(campaign: CampaignFile, table: str, id: str) -> CampaignFile:
    require(id, own_entries(campaign, table), "entry of this campaign called")
    return _with_entries(campaign, table, {id: {}})


def changed_cells(entry: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    """The cells of `entry` that `other` lacks or has otherwise. Typed, a 3 is the text "3"."""
    return {
        key: value
        for key, value in entry.items()
        if key not in other
        or None in (value, other[key])
        or cell_text(key, value) != cell_text(key, other[key]).strip()
    }


def _with_entries(campaign: CampaignFile, table: str, entries: CatalogEntries) -> CampaignFile:
    book, game = book_entries(campaign, table), game_under(campaign)
    own = own_entries(campaign, table)
    own |= {id: changed_cells(entry, book.get(id, {})) for id, entry in entries.items()}
    own = {id: entry for id, entry in own.items() if entry}
    rule = HouseRule(label=_label(game, table), overlay={"tables": {table: {"catalog": own}}})
    revised = put(campaign, ["house_rules", catalog_rule_id(table)], rule if own else ABSENT)
    game_under(revised)
    return revised


def _label(game: Game, table: str) -> str:
    return f"{game.tables[table].about.label[:180]} of our table"
