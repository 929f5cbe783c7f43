"""What formulas compute with: values, their types, and the reasons for having no value."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from pyrules.dice import Dice, added_words
from pyrules.limits import MAX_COMPUTED
from pyrules.paths import Row as Row

# Text counts as work, which bounds how much of it a sheet can make.
LETTERS_PER_STEP = 10


Number = int | Fraction
Value = Number | bool | str | Dice | Row | None
Kind = Literal["number", "flag", "text", "choice", "dice", "row"]


class Type(NamedTuple):
    kind: Kind
    unit: str = ""
    options: Mapping[str, str] = {}
    """For a choice: id → label."""
    table: str = ""

    def __str__(self) -> str:
        if self.kind == "row":
            return f"a row of {self.table}" if self.table else "no row"
        return self.kind if self.kind in ("text", "dice") else f"a {self.kind}"


NUMBER, FLAG, TEXT, DICE = Type("number"), Type("flag"), Type("text"), Type("dice")


class Unresolved(Exception):  # noqa: N818  On a sheet this is an ordinary state, not an error.
    """There is no value. It spreads to whatever reads it, so a gap never passes for a 0."""


class Needs(Unresolved):
    """The input at `path` has yet to be filled in."""

    def __init__(self, path: str) -> None:
        self.path = path


class NeedsElsewhere(Needs):
    """Another sheet is missing, or has no value for what is read of it. `words` say which."""

    def __init__(self, words: str) -> None:
        super().__init__("")
        self.words = words


class NoTarget(NeedsElsewhere):
    """The move was made at nobody."""

    def __init__(self) -> None:
        super().__init__("It needs a target.")


class MissingSheet(NeedsElsewhere):
    """The character has no sheet of a kind that it reads, or none that opens."""

    def __init__(self, noun: str, problem: str = "") -> None:
        super().__init__(
            f"Its {noun} can't be opened. {problem}" if problem else f"It needs its {noun}."
        )
        self.noun = noun


class Fault(Unresolved):
    """The formula has no answer for these inputs; the message says why."""


class OutOfRange(Fault):
    """A number is too large, or not whole, or makes dice that can't be rolled."""


class Cycle(Fault):
    """Values that depend on each other, through rows that a player chose."""

    def __init__(self, path: str) -> None:
        self.paths = [path]

    def passes(self, path: str) -> None:
        """Notes one more value that it spreads to, until the loop is closed."""
        if len(self.paths) == 1 or self.paths[0] != self.paths[-1]:
            self.paths.insert(0, path)


def exact(number: Number) -> Number:
    """The number as an int if it is whole. Refuses one that has grown past any use."""
    top, bottom = number.numerator, number.denominator
    if not -MAX_COMPUTED <= top <= MAX_COMPUTED or bottom > MAX_COMPUTED:
        raise OutOfRange("The number has more than 15 digits.")
    return top if bottom == 1 else number


def whole(number: Number) -> int:
    if number.denominator != 1:
        raise OutOfRange(f"{number_text(number)} is not a whole number. Round it first.")
    return number.numerator


def number_text(number: Number) -> str:
    """A decimal where a short one is exact, else a fraction; with a true minus sign."""
    if number.denominator == 1 or 10_000 % number.denominator:
        return str(number).replace("-", "−")
    units, rest = divmod(abs(int(number * 10_000)), 10_000)
    return f"{'−' if number < 0 else ''}{units}.{rest:04}".rstrip("0")


def signed_text(amount: Number | Dice) -> str:
    if isinstance(amount, Dice):
        return added_words(amount)
    text = number_text(amount)
    return text if text.startswith("−") else f"+{text}"


@lru_cache(maxsize=256)
def dice_text(dice: Dice) -> str:
    """The notation, for explanations and for typing. Elsewhere players read `dice_words`."""
    return str(dice).replace("-", "−")
