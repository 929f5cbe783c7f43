"""How a roll is read: its groups of dice, its outcomes, and what may be done about it."""

from typing import Annotated, Literal, Required

from typing_extensions import TypedDict

from pyrules.game.spec.steps import Steps, Warnings
from pyrules.game.spec.words import Formula, Label, Name, Prose
from pyrules.schema import Limit, closed

Groups = Annotated[dict[Name, Formula], Limit(max_length=10)]


@closed
class OutcomeSpec(TypedDict, total=False):
    """One way that a roll can turn out."""

    id: Required[Name]
    """How formulas name it: outcome == 'hit'."""
    label: Label
    """What the player is told that they rolled."""
    when: Formula
    """A condition, such as roll >= 10. The last outcome has none."""
    yes: Label
    """That condition in a player's words, for explanations and the rules."""
    text: Prose
    """More to tell the player. It can hold {formulas}."""
    steps: Steps
    """What it does to the character."""
    success: bool
    """It is what the player was rolling for."""
    stops: bool
    """Where a target makes this roll, the one that it opposes has no success."""


@closed
class FollowUpSpec(TypedDict, total=False):
    """A button on a roll that was just made."""

    label: Label
    """The words on the button."""
    when: Formula
    """It is on offer only while this holds.

    It can read `outcome`.
    """
    hint: Prose
    """A few words on the button, with {formulas}."""
    warnings: Warnings
    """Shown on the button. They never stop it."""
    reroll: Groups
    """For each group of dice, which are thrown again: true for all, or as in face < 4."""
    most: Formula
    """No more dice of a group than this, the lowest first."""
    to: Formula
    """The dice are turned to this face, and not thrown. With no `reroll`, it is the total.

    No modifier changes such a total.
    """
    add: Groups
    """For each group of dice, the number or dice that join it, inside its modifiers and bounds.

    `dice_of(roll)` doubles the roll's dice.
    """
    outcome: Name
    """The roll has this outcome, whatever the dice show."""
    repeats: bool
    """It can be taken more than once on one roll."""
    steps: Steps
    """Its price.

    They read the dice as the follow-up leaves them.
    """


class RollSpec(TypedDict, total=False):
    """The keys that a rule which gives dice shares with a move that rolls."""

    rolls: Groups
    """Further groups of dice, by the names that outcomes read them by.

    The roll's own dice are the group `roll`.
    """
    against: Formula
    """An opposing roll or number, such as target.defense."""
    outcomes: Annotated[list[OutcomeSpec], Limit(min_length=1, max_length=20)]
    """Tried from the top: the first whose condition holds is the roll's."""
    outcomes_when: Formula
    """A condition on the sheet, such as a ruling. Where it fails, the roll has no outcomes."""
    follow_ups: Annotated[dict[Name, FollowUpSpec], Limit(max_length=10)]
    """What the player may do about the roll, such as push it."""
    better: Literal["higher", "lower"]
    """The total that advantage keeps. By default, the higher."""
    like: Name
    """A rule or move whose groups, outcomes and follow-ups it has too, besides its own.

    Its own `rolls` and `follow_ups` join the borrowed ones, and any other key replaces one.
    """
