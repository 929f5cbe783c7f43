"""Previewing a value that is still being typed."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import result_of, sheet_of, view_changes, view_of
from pyrules.schema import closed
from pyrules.sheet.actions import SetValue
from pyrules.sheet.character import Character
from pyrules.view.models.sheet import SheetView


@closed
class TypingRequest(TypedDict):
    character: Character
    action: SetValue


class TypingPreview(TypedDict):
    character: Character
    view: SheetView
    partial: bool
    """The view has only the parts that the typed value changes."""


@operation
def preview(request: TypingRequest) -> TypingPreview:
    """The sheet as it would be. This runs at each keystroke, so it skips the history's label."""
    before = sheet_of(request["character"])
    known = view_of(before)
    after = result_of(before, request["action"]).sheet
    view = view_of(after)
    changes = view_changes(known, view)
    return TypingPreview(character=after.character, view=changes or view, partial=bool(changes))
