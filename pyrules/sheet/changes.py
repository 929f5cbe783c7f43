"""The difference between two versions of a character, and replaying it in either direction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, cast

from pyrules.sheet.character import Change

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


def changes_between(
    before: Mapping[str, Any], after: Mapping[str, Any], at: tuple[str, ...] = ()
) -> Iterator[Change]:
    for key in {**before, **after}:
        old, new = before.get(key, ABSENT), after.get(key, ABSENT)
        if old == new:
            continue
        if len(at) < _DEEPEST and _only_grows(old, new):
            yield from changes_between(old, new, (*at, key))
            continue
        change = Change(at=[*at, key])
        if old is not ABSENT:
            change["before"] = old
        if new is not ABSENT:
            change["after"] = new
        yield change


def replay_changes(
    data: Data, changes: Iterable[Change], direction: Literal["undo", "redo"]
) -> Data:
    ordered = list(changes)
    for change in reversed(ordered) if direction == "undo" else ordered:
        side = change.get("before", ABSENT) if direction == "undo" else change.get("after", ABSENT)
        data = put(data, change["at"], side)
    return data


def _only_grows(old: object, new: object) -> bool:
    """Whether `new` only adds keys after the old ones.

    If not, the mapping is recorded whole, so that undoing puts a row back in its place.
    """
    return isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old)
