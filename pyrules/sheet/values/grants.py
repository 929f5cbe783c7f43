"""The rows that come with a character's picks. They are worked out, and never stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.formula.scope import Formula
from pyrules.game.definitions import CatalogEntry, Game
from pyrules.limits import MAX_ROWS
from pyrules.paths import Row
from pyrules.sheet.values.chosen import Chosen, chosen_entries

# No id that is made from a name has a hyphen, so a player's row never takes a granted one's.
GRANTED = "-granted"


class Grantor(NamedTuple):
    row: Row
    when: Formula | None


class Picks(NamedTuple):
    entries: dict[Row, CatalogEntry]
    """Each row that refers to an entry, picked or granted."""
    grantors: dict[Row, list[Grantor]]
    """Each granted row, even one that the player has removed, with the rows that grant it."""


def picks_in(values: Mapping[str, Any], chosen: Chosen, game: Game) -> Picks:
    """`values` are a character's, in their tidy form."""
    picks = Picks({}, {})
    for name, table in game.tables.items():
        if not table.catalog or table.copies_entries:
            continue
        entered = values.get(name, {})
        # A prefilled row is the entry that has its id.
        for row in table.rows:
            if row.id in table.catalog and entered.get(row.id, {}) is not None:
                picks.entries[row] = table.catalog[row.id]
        for id, columns in entered.items():
            if columns and "entry" in columns:
                picks.entries[Row.of(name, id)] = table.catalog[columns["entry"]]
    waiting = list(picks.entries)
    for grantor in waiting:
        entry = picks.entries[grantor]
        for key, when in (*entry.grants, *chosen_entries(game, chosen, grantor, entry)):
            row = Row(key + GRANTED)
            picks.grantors.setdefault(row, []).append(Grantor(grantor, when))
            if row not in picks.entries and values.get(row.table, {}).get(row.id, {}) is not None:
                picks.entries[row] = game.tables[key.table].catalog[key.id]
                waiting.append(row)
        if len(waiting) > MAX_ROWS:
            message = f"A character can have {MAX_ROWS:,} rows in all, granted ones included."
            raise PyrulesError(message, "values", code="too_large")
    return picks


def granted_entry(id: str, catalog: Mapping[str, CatalogEntry]) -> CatalogEntry | None:
    """The entry, if `id` is that of a row which is granted rather than picked."""
    return catalog.get(id.removesuffix(GRANTED)) if id.endswith(GRANTED) else None
