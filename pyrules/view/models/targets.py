"""A move at a target: its odds beforehand, and what came of it."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.view.models.odds import Chance, OutcomeChance, OutcomeView
from pyrules.view.models.rolls import RollView
from pyrules.view.models.sheet import StateView


class Expected(TypedDict):
    """What to expect of one of the target's values, or of a modifier that it may be given."""

    label: str
    mean: NotRequired[str]
    """The mean change of a number, such as "−2.7"."""
    chance: NotRequired[Chance]
    """For anything but a number: the chance that it changes, or is given."""


class Afterwards(TypedDict):
    """Each value that one of the target's inputs can be left at."""

    label: str
    values: list[OutcomeChance]


class TargetOdds(TypedDict):
    id: str
    """The target's id or, where moves are compared, the move's path."""
    name: str
    standing: NotRequired[str]
    """The target's first meter, such as "Health 5/9"."""
    is_out: NotRequired[bool]
    success: NotRequired[Chance]
    success_label: NotRequired[str]
    expected: NotRequired[list[Expected]]
    out: NotRequired[Chance]
    """The chance that this puts the target out of the fight."""
    outcomes: NotRequired[list[OutcomeChance]]
    afterwards: NotRequired[list[Afterwards]]
    """Like `outcomes`, this is given only where moves are compared."""
    warning: NotRequired[str]
    problem: NotRequired[str]
    """Why the move can't be made at it."""


class StoryPiece(TypedDict):
    text: str
    why: NotRequired[list[str]]
    """How this number came about, as things then stood: a heading, and the lines under it."""


class TargetResult(TypedDict):
    """All that a step tells of one of its targets."""

    id: str
    name: str
    story: list[StoryPiece]
    outcome: NotRequired[OutcomeView]
    against: NotRequired[RollView]
    states: list[StateView]
    """The states that the move brought on."""
