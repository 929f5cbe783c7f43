"""A campaign's own catalog entries, typed one at a time or read from a spreadsheet.

One house rule holds all of a table's. Of an entry that the book has too it holds only what differs,
so a GM can complete one, and the rest still follows the game.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.campaign.house_rules import book_of, rules_at, within_definition
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.campaign.slots import changed_slots, with_slots
from pyrules.errors import PyrulesError, refuse, require
from pyrules.game.definitions import Game, Table, in_words
from pyrules.game.kinds import all_tables, key_within, table_key, table_name, table_spec
from pyrules.game.reading.csv_catalog import cell_text, entry_id
from pyrules.game.spreadsheet import CatalogChange, catalog_change
from pyrules.letters import free_id
from pyrules.paths import split_key
from pyrules.schema import as_dict
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import HouseRule, house_rule_id

CatalogEntries = dict[str, dict[str, Any]]


def path_in(table: str, *parts: str) -> str:
    """A key of the game file within a table, which is named as for `table_key`."""
    return ".".join((*table_key(table), *parts))


def checked_table(game: Game, table: str) -> Table:
    require(table, all_tables(game.spec), "table called")
    key = table_key(table)
    return rules_at(game, key).tables[key[-1]]


def catalog_rule_id(table: str) -> str:
    return house_rule_id(path_in(table, "catalog"))


def entry_at(key: str) -> tuple[str, str] | None:
    """The table and id, if a subject's key is that of an entry. A new one's id is empty."""
    parts = split_key(key)
    match key_within(parts):
        case ["tables", _, "catalog", id]:
            return table_name(parts), id
    return None


def own_entries(campaign: CampaignFile, table: str) -> CatalogEntries:
    rule = campaign.get("house_rules", {}).get(catalog_rule_id(table))
    return dict(all_tables(rule["overlay"]).get(table, {}).get("catalog", {})) if rule else {}


def book_entries(campaign: CampaignFile, table: str) -> Mapping[str, Mapping[str, Any]]:
    return as_dict(table_spec(book_of(campaign), table).get("catalog"))


def with_entry(
    campaign: CampaignFile, table: str, id: str, name: str, slots: dict[str, Any]
) -> CampaignFile:
    """With an entry changed; `id` is empty for a new one. A problem's path is its column."""
    game = game_under(campaign)
    entries = table_spec(game.spec, table).get("catalog", {})
    if not name:
        raise PyrulesError("Give it a name.", "name")
    if not id:
        id = entry_id(name)
        id = free_id(id, entries) if id in entries else id
    entry = with_slots(entries.get(id, {}), slots | {"name": name})
    book = book_entries(campaign, table).get(id, {})
    if "name" not in book and book and name == in_words(id):
        del entry["name"]
    try:
        return _with_entries(campaign, table, {id: changed_slots(book, entry)})
    except PyrulesError as error:
        key, label = path_in(table, "catalog", id), _label(game, table)
        raise PyrulesError.of(within_definition(p, key, label) for p in error.problems) from None


def spreadsheet_change(
    campaign: CampaignFile, table: str, text: str, add_columns: Sequence[str] = ()
) -> CatalogChange:
    """A house rule adds no inputs, so a new column is a rule that each entry gives."""
    game = game_under(campaign)
    return catalog_change(game.spec, table, text, add_columns, "rules", game.functions)


def with_spreadsheet(
    campaign: CampaignFile, table: str, text: str, add_columns: Sequence[str] = ()
) -> CampaignFile:
    spec = game_under(campaign).spec
    change = catalog_change(spec, table, text, add_columns, "rules", checks_game=False)
    try:
        refuse(change.problems)
        return _with_change(campaign, table, change)
    except PyrulesError:
        # Only now is the game checked a second time, to find the lines that are at fault.
        refuse(spreadsheet_change(campaign, table, text, add_columns).problems)
        raise


def _with_change(campaign: CampaignFile, table: str, change: CatalogChange) -> CampaignFile:
    book = book_entries(campaign, table)
    for id, column in change.added_columns.items():
        rule = HouseRule(
            label=column["label"], overlay=put({}, (*table_key(table), "rules", id), column)
        )
        campaign = put(campaign, ["house_rules", house_rule_id(path_in(table, "rules", id))], rule)
    entries = {id: changed_slots(book.get(id, {}), entry) for id, entry in change.entries.items()}
    return _with_entries(campaign, table, entries)


def without_entry(campaign: CampaignFile, table: str, id: str) -> CampaignFile:
    require(id, own_entries(campaign, table), "entry of this campaign called")
    return _with_entries(campaign, table, {id: {}})


def _changed_cells(entry: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    """The cells of `entry` that differ in `other`. They are compared as text, so 3 equals "3"."""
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
    own |= {id: _changed_cells(entry, book.get(id, {})) for id, entry in entries.items()}
    own = {id: entry for id, entry in own.items() if entry}
    overlay: dict[str, Any] = put({}, (*table_key(table), "catalog"), own)
    rule = HouseRule(label=_label(game, table), overlay=overlay)
    revised = put(campaign, ["house_rules", catalog_rule_id(table)], rule if own else ABSENT)
    game_under(revised)
    return revised


def _label(game: Game, table: str) -> str:
    return f"{checked_table(game, table).about.label[:180]} of our table"
