"""The difference between two versions of a character, and replaying it in either direction."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, cast

from pyrules.sheet.character import Change, Character

Data = TypeVar("Data", bound=Mapping[str, Any])

ABSENT: Any = object()
_DEEPEST = 4


def put(data: Data, keys: Sequence[str], value: object) -> Data:
    """A copy of `data` with `value` under `keys`, or with nothing there if it is `ABSENT`."""
    key, *deeper = keys
    copy = dict(data)
    if deeper:
        inner = copy.get(key)
        copy[key] = put(inner if isinstance(inner, dict) else {}, deeper, value)
    elif value is ABSENT:
        copy.pop(key, None)
    else:
        copy[key] = value
    return cast(Data, copy)


def flatten(nested: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that is not a mapping, with its dotted path."""
    for key, value in nested.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def changes_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[Change]:
    """Changes that restore `before` exactly when they are undone, with its rows in order."""
    return split_change(Change(at=[], before=before, after=after), _is_safe_to_split)


def split_change(change: Change, splits: Callable[[Change], bool]) -> Iterator[Change]:
    """Yields a change for each key that differs, as deep as `splits` says, or else this one."""
    before: Any = change.get("before", {})
    after: Any = change.get("after", {})
    if not (isinstance(before, dict) and isinstance(after, dict) and splits(change)):
        yield change
        return
    for key in before | after:
        if before.get(key, ABSENT) == after.get(key, ABSENT):
            continue
        part = Change(at=[*change["at"], key])
        if key in before:
            part["before"] = before[key]
        if key in after:
            part["after"] = after[key]
        yield from split_change(part, splits)


def replay_changes(
    data: Data, changes: Iterable[Change], direction: Literal["undo", "redo"]
) -> Data:
    ordered = list(changes)
    for change in reversed(ordered) if direction == "undo" else ordered:
        side = change.get("before", ABSENT) if direction == "undo" else change.get("after", ABSENT)
        data = put(data, change["at"], side)
    return data


def _is_safe_to_split(change: Change) -> bool:
    """A mapping that loses or moves a key stays whole, so that undoing puts a row in its place."""
    match change:
        case {"at": []}:
            return True
        case {"at": list(at), "before": dict(before), "after": dict(after)}:
            return len(at) <= _DEEPEST and list(after)[: len(before)] == list(before)
    return False


def without_last_roll(character: Character) -> Character:
    """The character without its last roll, as any other action leaves it."""
    return put(character, ["last_roll"], ABSENT) if "last_roll" in character else character
