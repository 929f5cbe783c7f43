"""What a player picks from: spells, gear, traits, species."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from pyrules.game.spec.moves import MoveSpec
from pyrules.game.spec.steps import Operations
from pyrules.game.spec.words import Few, Formula, Label, Name, Prose
from pyrules.limits import MAX_DESCRIPTION, MAX_TYPED
from pyrules.schema import Limit, OneOf, closed, open_ended


@closed
class RequirementSpec(TypedDict):
    when: Formula
    """It is met where this holds."""
    message: NotRequired[Prose]
    """What to say where it isn't, with {formulas}."""


@closed
class EntryGrantSpec(TypedDict):
    entry: Label
    """TABLE.ENTRY."""
    when: NotRequired[Formula]


@closed
class ChoiceGrantSpec(TypedDict):
    choose: Name
    """An id from `choices`."""
    when: NotRequired[Formula]


@closed
class GrantLevel(TypedDict):
    level: Annotated[int, Limit(ge=1, le=MAX_TYPED)]


@closed
class GrantSpec(Operations, total=False):
    """Something that picking an entry gives. It has one of `to`, `entry` and `choose`."""

    to: Annotated[Label | Annotated[list[Label], Few], OneOf("a name or a list of them")]
    """What it changes: values, tags, or TABLE.COLUMN. In formulas, `pick` is the granting row."""
    entry: Label
    """The entry that comes with it, as TABLE.ENTRY."""
    choose: Name
    """What the player is asked: an id from `choices`."""
    level: Annotated[int, Limit(ge=1, le=MAX_TYPED)]
    """It comes once the row's column `level` has reached this."""
    when: Formula
    """It is given only while this holds."""
    on: Name
    """The sheets that get the modifier, of those that refer to this one: "character", or a kind."""
    label: Label
    """The modifier's name, if that is not the entry's."""
    otherwise: Prose
    """Why the modifier doesn't apply, with {formulas}."""
    kind: Formula
    """Of the modifiers of one kind, only the best bonus and the worst penalty count."""


@open_ended
class CatalogEntrySpec(TypedDict, total=False):
    """Something to pick. It gives its own value for each of the table's columns."""

    name: Label
    """What the picker calls it."""
    description: Annotated[str, Limit(max_length=MAX_DESCRIPTION)]
    """It can have **bold**, *italics* and lists, as in Markdown.

    HTML stays text, and links are `http` or `https`.
    """
    tags: Annotated[list[Label], Few]
    """Any words. The picker filters by them."""
    source: Label
    """An id from `sources`, or plain words."""
    requires: Any
    """A condition such as might >= 2; or a list, each plain or as { when, message }.

    One that fails is explained in the picker and on the row, and blocks nothing.
    """
    grants: Annotated[list[Any], Few]
    """What picking it gives, such as "might +1", a flag or TABLE.ENTRY."""
    moves: Annotated[dict[Name, MoveSpec], Limit(max_length=10)]
    """Moves that only this entry's rows have.

    The path of one is TABLE.ROW.ID.
    """


ENTRY_KEYS = CatalogEntrySpec.__optional_keys__
ESCAPE = "_"
"""An entry writes this before a column that is named like one of its own keys, as in `_tags`."""


@closed
class Requirements(TypedDict):
    requires: Annotated[
        list[Annotated[str | RequirementSpec, OneOf("a formula, in quotes")]], Limit(max_length=10)
    ]
