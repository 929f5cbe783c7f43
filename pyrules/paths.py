"""Where a value or move is on a sheet, and which definition is behind it.

A *path* is `might`, or `skills.dodge.total` in a table. A *key* names the definition that all rows
share: `skills.*.total`. Both travel as text, and are taken apart only here.
"""

from functools import lru_cache
from typing import NamedTuple

_ANY_ROW = "*"


class Row(str):
    """A reference to a row. Its text is `TABLE.ID`."""

    __slots__ = ()

    @staticmethod
    def of(table: str, id: str) -> "Row":
        return Row(f"{table}.{id}")

    @property
    def table(self) -> str:
        return self.partition(".")[0]

    @property
    def id(self) -> str:
        return self.partition(".")[2]


class ValuePath(NamedTuple):
    """A path or key, in its parts. Outside tables, `table` and `row` are empty."""

    table: str
    row: Row
    name: str
    key: str

    @property
    def local(self) -> dict[str, Row]:
        """The local names that its formulas start with."""
        return {"row": self.row} if self.row else {}

    @property
    def parts(self) -> tuple[str, ...]:
        """The keys that lead to it in a character's `values`."""
        return (self.table, self.row.id, self.name) if self.table else (self.name,)

    def __str__(self) -> str:
        return ".".join(self.parts)


@lru_cache(maxsize=32_768)
def parse_path(text: str) -> ValuePath:
    """Text that has neither form is all `name`, which no game defines."""
    match text.split("."):
        case [table, row, name] if table:
            return ValuePath(table, Row.of(table, row), name, key_of(table, name))
    return ValuePath("", Row(), text, text)


def split_key(text: str) -> tuple[str, ...]:
    """The parts of a dotted place in a game file, or of a dotted name that it holds."""
    return tuple(text.split("."))


def parent_of(text: str) -> str:
    """All but the last part of a dotted path, or "" if it has only one."""
    return text.rpartition(".")[0]


def key_of(table: str, name: str) -> str:
    return f"{table}.{_ANY_ROW}.{name}" if table else name


def is_in_table(key: str) -> bool:
    return "." in key


def as_written(key: str) -> str:
    """A key as a game file names it, which for a column is `skills.total`."""
    return key.replace(f".{_ANY_ROW}.", ".")


def key_written(name: str) -> str:
    """The reverse of `as_written`."""
    return name.replace(".", f".{_ANY_ROW}.")


def file_key(kind: str, key: str) -> str:
    """Where a game file defines `key`, which is among its `kind`: `tables.gear.rules.load`."""
    table, _, name, _ = parse_path(key)
    return f"tables.{table}.{kind}.{name}" if table else f"{kind}.{name}"
