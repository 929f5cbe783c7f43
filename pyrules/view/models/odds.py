"""The exact odds of a roll: of its totals, and of its outcomes."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class Bar(TypedDict):
    """One bar of a chart. Where a roll has many totals, a bar covers those from `value` up."""

    value: int
    label: str
    chance: float
    at_least: float


class Chance(TypedDict):
    percent: str
    """Rounded, but never to 0% or 100%."""
    exact: str


class OutcomeView(TypedDict):
    id: str
    label: str
    success: bool


class OutcomeChance(OutcomeView, Chance):
    chance: float


class DiceBox(TypedDict):
    """Real dice to ask for. What they show goes in the action's `entered`, under `key`."""

    key: str
    label: str
    """Empty for the roll's own dice."""
    dice: str
    hint: str
    single: bool
    """One whole number answers it."""


class FollowUpView(TypedDict):
    """Something that can be done about the roll just made."""

    id: str
    label: str
    hint: NotRequired[str]
    warning: NotRequired[str]
    rolls: bool
    chances: list[OutcomeChance]
    """Of each outcome, if it is taken."""
    dice: NotRequired[list[DiceBox]]
    """What it throws, where the GM's device settles it at a live table."""


class OddsView(TypedDict):
    label: str
    dice: str
    note: str
    mean: str
    outcomes: list[Bar]
    """The chart of its totals. Embeds hold it under this name."""
    chances: NotRequired[list[OutcomeChance]]
    meets: NotRequired[Chance]
    """Of the target or more."""
    wins: NotRequired[Chance]
    """Against the opposing roll: by its outcomes, or else under the tie rule."""
    ties: NotRequired[Chance]


class OddsReport(TypedDict):
    odds: OddsView
    tie_rule: str
    """In words."""
    what_if: list[OddsView]
    asks: list[Literal["target", "against"]]
    """The questions that make sense of this roll."""
