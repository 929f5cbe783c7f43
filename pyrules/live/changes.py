"""Making changes that were worked out on a copy, to a character that may have moved on since."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from pyrules.encounter.journal import JournalLine
from pyrules.errors import PyrulesError
from pyrules.sheet.changes import ABSENT, put, replay_changes, split_change
from pyrules.sheet.character import Change, Character
from pyrules.sheet.references import with_held
from pyrules.sheet.sheet import Sheet

_MOVED_ON = "The sheet has been changed since."


def apply_changes(sheet: Sheet, line: JournalLine) -> Character:
    character = sheet.character
    fitting: list[Change] = []
    clashing: list[Change] = []
    parts = (split_change(whole, _has_separate_entries) for whole in line.get("changes", []))
    for change in chain.from_iterable(parts):
        match change["at"]:
            case [
                "sheets",
                _,
                "lineage" | "game_version" | "sheet_kind" | "notes" | "last_roll",
                *_,
            ]:
                continue  # Each device has its own of these, on a sheet that a character holds.
            case ["sheets", kind, *at] if at and (held := sheet.other(kind)):
                inner = line | {"changes": [change | {"at": at}]}
                character = with_held(character, kind, apply_changes(held, inner))
                sheet = Sheet(character)
            case _:
                (fitting if _fits(character, change) else clashing).append(change)
    character = replay_changes(character, fitting, "redo")
    if line.get("routine") or not clashing:
        return character
    if not line.get("relative"):
        raise PyrulesError(_MOVED_ON)
    result = Sheet(character)
    for change in clashing:
        after = change.get("after")
        if isinstance(after, bool | str) and after == _value_at(character, change["at"]):
            continue  # Both made the same choice.
        path = ".".join(change["at"][1:])
        by = _number(sheet, change, "after") - _number(sheet, change, "before")
        result = result.apply({"do": "adjust", "path": path, "by": by}).sheet
    return result.character


def _has_separate_entries(change: Change) -> bool:
    """Changes to different entries of one collection, or of one held sheet, don't clash."""
    match change:
        case {"at": ["sheets", _], "before": dict(before), "after": dict(after)}:
            return bool(before.get("id") == after.get("id"))
    return _is_collection(change["at"])


def _is_collection(at: Sequence[str]) -> bool:
    """Whether `at` is the place of the modifiers, the values, the rows of a table or the like."""
    return len(at) == 1 or (len(at) == 2 and at[0] == "values")


def _fits(character: Character, change: Change) -> bool:
    *outer, _ = change["at"]
    has_place = _is_collection(outer) or isinstance(_value_at(character, outer), dict)
    return has_place and _value_at(character, change["at"]) == change.get("before", ABSENT)


def _number(sheet: Sheet, change: Change, side: Literal["before", "after"]) -> int:
    """What the sheet shows with that side in place. A default or a full meter is not stored."""
    group, *path = change["at"]
    entry = change.get(side, ABSENT)
    if group == "values" and not isinstance(entry, dict):
        value = Sheet(put(sheet.character, change["at"], entry))[".".join(path)]
        if type(value) is int:
            return value
    raise PyrulesError(_MOVED_ON)


def _value_at(data: object, keys: Sequence[str]) -> object:
    for key in keys:
        data = data.get(key, ABSENT) if isinstance(data, dict) else ABSENT
    return data
