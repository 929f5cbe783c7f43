"""Making changes that were worked out on a copy, to a character that may have moved on since."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from pyrules.encounter.journal import JournalLine
from pyrules.errors import PyrulesError
from pyrules.sheet.changes import ABSENT, put, replay_changes
from pyrules.sheet.character import Change, Character
from pyrules.sheet.references import with_held
from pyrules.sheet.sheet import Sheet

_MOVED_ON = "The sheet has been changed since."


def apply_changes(sheet: Sheet, line: JournalLine) -> Character:
    character = sheet.character
    fitting: list[Change] = []
    clashing: list[Change] = []
    for change in _by_entry(line.get("changes", [])):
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


def _by_entry(changes: Iterable[Change]) -> Iterator[Change]:
    """Splits a change to a whole collection into one for each item, so that they can't clash."""
    for change in changes:
        before: Any = change.get("before", {})
        after: Any = change.get("after", {})
        are_mappings = isinstance(before, dict) and isinstance(after, dict)
        if not (are_mappings and (_is_collection(change["at"]) or _keeps_held_sheet(change))):
            yield change
            continue
        for key in before | after:
            entry = Change(at=[*change["at"], key])
            if key in before:
                entry["before"] = before[key]
            if key in after:
                entry["after"] = after[key]
            if before.get(key, ABSENT) != after.get(key, ABSENT):
                yield from _by_entry([entry])


def _is_collection(at: Sequence[str]) -> bool:
    """Such as the modifiers, the values, or the rows of a table."""
    return len(at) == 1 or (len(at) == 2 and at[0] == "values")


def _keeps_held_sheet(change: Change) -> bool:
    """Whether it changes a character's crew or the like, and does not swap it for another."""
    match change:
        case {"at": ["sheets", _], "before": dict(before), "after": dict(after)}:
            return bool(before.get("id") == after.get("id"))
    return False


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
