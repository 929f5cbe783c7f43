"""The definitions that have values, and those that add to them."""

from typing import Annotated, Any, Literal, NotRequired, Required

from typing_extensions import TypedDict

from pyrules.game.definitions import Severity, Ties
from pyrules.game.spec.rolls import RollSpec
from pyrules.game.spec.steps import Operations
from pyrules.game.spec.words import (
    Choices,
    Described,
    Few,
    Formula,
    Label,
    Name,
    Prose,
    Shown,
    Whole,
)
from pyrules.limits import MAX_STAGES
from pyrules.schema import Expected, Limit, OneOf, closed


@closed
class InputSpec(Shown, total=False):
    """Something that a player types or picks."""

    type: Annotated[
        Literal["number", "flag", "choice", "text", "dice", "row", "input"],
        Expected("'number', 'flag', 'text' or 'dice'"),
    ]
    """By default a number; or whichever of `choices`, `table` and `among` implies."""
    default: Any
    """Its value until the player enters one.

    By default it is 0, false or empty.
    """
    default_formula: Formula
    """Gives its value until the player types one, and again once the field is cleared.

    It is for a number or dice. In a prompt, it is the answer if none is given.
    """
    start: Any
    """What a new character or row is given, where that differs from the default."""
    unknown: bool
    """It has no default: what reads it says "needs …" until it is filled in."""
    clearable: bool
    """It has a default, but is unknown once emptied, or where a stat block leaves it out."""
    min: Whole
    """The least that can be typed.

    It doesn't bound what modifiers make of the value.
    """
    max: Whole
    """The most that can be typed.

    It doesn't bound what modifiers make of the value.
    """
    fractions: bool
    """It takes fractions, such as a weight of 0.5."""
    stays_full: bool
    """The meter starts full, is never above its maximum, and stays full when that changes.

    This is for health and the like. A meter that isn't full keeps its number while a lowered
    maximum caps it. A blank maximum caps nothing. A character's file leaves a full meter out.
    """
    choices: Choices
    """Formulas name each by its id, in quotes. A character starts with the first."""
    table: Name
    """It points to a row of this table."""
    none: Label
    """It may point to no row, which is called this."""
    among: Annotated[list[Name], Limit(min_length=1, max_length=100)]
    """It points to one of these inputs, and reads as that input's value."""


@closed
class CaseSpec(TypedDict, total=False):
    """One way to work a rule out, and when it counts."""

    label: Label
    """Why this case counts, for explanations."""
    when: Formula
    """The condition for this case. The last has none."""
    formula: Formula
    """What it gives."""
    text: Prose
    """Or words, with {formulas} in them."""


@closed
class WhatIfSpec(TypedDict):
    """A question that is answered beside a roll's odds."""

    label: Prose
    """The question."""
    given: Annotated[dict[str, Formula], Few]
    """Input → the value to suppose."""
    each: NotRequired[Label]
    """Ask it once for each row: "suit in armors"."""
    note: NotRequired[Prose]
    """A remark on the answer."""


@closed
class RuleBody(TypedDict, total=False):
    formula: Formula
    """How it is worked out, as in 10 + 2 * might, or 2d6 + might for a roll."""
    text: Prose
    """Words with {formulas} in them.

    `{{` and `}}` are plain braces.
    """
    cases: Annotated[list[CaseSpec], Few]
    """The first that holds gives the value."""


@closed
class RuleSpec(Shown, RuleBody, RollSpec, total=False):
    """A computed value. It has one of `formula`, `text` and `cases`, unless a catalog does."""

    type: Literal["number", "flag", "text", "dice"]
    """Worked out from the formula, unless the rule reads its own column in another row."""
    choices: Choices
    """The words that it can give, each with its id.

    Only a rule that gives a choice needs this.
    """
    min: Formula
    """It is never less, whatever its modifiers."""
    max: Formula
    """It is never more, whatever its modifiers."""
    ties: Ties
    """For a roll without outcomes: what a tie with an opposing roll means."""
    what_if: Annotated[list[WhatIfSpec], Limit(max_length=10)]
    """Questions that are answered beside a roll's odds."""


@closed
class StageSpec(TypedDict, total=False):
    """One state of a ladder."""

    id: Required[Name]
    """Formulas compare the ladder with this."""
    label: Label
    """What the sheet calls it."""
    reach: Formula
    """The stage begins at this value."""
    exceed: Formula
    """The stage begins above this value."""
    severity: Severity
    """Above "calm", the stage stands at the top of the sheet."""
    message: Prose
    """How it is put there, with {formulas}; by default, its label."""


@closed
class LadderSpec(Described, total=False):
    """A measure against thresholds. The last stage reached wins; the first has no threshold.

    Its value is that stage's id.
    """

    measure: Required[Formula]
    """The number that is compared with each stage's threshold.

    Where it is like `fatigue // 3`, the distance to the next stage is given in fatigue.
    """
    stages: Required[Annotated[list[StageSpec], Limit(min_length=2, max_length=MAX_STAGES)]]
    """From the lowest to the highest."""
    when: Formula
    """Unless this holds, it stays at the first stage."""
    short: Label
    """A label for tight places."""
    shown: Formula
    """Hide it on sheets where this doesn't hold."""


@closed
class ModifierSpec(Described, Operations, total=False):
    """Changes values. Bare names in its formulas are first the columns of the target's row."""

    to: Required[Annotated[Label | Annotated[list[Label], Few], OneOf("a name or a list of them")]]
    """What it changes: values, tags, or TABLE.COLUMN.

    It may also be a move that rolls, or a prefilled TABLE.ROW.COLUMN.
    """
    when: Formula
    """It applies only while this holds."""
    otherwise: Prose
    """Why it doesn't apply, with {formulas}."""
    each: Label
    """One modifier for each row: "effect in effects"."""
    kind: Formula
    """Of the modifiers of one kind, only the best bonus and the worst penalty count.

    It is a formula that gives text or a choice.
    """


@closed
class FunctionSpec(TypedDict):
    """A formula with a name. A call stands for it, with the arguments written in.

    A call is checked and explained as that formula. It can call other functions, but not itself.
    """

    parameters: Annotated[list[Name], Limit(max_length=10)]
    """The names that its formula gives the arguments."""
    formula: Formula
    """What a call stands for."""
