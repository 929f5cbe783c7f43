"""What comes from the book: its chapters, open points, examples and characters."""

from typing import Annotated, Any, NotRequired, Required

from typing_extensions import TypedDict

from pyrules.game.spec.words import Described, Label, Name, Prose, Url
from pyrules.schema import Limit, closed


@closed
class SourceSpec(TypedDict):
    """A book or page that explanations cite."""

    title: Label
    """How it is cited."""
    url: NotRequired[Url]
    """Where it can be read."""


@closed
class ChapterSpec(TypedDict):
    """A part of the rules reference. What the file of the same id defines falls under it.

    A game's only TOML file also counts as `game.toml`.
    """

    title: Label
    """Its heading."""
    note: NotRequired[Prose]
    """Its introduction."""
    source: NotRequired[Name]
    """The id from `sources` that its definitions cite by default."""


@closed
class RulingChoiceSpec(TypedDict):
    """One way to read the book."""

    label: Label
    """What it is called."""
    note: NotRequired[Prose]
    """Where this reading comes from."""


@closed
class RulingSpec(Described, total=False):
    """A point that each gaming group decides. The first choice is the default."""

    choices: Required[Annotated[dict[Name, RulingChoiceSpec], Limit(min_length=2, max_length=30)]]
    """The ways to read it, by id."""
    ask: bool
    """Offer it at the first roll."""


@closed
class ExampleSpec(Described, total=False):
    """Figures that the rules must keep giving."""

    given: dict[str, Any]
    """As a character's values."""
    rulings: dict[Name, Name]
    """Ruling → choice, where the example needs another than the default."""
    expect: Required[dict[str, Any]]
    """Path → the value that the book gives."""
    disagrees: Prose
    """The book contradicts itself here, in this way; so the default rulings give another value."""


@closed
class SampleSpec(TypedDict):
    """A character that anyone can try, from the home page."""

    name: Label
    """The character's name."""
    note: NotRequired[Label]
    """One line for the home page."""
    notes: NotRequired[Prose]
    """The character's notes, in Markdown."""
    values: dict[str, Any]
    """As in a character file."""
    chosen: NotRequired[dict[Label, list[Label]]]
    """The answers to its grants' choices, as in a character file."""
    sheets: NotRequired[dict[Name, dict[str, Any]]]
    """By kind, the other sheets that it refers to, each with a `name` and `values`."""
