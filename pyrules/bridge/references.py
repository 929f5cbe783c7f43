"""Documents that refer to other documents, as a character does to its campaign.

A character holds the version that it was last fitted to. If the library has replaced that version
since, the page's store supplies the latest, and the character is carried over to it before any
operation sees it. So it follows every change, however that was made. See `web/store/references.ts`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from pyrules.bridge import LATEST, operation
from pyrules.bridge.changes import Changed, ChangeRequest
from pyrules.campaign.membership import CampaignFile, checked, joined
from pyrules.errors import PyrulesError
from pyrules.schema import validate
from pyrules.sheet.character import Character
from pyrules.sheet.references import with_held
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.carrying_over import carry_over


def _with_campaign(character: Character, latest: object) -> Character:
    return joined(character, checked(validate(CampaignFile, latest)), lenient=True)


def _with_sheets(character: Character, latest: object) -> Character:
    """Swaps in the library's versions of the sheets that the character holds."""
    for kind, other in latest.items() if isinstance(latest, dict) else ():
        character = with_held(character, kind, validate(Character, other))
    return character


# For each key under which a character holds a document: how to move it to another version.
_FOLLOWERS: dict[str, Callable[[Character, object], Character]] = {"campaign": _with_campaign}


@operation
def catch_up(request: ChangeRequest) -> Changed:
    """Returns the documents unchanged, since `handle` has already updated their references."""
    return Changed(documents=request["documents"], label="Followed the latest changes")


def follow_references(data: Any) -> Any:
    """A request, with each character in it carried over to the documents that came with it."""
    if isinstance(data, list):
        return [follow_references(each) for each in data]
    if not isinstance(data, dict):
        return data
    if isinstance(data.get(LATEST), dict):
        character = {key: value for key, value in data.items() if key != LATEST}
        return _follow(cast(Character, character), data[LATEST])
    return {
        key: value if key == "game_file" else follow_references(value)
        for key, value in data.items()
    }


def _follow(character: Character, latest: dict[str, object]) -> Character:
    with suppress(PyrulesError):
        # The rules stay as they are, so there is nothing to carry over.
        character = _with_sheets(character, latest.get("sheets"))
    for key, follower in _FOLLOWERS.items():
        if key in latest:
            # A character that can't take the latest version still opens with the one that it has.
            with suppress(PyrulesError):
                before = Sheet(character)
                changed = follower(before.character, latest[key])
                character = carry_over(before, changed).sheet.character
    return character
