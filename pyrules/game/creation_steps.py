"""The checked steps of making a character."""

from typing import NamedTuple

from pyrules.formula.scope import Formula
from pyrules.formula.values import Value
from pyrules.game.definitions import About, Caution, Section

TEXTS = ("name", "notes")
"""What every character has, whatever its game."""


class Targets(NamedTuple):
    """Some inputs by path, or one column in those rows of a table where a condition holds."""

    paths: tuple[str, ...] = ()
    table: str = ""
    column: str = ""
    where: Formula | None = None


class Assignment(NamedTuple):
    targets: Targets
    values: tuple[Value, ...]
    roll: Formula | None
    in_order: bool


class Spending(NamedTuple):
    targets: Targets
    points: Formula
    least: Formula | None
    spent: Formula | None
    most: Formula | None


class Picking(NamedTuple):
    """Entries of a table's catalog or, where the targets have a column, rows to tick."""

    targets: Targets
    budget: Formula | None
    least: Formula | None
    cost: str
    tags: frozenset[str]


class Asking(NamedTuple):
    """Asks for values to be filled in. Its paths may also be tables, or any of `TEXTS`."""

    targets: Targets
    move: str = ""
    own_fields: bool = True
    """Whether it draws a field for each path. Otherwise the task's section has the fields."""
    once: bool = False


class Task(NamedTuple):
    key: str
    """The step's id and the task's position, under which a character keeps what it rolled."""
    label: str
    note: str
    when: Formula | None
    work: Assignment | Spending | Picking | Asking | None
    section: Section
    """What the sheet's own widgets draw of it."""
    group_by: str = ""
    rests_on: tuple[str, ...] = ()
    """The inputs and tables that its answers depend on. If one changes, it is asked again."""


class CreationStep(NamedTuple):
    id: str
    about: About
    tasks: tuple[Task, ...]
    when: Formula | None = None
    watch: tuple[str, ...] = ()
    warnings: tuple[Caution, ...] = ()
