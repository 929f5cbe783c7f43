"""Moves, random tables among them."""

from typing import Annotated, Required

from typing_extensions import TypedDict

from pyrules.game.spec.rolls import RollSpec
from pyrules.game.spec.steps import Steps, Warnings
from pyrules.game.spec.values import InputSpec
from pyrules.game.spec.words import Described, Formula, Label, Name, Prose
from pyrules.limits import MAX_RESULTS
from pyrules.schema import Limit, OneOf, Sequenced, closed


@closed
class PromptSpec(InputSpec, total=False):
    """A question that a move asks."""

    where: Formula
    """For a row: a condition on its columns. In a table's move, `row` is the move's own row.

    So `tier >= row.tier` compares a candidate with it.
    """


@closed
class ResultSpec(TypedDict, total=False):
    """A row of a random table that also does something."""

    text: Required[Prose]
    """What comes up, with {formulas} and {other_tables}."""
    steps: Steps
    """What it does to the character."""


Result = Annotated[Prose | ResultSpec, OneOf("text, or a table with “text” and “steps”")]
_Rows = Limit(min_length=1, max_length=MAX_RESULTS)


@closed
class MoveSpec(Described, RollSpec, total=False):
    """A button. It asks its prompts, makes its roll if it has one, and takes its steps."""

    prompts: Annotated[dict[Name, PromptSpec], Limit(max_length=10)]
    """What it asks first. Its formulas read the answers by id."""
    price: Steps
    """Steps with `set` and `by`, taken before the roll. The roll reads the sheet as paid.

    So do its odds. A price that would pass a `min` warns.
    """
    roll: Formula
    """Dice to roll, or a rule that gives them.

    A move whose roll is just a rule is `like` that rule, unless it has its own outcomes.
    """
    tags: Annotated[list[Name], Limit(max_length=20)]
    """A modifier that is aimed at one of these acts on its roll."""
    results: Annotated[
        Annotated[list[Result], _Rows] | Annotated[dict[Label, Result], _Rows], Sequenced()
    ]
    """What can come up. A list is drawn from evenly; totals such as "2-6" need a `roll`."""
    steps: Steps
    """What it does, in order.

    They follow the outcome's steps, and each sees what the earlier ones did. They can read the
    groups of dice and `outcome`.
    """
    warnings: Warnings
    """Shown on the button beforehand. They never stop the move.

    Afterwards, one gives way to a state that began and rests on the same input.
    """
    friendly: bool
    """Its target is usually a friend, so friends are listed first."""
    hint: Prose
    """A few words on the button, with {formulas}."""
    shown: Formula
    """The button is there only while this holds."""
