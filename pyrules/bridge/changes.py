"""What an operation that changes documents is asked, and what it answers.

The page's store sends the documents as they are when the operation's turn comes, and saves the
answer in one transaction, as one entry of the history.
"""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.encounter.journal import JournalLine
from pyrules.sheet.character import Id
from pyrules.view.action_report import ActionReport
from pyrules.view.models.sheet import StateView


class ChangeRequest(TypedDict):
    documents: dict[str, Any]
    """By key, `KIND/ID`. One that doesn't exist is left out."""
    seed: Id
    """The same whenever this change is asked for again."""


class Part(TypedDict):
    """What a change did on one sheet."""

    key: str
    at: NotRequired[list[str]]
    """Where the character is in its document, if that holds several."""
    name: str
    step: ActionReport


class Changed(TypedDict):
    documents: dict[str, Any]
    """The new data of those that changed."""
    label: str
    notes: NotRequired[list[StateView]]
    parts: NotRequired[list[Part]]
    journals: NotRequired[dict[str, list[JournalLine]]]
    """By member of the GM's screen: what to ask of a player's own sheet, at a live table."""
    permanent: NotRequired[bool]
    """It stays out of the history, so that Undo passes it by."""


def document_key(kind: str, id: str) -> str:
    return f"{kind}/{id}"


def documents_of(kind: str, documents: Mapping[str, Any]) -> dict[str, Any]:
    """Those of one kind, by id."""
    start = document_key(kind, "")
    return {
        key.removeprefix(start): data for key, data in documents.items() if key.startswith(start)
    }
