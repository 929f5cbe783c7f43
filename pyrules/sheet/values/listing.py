"""Which rows a character has, in order, and what their catalogs' entries bring."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pyrules.formula.values import Row, Value
from pyrules.game.definitions import CatalogEntry, Cell, Game, Modifier, Table
from pyrules.sheet.values.chosen import Chosen, chosen_modifiers
from pyrules.sheet.values.grants import Grantor, granted_entry, picks_in


class Listing(NamedTuple):
    """A character's rows.

    Only adding, removing or repicking rows changes it, so most edits keep it.
    """

    rows: Mapping[str, tuple[Row, ...]]
    all_rows: frozenset[Row]
    picks: Mapping[Row, CatalogEntry]
    grantors: Mapping[Row, list[Grantor]]
    picked: Mapping[str, list[Row]]
    """TABLE.ENTRY → its rows."""
    own_cells: Mapping[str, Cell]
    """By path or key: the definitions that the picks change."""
    supplied: dict[str, Value]
    """By path: what entries and prefilled rows hold until the player types something."""


def list_rows(
    values: Mapping[str, Any], order: Mapping[str, list[str]], chosen: Chosen, game: Game
) -> Listing:
    """`values` are a character's, in their tidy form."""
    picks, grantors = picks_in(values, chosen, game)
    granted: dict[str, list[Row]] = {}
    for row in grantors:
        granted.setdefault(row.table, []).append(row)
    rows = {
        name: _order_rows(
            name, table, values.get(name, {}), order.get(name, ()), granted.get(name, [])
        )
        for name, table in game.tables.items()
    }
    picked: dict[str, list[Row]] = {}
    supplied: dict[str, Value] = {}
    for row, entry in picks.items():
        picked.setdefault(entry.key, []).append(row)
        supplied |= {f"{row}.{column}": value for column, value in entry.values.items()}
    supplied |= game.prefilled
    all_rows = frozenset[Row]().union(*rows.values())
    own_cells = _own_cells(picks, chosen, game)
    return Listing(rows, all_rows, picks, grantors, picked, own_cells, supplied)


def _order_rows(
    name: str, table: Table, entered: Mapping[str, Any], order: Iterable[str], granted: list[Row]
) -> tuple[Row, ...]:
    if not (entered or order or granted):
        return table.rows
    own = (Row.of(name, id) for id in entered if not granted_entry(id, table.catalog))
    rows = dict.fromkeys([*table.rows, *granted, *own])
    first = [row for row in (Row.of(name, id) for id in order) if row in rows]
    removed = {Row.of(name, id) for id, columns in entered.items() if columns is None}
    return tuple(row for row in dict.fromkeys([*first, *rows]) if row not in removed)


def _own_cells(picks: Mapping[Row, CatalogEntry], chosen: Chosen, game: Game) -> dict[str, Cell]:
    granted: dict[str, list[Modifier]] = {}
    for entry in {entry.key: entry for entry in picks.values()}.values():
        for key, modifier in entry.modifiers:
            granted.setdefault(key, []).append(modifier)
    for row, entry in picks.items():
        for key, modifier in chosen_modifiers(game, chosen, row, entry):
            granted.setdefault(key, []).append(modifier)
    cells = {key: game.aim(key).with_more(modifiers) for key, modifiers in granted.items()}
    for row, entry in picks.items():
        for column, cell in entry.cells.items():
            cells[f"{row}.{column}"] = cell.with_more(granted.get(cell.key, ()))
    return cells
