"""What a player is asked to choose, by a move or by something that they picked."""

from typing import Annotated

from typing_extensions import TypedDict

from pyrules.game.spec.creation import Targets
from pyrules.game.spec.steps import Steps
from pyrules.game.spec.words import Described, Few, Formula, Label, Name, Prose
from pyrules.schema import Limit, closed


@closed
class OptionSpec(TypedDict, total=False):
    """One of the answers to a choice."""

    label: Label
    """The words on its button."""
    note: Prose
    """A line under those."""
    when: Formula
    """It is on offer only while this holds."""
    steps: Steps
    """What choosing it does."""


@closed
class ChoiceSpec(Described, total=False):
    """One of `options`, `pick`, `spend` and `ask`. A step or a grant names it with `choose`."""

    options: Annotated[dict[Name, OptionSpec], Limit(min_length=1, max_length=30)]
    """What there is to choose from. Each can be taken once."""
    pick: Label
    """A table whose catalog is picked from, or a flag of its rows as TABLE.COLUMN.

    The player is offered the entries that they lack and qualify for.
    """
    spend: Targets
    """The numbers that can go up by one, to their `max`. A catalog's new entry can be begun."""
    ask: Label
    """An input with `choices` or a `table`. In a grant, TABLE.COLUMN is of the granting row."""
    count: Formula
    """How many to choose. By default one, unless `points` pay for them."""
    points: Formula
    """The budget."""
    cost: Name
    """The column that holds the price of a pick, or of the next step up. By default it is 1."""
    least: Formula
    """How many picks or points will do. By default, all."""
    most: Formula
    """The highest that a number may go."""
    tags: Annotated[list[Label], Few]
    """Only the entries that have all of these."""
    where: Formula
    """Only the rows for which this holds."""
    steps: Steps
    """Taken once it is settled. They read what it came to as `spent`."""
