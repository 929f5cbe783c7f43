"""The steps of making a character."""

from typing import Annotated, Any, Literal, Required

from typing_extensions import TypedDict

from pyrules.game.spec.layout import RowsSpec
from pyrules.game.spec.steps import WarningSpec
from pyrules.game.spec.words import Described, Few, Formula, Label, Name, Prose
from pyrules.schema import Limit, OneOf, closed

Targets = Annotated[Label | Annotated[list[Label], Few], OneOf("a list of inputs, or TABLE.COLUMN")]


@closed
class TaskSpec(TypedDict, total=False):
    """One of `assign`, `spend`, `pick`, `ask` and `show`."""

    label: Label
    """A heading."""
    note: Prose
    """A line under the heading."""
    when: Formula
    """The task is there only while this holds."""
    where: Formula
    """Of a TABLE.COLUMN, the rows that take part."""
    group_by: Name
    """The column under whose values the rows of a TABLE.COLUMN are listed."""
    assign: Targets
    """The inputs that get the values.

    Like `spend` and `ask`, it takes a list of inputs, or TABLE.COLUMN for that column in each row.
    An input that gets no value keeps its default.
    """
    values: Annotated[list[Any], Limit(min_length=1, max_length=100)]
    """What there is to place, such as 2, 1 and 0. Give these or a `roll`."""
    roll: Formula
    """The dice that are rolled once for each input."""
    in_order: bool
    """The rolls stay where they fall."""
    spend: Targets
    """The numbers that `points` buy."""
    points: Formula
    """The budget. Numbers that are bought add up to it, their defaults included."""
    spent: Formula
    """What they have cost. By default, their sum."""
    most: Formula
    """The highest that any of them may be."""
    pick: Label
    """A table whose catalog is picked from, or a flag of its rows as TABLE.COLUMN."""
    count: Formula
    """How many to pick. By default one, unless `points` pay for the picks."""
    cost: Name
    """The column that holds a pick's price in `points`."""
    least: Formula
    """How many picks or points will do. By default, all."""
    tags: Annotated[list[Label], Few]
    """Only the entries that have all of these."""
    ask: Targets
    """What is to be filled in: inputs, `name`, `notes`, or a table that needs a row.

    Notes may stay empty.
    """
    move: Name
    """The move that fills them in by chance."""
    once: bool
    """The `move` is final: it is not offered once they are filled in."""
    rests_on: Annotated[list[Name], Few]
    """Inputs or tables. When one changes, this task is asked again.

    Its answers go, and come back if the earlier choice does. This is for a task with a list of
    inputs or tables.
    """
    show: Annotated[list[Annotated[Label | RowsSpec, OneOf("a name or a table")]], Few]
    """As in a section of a layout. Beside `ask`, it stands in for the plain fields.

    A task that only shows is never unfinished.
    """
    style: Literal["list", "tiles", "buttons"]
    """How `show` is drawn."""


@closed
class CreationStepSpec(Described, total=False):
    """One screen of guided creation."""

    tasks: Required[Annotated[list[TaskSpec], Limit(min_length=1, max_length=20)]]
    """What the player does here, in order."""
    when: Formula
    """The step is there only while this holds."""
    watch: Annotated[list[Label], Limit(max_length=12)]
    """The values that the step moves, which stay in sight."""
    warnings: Annotated[list[WarningSpec], Limit(max_length=20)]
    """Caps and other checks. They never block.

    One with `severity = "notice"` is left for the player to fill in, once the tasks are done.
    """
