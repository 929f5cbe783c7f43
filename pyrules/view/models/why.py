"""The explanation of a value."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.game.definitions import Severity


class Citation(TypedDict):
    title: str
    url: NotRequired[str]
    """Always http or https."""


class StageView(TypedDict):
    label: str
    severity: Severity
    threshold: str
    """Such as "from 3" or "above 6"; empty for the first stage."""
    reached: bool


class Piece(TypedDict):
    """A run of a printed formula. One with a path or a ruling can be opened."""

    text: str
    value: NotRequired[str]
    path: NotRequired[str]
    ruling: NotRequired[str]


class CaseView(TypedDict):
    label: str
    when: list[Piece]
    """Empty for "otherwise"."""
    chosen: bool


class ModifierView(TypedDict):
    label: str
    amount: str
    """Signed, such as "−1"; empty where it doesn't apply."""
    formula: list[Piece]
    """How much it adds or, where it doesn't apply, the condition that failed."""
    reason: NotRequired[str]
    """Why it doesn't apply."""
    own: NotRequired[str]
    """Its id, where it is the player's."""
    house_rule: NotRequired[str]


class CauseView(TypedDict):
    """A pick that changes another value, on which this one rests."""

    label: str
    path: str
    text: str


class WhyView(TypedDict):
    """Why a value is what it is, in the order of computing: formula, modifiers, clamp, override."""

    path: str
    key: str
    label: str
    text: str
    note: str
    source: NotRequired[Citation]
    house_rule: NotRequired[str]
    cases: list[CaseView]
    formula: list[Piece]
    """For a ladder, its measure. Empty for an input."""
    base: str
    """What the formula gives, or what was typed."""
    applied: list[ModifierView]
    skipped: list[ModifierView]
    clamp: NotRequired[str]
    """Such as "Never below 0", where that changed the value."""
    computed: str
    """The value without its override."""
    overridden: bool
    override_reason: NotRequired[str]
    causes: NotRequired[list[CauseView]]
    stages: list[StageView]
    thresholds: list[list[Piece]]
    """One for each stage."""
    groups: NotRequired[list[CaseView]]
    """A roll's further dice, each with its formula as `when`."""
    outcomes: NotRequired[list[CaseView]]
    """The first that holds is the roll's."""
    rulings: list[str]
    needs: NotRequired[str]
    fault: NotRequired[str]
