"""What is shown where."""

from typing import Annotated, Any, Literal, Required

from typing_extensions import TypedDict

from pyrules.game.spec.words import Described, Few, Formula, Label, Most, Name, Prose
from pyrules.schema import Limit, OneOf, closed


@closed
class AxisSpec(TypedDict):
    """One side of a grid."""

    input: Formula
    """The path of an input."""
    values: Annotated[list[Any], Limit(min_length=1, max_length=20)]
    """The values to try for it."""


@closed
class GridSpec(Described, total=False):
    """A formula's value for every pair of values of two inputs."""

    formula: Required[Formula]
    """What each cell shows."""
    rows: Required[AxisSpec]
    """The input that changes from top to bottom."""
    columns: Required[AxisSpec]
    """The input that changes from left to right."""
    emphasize: Formula
    """Cells where this holds are bold."""


@closed
class RowsSpec(TypedDict, total=False):
    """A table, as a section shows it."""

    table: Required[Name]
    """The table whose rows are listed."""
    show: Annotated[list[Name], Few]
    """The columns and moves on each row's line."""
    more: Annotated[list[Name], Few]
    """Shown when a row is unfolded."""
    where: Formula
    """Only the rows for which this holds."""
    group_by: Name
    """The column whose values head the groups of rows."""
    empty: Label
    """What to say when there are no rows."""


@closed
class SectionSpec(TypedDict, total=False):
    """A group of values and moves on the sheet."""

    title: Label
    """Its heading."""
    note: Prose
    """A line under the heading."""
    style: Literal["list", "tiles", "buttons"]
    """How its values and moves are drawn."""
    tab: Label
    """On a phone, Play shows one tab's sections at a time.

    Those with no tab stay above them.
    """
    wide: bool
    """It spans the columns of a wide screen."""
    show: Required[Annotated[list[Annotated[Label | RowsSpec, OneOf("a name or a table")]], Most]]
    """The values, moves and tables in it, in order.

    A grid can be shown too.
    """


@closed
class LayoutSpec(TypedDict, total=False):
    """The sections of each view of a sheet."""

    build: Annotated[list[SectionSpec], Few]
    """Where a character is made and changed. With no section, it lists everything."""
    play: Annotated[list[SectionSpec], Few]
    """What is needed at the table. With no section, it lists rolls, meters and moves."""
    card: Annotated[list[SectionSpec], Few]
    """A compact stat block. By default, as Play."""
    party: Annotated[list[SectionSpec], Few]
    """One combatant on the GM's screen. By default, as the card."""


@closed
class EncounterSpec(TypedDict, total=False):
    """How the GM's screen runs a fight."""

    order_by: Label
    """The roll or number that orders turns, highest first."""
    end_turn: Label
    """The move that a member makes as the turn passes on."""
    new_round: Label
    """The move that every member makes as a round begins."""
    end_fight: Label
    """The move that every member makes when the fight ends."""
    out: Label
    """A flag. While it holds, the member's turn is skipped."""
    creature: Annotated[list[Label], Few]
    """The values that a printed stat block gives, and TABLE.COLUMN for each of its attacks.

    A meter that `stays_full` starts full, and its maximum is asked for.
    """
