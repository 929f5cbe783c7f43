"""What was done to a copy of a character, in a form that its owner's device can do again.

The copy may have been behind, so a journal holds actions where it can: two hits then both count.
"""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from pyrules.limits import MAX_ENTRIES
from pyrules.schema import Limit, closed
from pyrules.sheet.actions import Action
from pyrules.sheet.character import Change


@closed
class JournalLine(TypedDict):
    """An action, or changes that hold only if each value is still what it was before."""

    action: NotRequired[Action]
    changes: NotRequired[Annotated[list[Change], Limit(max_length=MAX_ENTRIES)]]
    routine: NotRequired[bool]
    """It is part of keeping turns, and is skipped where it no longer applies."""
    relative: NotRequired[bool]
    """The changes come from a move at a target, so numbers change by the same amount if they
    differ.
    """
    told: NotRequired[dict[str, Any]]
    """The report to show, if the change comes of a move that the sheet's owner asked for."""
