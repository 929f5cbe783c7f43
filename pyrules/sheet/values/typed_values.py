"""Reading the `values` of a character: each input and row, checked against the game."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pyrules.errors import PyrulesError, did_you_mean, quoted, unknown
from pyrules.formula.values import Row, Value
from pyrules.game.definitions import CatalogEntry, Cell, Game, Input, Table, in_words
from pyrules.game.typed import fold_name, read_typed, to_stored
from pyrules.limits import MAX_ENTRIES, MAX_ID, MAX_ROWS
from pyrules.paths import is_in_table
from pyrules.sheet.changes import ABSENT
from pyrules.sheet.values.grants import granted_entry

NOT_TYPED = "This is computed, not typed. To fix its value, override it."
_ROW_ID = re.compile(rf"[^.*\x00-\x1f]{{1,{MAX_ID}}}")
# Text in the form of our own ids is taken as an id, and never matched to a row by name.
_OWN_ID = re.compile(r"(?!none$)[a-z0-9_]+")

Note = Callable[[PyrulesError, str], None]
"""Takes a problem with its place, so that reading can go on to find the others."""


class TypedValues:
    """A character's values, read and checked.

    Parts shared with the `earlier` ones are not reread.
    """

    def __init__(
        self, values: Mapping[str, Any], game: Game, note: Note, earlier: "TypedValues | None"
    ) -> None:
        self.tidy: dict[str, Any] = {}
        """The values as they are saved."""
        self.exact: dict[str, Value] = earlier.exact.copy() if earlier else {}
        """By path."""
        self.spelled: dict[str, Input] = earlier.spelled.copy() if earlier else {}
        """The paths that may point to a row by its name, or in another letter case."""
        self.same_rows = earlier is not None
        """Each table has the rows that it had earlier, in that order and of the same entries."""
        known = earlier.tidy if earlier else {}
        if sum(len(rows) for rows in values.values() if isinstance(rows, dict)) > MAX_ROWS:
            message = f"A character can have {MAX_ROWS:,} rows in all."
            raise PyrulesError(message, "values", code="too_large")
        for name in known.keys() - values.keys():
            if name in game.tables:
                self._read_table(name, game.tables[name], {}, known[name], note)
            else:
                self._forget(name)
        for name, entry in values.items():
            if known.get(name, ABSENT) is entry:
                self.tidy[name] = entry
            elif table := game.tables.get(name):
                self.tidy[name] = self._read_table(name, table, entry, known.get(name, {}), note)
            else:
                try:
                    self.tidy[name] = self._read_input(
                        name, _input(name, game.cells, game.tables), entry
                    )
                except PyrulesError as error:
                    note(error, f"values.{name}")

    def _read_table(
        self, name: str, table: Table, rows: object, known: Mapping[str, Any], note: Note
    ) -> dict[str, Any]:
        tidy: dict[str, Any] = {}
        if not isinstance(rows, dict):
            key = f'{name}.ID.entry = "…"' if table.catalog else f"{name}.ID.COLUMN = …"
            shape = f"rows, each under an id of its own, as in {key}"
            note(PyrulesError(f"A table holds {shape}.", code="wrong_type"), f"values.{name}")
            return tidy
        if len(rows) > MAX_ENTRIES:
            message = f"{table.about.label} can have up to {MAX_ENTRIES} rows."
            note(PyrulesError(message, code="too_large"), f"values.{name}")
            return tidy
        changed = {id for id, columns in known.items() if rows.get(id, ABSENT) is not columns}
        for id in changed:
            for column in table.columns:
                self._forget(f"{name}.{id}.{column}")
        prefilled = {row.id for row in table.rows}
        unused = prefilled - rows.keys()
        for written, columns in rows.items():
            is_known = written in known and written not in changed
            try:
                id = written if is_known else _row_id(str(written), columns, prefilled, unused)
                if id in tidy:
                    raise PyrulesError(f"The row {quoted(id)} appears twice. Keep one of them.")
            except PyrulesError as error:
                note(error, f"values.{name}.{written}")
                continue
            if is_known or columns is None:
                tidy[id] = columns
            else:
                tidy[id] = self._read_row(Row.of(name, id), table, columns, id in prefilled, note)
        self.same_rows = (
            self.same_rows
            and list(tidy) == list(known)
            and all(_origin(tidy[id]) == _origin(known[id]) for id in changed)
        )
        return tidy

    def _read_row(
        self, row: Row, table: Table, columns: dict[str, Any], is_prefilled: bool, note: Note
    ) -> dict[str, Any]:
        tidy: dict[str, Any] = {}
        source = granted_entry(row.id, table.catalog)
        if "entry" in columns and not table.copies_entries and not source:
            columns = dict(columns)
            try:
                source = _entry(table, str(columns.pop("entry")))
                tidy["entry"] = source.key.id
            except PyrulesError as error:
                note(error, f"values.{row}.entry")
        if not (source or is_prefilled or "name" in columns):
            columns = {"name": in_words(row.id), **columns}
        for column, entry in columns.items():
            path = f"{row}.{column}"
            try:
                tidy[column] = self._read_input(path, _input(column, table.columns), entry)
            except PyrulesError as error:
                note(error, f"values.{path}")
                continue
            if source and source.values.get(column, ABSENT) == self.exact[path]:
                del tidy[column]  # Only what differs is stored.
                self._forget(path)
        return tidy

    def _read_input(self, path: str, field: Input, entry: object) -> object:
        self.exact[path] = value = read_typed(entry, field)
        if isinstance(value, Row) and not _OWN_ID.fullmatch(value.id):
            self.spelled[path] = field
        else:
            self.spelled.pop(path, None)
        return to_stored(value)

    def _forget(self, path: str) -> None:
        self.exact.pop(path, None)
        self.spelled.pop(path, None)


def _origin(columns: Mapping[str, Any] | None) -> object:
    """The part of a row that decides which rows exist: whether it is removed, and its entry."""
    return None if columns is None else columns.get("entry", "")


def _input(name: str, cells: Mapping[str, Cell], tables: Iterable[str] = ()) -> Input:
    if name in cells and not is_in_table(name):
        if isinstance(field := cells[name].origin, Input):
            return field
        raise PyrulesError(NOT_TYPED)
    inputs = [
        key
        for key, cell in cells.items()
        if isinstance(cell.origin, Input) and not is_in_table(key)
    ]
    advice = did_you_mean(name, [*inputs, *tables])
    message = f"There is no input called {quoted(name)} here.{advice}"
    raise PyrulesError(message, code="unknown_name", subject=name)


def _entry(table: Table, written: str) -> CatalogEntry:
    id = written if written in table.catalog else table.entry_ids.get(fold_name(written))
    if id is None:
        raise unknown(written, table.catalog, "entry called")
    return table.catalog[id]


def _row_id(written: str, columns: object, prefilled: set[str], unused: set[str]) -> str:
    """`unused` are the prefilled rows that the character says nothing of."""
    if columns is not None and not isinstance(columns, dict):
        raise PyrulesError('A row holds its columns by name: {"column": value}.')
    if written in prefilled:
        return written
    if not _ROW_ID.fullmatch(written) or written != written.strip():
        raise PyrulesError(
            f"A row's id has up to {MAX_ID} characters: no . or *, and no space at an end."
        )
    same, name = fold_name(written).replace(" ", "_"), (columns or {}).get("name")
    if same in (prefilled if name is None else unused):
        return same
    if columns is None or "name" in columns or "entry" in columns:
        return written
    # With no name of its own, an id close to a prefilled one is more likely a slip than a new row.
    if advice := did_you_mean(written, unused, closeness=0.84):
        raise PyrulesError(f"The game has no such row.{advice} A new row needs a “name”.")
    return written
