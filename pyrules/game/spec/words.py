"""The kinds of word in a game file, and the keys that all definitions share."""

from typing import Annotated

from typing_extensions import TypedDict

from pyrules.game.definitions import Meter
from pyrules.limits import MAX_LABEL, MAX_TEXT, MAX_TYPED
from pyrules.schema import Expected, Limit, OneOf

Name = Annotated[str, Limit(pattern="^[a-z][a-z0-9_]*$", max_length=60)]
Slug = Annotated[str, Limit(pattern="^[a-z][a-z0-9_-]*$", max_length=60)]
Label = Annotated[str, Limit(max_length=MAX_LABEL)]
Prose = Annotated[str, Limit(max_length=MAX_TEXT)]
Url = Annotated[
    str,
    Limit(pattern=r"^https?://[A-Za-z0-9._~:/?#@!$&+,;=%-]+$", max_length=500),
    Expected("an address like “https://example.org”, with no spaces or brackets"),
]
Formula = Annotated[str | bool, OneOf("a formula, in quotes")]
Choices = Annotated[dict[Name, Label], Limit(min_length=1, max_length=500)]
Whole = Annotated[int, Limit(ge=-MAX_TYPED, le=MAX_TYPED)]
Few, Many, Most = Limit(max_length=100), Limit(max_length=500), Limit(max_length=10_000)


class Described(TypedDict, total=False):
    label: Label
    """What the sheet calls it.

    By default, its id in words.
    """
    note: Prose
    """A sentence or two for its explanation and the rules reference."""
    source: Name
    """An id from `sources`. By default, the chapter's."""
    chapter: Name
    """An id from `chapters`. By default, the name of the file."""


class Shown(Described, total=False):
    short: Label
    """A label for tight places."""
    unit: Annotated[str, Limit(max_length=20)]
    """Printed right after the number: "D", " ft"."""
    tags: Annotated[list[Name], Few]
    """The groups by which modifiers find it."""
    of: Formula
    """A number or a formula. With it, the value is drawn as a meter that is full there."""
    yes: Label
    """For a flag: how explanations say that it holds, as in "you wear armor"."""
    no: Label
    """The same, for where it doesn't hold."""
    meter: Meter
    """How the meter is drawn."""
    shown: Formula
    """Hide it on sheets where this doesn't hold."""
