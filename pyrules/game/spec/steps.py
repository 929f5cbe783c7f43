"""What moves, outcomes and follow-ups do, and what they warn of."""

from typing import Annotated, Literal, Required

from typing_extensions import TypedDict

from pyrules.game.definitions import Severity
from pyrules.game.spec.words import Few, Formula, Label, Name, Prose
from pyrules.schema import Limit, closed


@closed
class WarningSpec(TypedDict, total=False):
    """A message that is shown while a condition holds. It forbids nothing."""

    when: Required[Formula]
    """It shows while this holds."""
    message: Required[Prose]
    """Its words, with {formulas}."""
    severity: Severity
    """How strongly it is put."""
    about: Name
    """The value that explains it."""


class Operations(TypedDict, total=False):
    """What a modifier does. It has one of these, and they act in this order."""

    set: Formula
    """Stands in for the value's own formula.

    It also sets a flag, a choice or text. Of several, the last counts.
    """
    advantage: Literal[True]
    """The roll's dice are thrown twice, and the higher total counts."""
    disadvantage: Literal[True]
    """The lower total counts. With any advantage, both cancel."""
    add: Formula
    """A number or, for rolls, dice."""
    times: Formula
    """A whole number stays whole: it is rounded down, once for all factors."""
    min: Formula
    """The value is at least this."""
    max: Formula
    """The value is at most this."""
    replace: Formula
    """The value is this outright, as in another form: no other modifier counts.

    Of several, the last counts.
    """


@closed
class GivenModifierSpec(Operations, total=False):
    """A modifier that joins the player's own."""

    label: Required[Label]
    """Its name on the sheet, with {formulas}."""
    to: Required[Label]
    """A tag, or the path of a value."""
    id: Name
    """It replaces any earlier one with this id. Without one, they pile up."""
    until: Name
    """The move that ends it, or "roll" for the next roll that it acts on."""
    rounds: Formula
    """It ends after this many rounds."""


@closed
class StepSpec(TypedDict, total=False):
    """One of `set`, `let`, `add`, `remove`, `move`, `modifier`, `choose` and `say`."""

    each: Label
    """Once for each row: "drink in drinks"."""
    when: Formula
    """A condition, such as roll >= 10. Without one, the step is always taken."""
    set: Formula
    """The input to change, or the character's `name`.

    An input stays within its `min` and `max`.
    """
    let: Name
    """A name by which later steps read the result of `to`."""
    to: Formula
    """The new value. Give this or `by`."""
    by: Formula
    """How much to add; below 0, to take away.

    Like a `to` that names the input, it moves the value that is shown, modifiers included.
    """
    text: Prose
    """Words with {formulas} in them.

    With `set`, in place of `to`.
    """
    add: Name
    """The table that gets a new row."""
    move: Name
    """Another move, which is made here.

    It may be a rule to roll, and is outside tables. `values` answers all its prompts. Its warnings
    come along where those answers are known beforehand.
    """
    on: Name
    """The other sheet that it acts on: "target", or a kind that this sheet refers to."""
    values: Annotated[dict[Name, Formula], Few]
    """The new row's columns, or the answers to the other move's prompts."""
    remove: Formula
    """The row to remove."""
    modifier: GivenModifierSpec
    """A modifier to give the player."""
    choose: Name
    """An id from `choices`. It waits on the sheet until the player settles it."""
    count: Formula
    """How many to choose, in place of the choice's own count."""
    say: Prose
    """What to tell the player, with {formulas}."""
    severity: Severity
    """How strongly `say` is put."""


Steps = Annotated[list[StepSpec], Limit(max_length=30)]
Warnings = Annotated[list[WarningSpec], Limit(max_length=10)]
