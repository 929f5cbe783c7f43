"""A roll that was made."""

from typing import NotRequired

from typing_extensions import TypedDict


class FaceView(TypedDict):
    text: str
    kept: bool
    success: bool
    exploded: bool
    rerolled: bool
    failure: NotRequired[bool]
    """It takes a success away."""


class PoolView(TypedDict):
    dice: str
    sides: int
    """0 for Fate dice."""
    faces: list[FaceView]


class TermView(TypedDict):
    label: str
    amount: str
    """Empty where the label says it all, as "Advantage" does."""
    changes_dice: NotRequired[bool]
    """It is no number to add: what it did shows among the faces."""


class RollView(TypedDict):
    dice: str
    """In a player's words."""
    pools: list[PoolView]
    terms: list[TermView]
    """What is added to the dice: the roll's own constant, then each modifier."""
    total: int | None
    """Null where the faces are read with no verdict."""
    text: str
    entered: bool
    nested: NotRequired[bool]
    """The total is more than a sum of `pools` and `terms`, as under a cap: `dice` says how."""
    tells_of_target: NotRequired[bool]
    """A target threw it, or its dice can depend on a target's numbers."""
