"""What a player has entered, checked against the game and made exact."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, cast

from pyrules import dice
from pyrules.dice import Dice
from pyrules.errors import (
    Problem,
    PyrulesError,
    did_you_mean,
    quoted,
    refuse,
    require,
    under,
    unknown,
)
from pyrules.formula.values import Number, Row, Value
from pyrules.game.definitions import (
    ANY_ROLL,
    OPERATIONS,
    CatalogEntry,
    Cell,
    Game,
    Input,
    Operation,
    in_words,
)
from pyrules.game.typed import Stored, fold_name, read_number, read_ruling, read_typed, to_stored
from pyrules.paths import parse_path
from pyrules.schema import FORMAT, MAX_PROBLEMS
from pyrules.sheet.bonus import with_former_bonus
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, OwnModifier
from pyrules.sheet.upgrade.renaming import with_former_rows
from pyrules.sheet.values.listing import Listing, list_rows
from pyrules.sheet.values.typed_values import TypedValues


class Own(NamedTuple):
    """A player's modifier."""

    id: str
    label: str
    amount: Number | Dice
    on: bool
    operation: Operation


class CheckedCharacter:
    """`character` is the tidy form of what was given: the form that is saved.

    With the `earlier` one that it was edited from, under the same game, only the edit is read.
    """

    def __init__(
        self, character: Character, game: Game, earlier: "CheckedCharacter | None" = None
    ) -> None:
        self.game = game
        self.rulings = {name: ruling.default for name, ruling in game.rulings.items()}
        self.overrides: dict[str, Value] = {}
        self.bases: dict[str, Value] = {}
        self.modifiers: dict[str, list[Own]] = {}
        self._spellings: dict[str, dict[str, Row]] = {}
        self._problems: list[Problem] = []
        character = with_former_bonus(with_former_rows(character, game), game)
        self.character: Character = {**character, "format": FORMAT, "game_version": game.version}
        self._read_rulings()
        known = earlier._entries if earlier else None
        self._entries: TypedValues = TypedValues(
            character.get("values", {}), game, self._note, known
        )
        self.character["values"] = self._entries.tidy
        self.chosen = character.get("chosen", {})
        self._listing: Listing = self._list_rows(earlier)
        self.rows, self.all_rows, self.picks, self.grantors = self._listing[:4]
        self.picked, self.own_cells, self.supplied = self._listing[4:]
        self.typed = self.supplied | self._entries.exact
        self._match_rows()
        self._read_overrides()
        self._read_modifiers()
        refuse(self._problems)

    def cell(self, path: str) -> Cell:
        """The definition behind a path that somebody gave."""
        _, row, _, key = parse_path(path)
        if key not in self.game.cells or (row and row not in self.all_rows):
            if key in self.game.cells:
                message = self.no_such_row(row)
            else:
                message = (
                    f"This sheet has no value {quoted(path)}.{did_you_mean(path, self.paths())}"
                )
            raise PyrulesError(message, code="unknown_name", subject=path)
        return self.own_cells.get(path) or self.own_cells.get(key) or self.game.cells[key]

    def no_such_row(self, row: Row) -> str:
        advice = did_you_mean(row.id, (other.id for other in self.rows[row.table]), closeness=0.8)
        singular = self.game.tables[row.table].singular
        return f"There is no {singular} called {quoted(row.id)} on this sheet.{advice}"

    def entry_of(self, row: Row) -> CatalogEntry | None:
        return self.picks.get(row)

    def row_in_full(self, row: Row) -> dict[str, Stored]:
        """A row's columns as a file would hold them, had it no entry to refer to."""
        paths = {column: f"{row}.{column}" for column in self.game.tables[row.table].columns}
        typed = {c: to_stored(self.typed[path]) for c, path in paths.items() if path in self.typed}
        return typed | {"name": self.name_of(row)}

    def paths(self) -> list[str]:
        paths = [key for key, cell in self.game.cells.items() if not cell.table]
        for name, table in self.game.tables.items():
            paths += [f"{row}.{column}" for row in self.rows[name] for column in table.columns]
        return paths

    def has(self, row: Row) -> bool:
        return row in self.all_rows

    def name_of(self, row: Row) -> str:
        path, table = f"{row}.name", self.game.tables[row.table]
        if name := str(self.typed.get(path) or "").strip() or self.game.prefilled.get(path):
            return str(name)
        if row in self.picks:
            return self.picks[row].name
        # A player's row has an id that was made from its first name, and may say nothing.
        return in_words(table.singular if path in self.typed and row not in table.rows else row.id)

    def row_meant(self, written: Row, field: Input, *, advise: bool = True) -> Row | None:
        """The row with that id or name, in any letter case; or none, where `field` allows it."""
        if self.has(written):
            return written
        table, wanted = written.table, fold_name(written.id)
        if table not in self._spellings:
            names = {fold_name(self.name_of(row)): row for row in self.rows[table]}
            self._spellings[table] = names | {fold_name(row.id): row for row in self.rows[table]}
        found = self._spellings[table].get(wanted)
        if found or (field.none and wanted in ("none", fold_name(field.none))):
            return found
        known = self._spellings[table] if advise else ()
        raise unknown(written.id, known, f"{self.game.tables[table].singular} called")

    @cached_property
    def pointers(self) -> Mapping[Row, list[str]]:
        """Row → the paths of the inputs that point to it, by default or not."""
        found: dict[Row, list[str]] = {}
        for cell in self.game.cell_index.pointers:
            assert isinstance(cell.origin, Input)
            for path in self.paths_of(cell):
                if isinstance(row := self.typed.get(path, cell.origin.default), Row):
                    found.setdefault(row, []).append(path)
        return found

    def paths_of(self, cell: Cell) -> list[str]:
        table, _, name, key = parse_path(cell.key)
        return [f"{row}.{name}" for row in self.rows[table]] if table else [key]

    def aimed_at(self, to: str) -> list[Cell]:
        """The definitions that a player's modifier reaches, by a tag or a path."""
        if to in self.game.spec.get("tags", {}):
            return list(self.game.cell_index.tagged.get(to, ()))
        if to == ANY_ROLL:
            return [Cell.of_dice(to)]
        _, row, _, key = parse_path(to)
        if key in self.game.move_cells and (not row or self.has(row)):
            return [self.game.move_cells[key]]
        return [self.cell(to)]

    def read_modifier(self, modifier: OwnModifier) -> Number | Dice:
        """The amount of a player's modifier, if that suits what it is aimed at."""
        to, operation = modifier["to"], operation_of(modifier)
        entry = modifier.get(operation)
        with under("to"):
            types = [cell.type for cell in self.aimed_at(to)]
            if (kinds := {type.kind for type in types}) - {"number", "dice"}:
                raise PyrulesError("A modifier adds to a number or a roll.")
        if "until" in modifier and modifier["until"] != "roll":
            with under("until"):
                require(modifier["until"], self.game.moves, "move called")
        with under(operation):
            if operation in ("advantage", "disadvantage"):
                if types and "dice" not in kinds:
                    raise PyrulesError(f"Only a roll can have {operation}.")
                return 1
            takes_dice = "number" not in kinds and operation in ("add", "set", "replace")
            if takes_dice and re.search(r"[dD][\d%fF]", str(entry)):
                return dice.parse(str(entry))
            amount = read_number(entry, "D", *{type.unit for type in types})
            if "dice" in kinds and operation != "times" and amount.denominator != 1:
                raise PyrulesError("A roll takes a whole number.")
            return amount

    def read_override(self, path: str, entry: object) -> Value:
        type = self.cell(path).type
        if type.kind == "row":
            raise PyrulesError("This points to a row, so it can't be overridden.")
        return read_typed(entry, Input(type, default=0, fractions=True))

    def _note(self, error: PyrulesError, path: str) -> None:
        self._problems += error.under(path).problems
        if len(self._problems) >= MAX_PROBLEMS:
            refuse(self._problems)

    def _read_rulings(self) -> None:
        campaign = self.character.get("campaign")
        sources = {
            "campaign.rulings": campaign.get("rulings", {}) if campaign else {},
            "rulings": self.character.get("rulings", {}),
        }
        for path, chosen in sources.items():
            for name, choice in chosen.items():
                try:
                    self.rulings[name] = read_ruling(name, choice, self.game)
                except PyrulesError as error:
                    self._note(error, f"{path}.{name}")
        self.character["rulings"] = self.rulings

    def _list_rows(self, earlier: "CheckedCharacter | None") -> Listing:
        order, tables = self.character.get("order", {}), self.game.tables
        is_same = earlier and (order, self.chosen) == (
            earlier.character.get("order", {}),
            earlier.chosen,
        )
        if earlier and is_same and self._entries.same_rows:
            return earlier._listing
        for name in order.keys() - tables.keys():
            error = PyrulesError(f"There is no such table.{did_you_mean(name, tables)}")
            self._note(error, f"order.{name}")
        return list_rows(self._entries.tidy, order, self.chosen, self.game)

    def _match_rows(self) -> None:
        """Lets a file point to a row by its name, or in another letter case."""
        for path, field in self._entries.spelled.items():
            written = cast(Row, self.typed[path])
            with suppress(PyrulesError):
                if (found := self.row_meant(written, field, advise=False)) != written:
                    self.typed[path], keys = found, ["values", *parse_path(path).parts]
                    self.character = put(self.character, keys, to_stored(found))

    def _read_overrides(self) -> None:
        if "overrides" not in self.character:
            return
        self.character["overrides"] = tidy = self.character["overrides"].copy()
        for path, override in tidy.items():
            try:
                value = self.read_override(path, override["value"])
            except PyrulesError as error:
                self._note(error, f"overrides.{path}")
                continue
            tidy[path] = override | {"value": to_stored(value)}
            if override.get("on", True):
                (self.bases if override.get("base") else self.overrides)[path] = value

    def _read_modifiers(self) -> None:
        if "modifiers" not in self.character:
            return
        self.character["modifiers"] = tidy = self.character["modifiers"].copy()
        for id, modifier in tidy.items():
            try:
                amount = self.read_modifier(modifier)
            except PyrulesError as error:
                self._note(error, f"modifiers.{id}")
                continue
            operation = operation_of(modifier)
            is_flag = modifier.get(operation) is True
            tidy[id] = cast(OwnModifier, {**modifier, operation: is_flag or to_stored(amount)})
            own = Own(
                id, modifier["label"] or "Modifier", amount, modifier.get("on", True), operation
            )
            self.modifiers.setdefault(modifier["to"], []).append(own)


def operation_of(modifier: OwnModifier) -> Operation:
    operations = [operation for operation in OPERATIONS if operation in modifier]
    if len(operations) != 1:
        raise PyrulesError(f"A modifier has one of: {', '.join(OPERATIONS)}.")
    return operations[0]
