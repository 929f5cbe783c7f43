"""The places where two versions of a document differ, and what a merge would put in each."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from pyrules.files.merging.text import common_text, merge_text
from pyrules.sheet.changes import ABSENT

Keys = tuple[str, ...]

Shape = Literal["value", "text", "notes", "entries", "record", "supplied", "set", "order", "either"]
"""How what is under some keys is merged.

- `value`: whole.
- `text`: by its words, unless both sides began it.
- `notes`: by its words.
- `entries`: entry by entry. To have none is to have an empty mapping.
- `record`: key by key, unless a side has removed it.
- `supplied`: a record that exists even where nothing is stored for it. Null removes it.
- `set`: a list whose order means nothing.
- `order`: a list of ids.
- `either`: whole, and not worth a question. Every device keeps the same side.
"""
Shapes = Callable[[Keys], Shape]

UNKNOWN: Any = object()
"""Stands for the base, and every part of it, when no shared version is known. It equals nothing."""


class Delta(NamedTuple):
    """One place where the sides differ. A side that has nothing there is `ABSENT`."""

    keys: Keys
    mine: Any
    theirs: Any
    merged: Any
    """In a clash, it is a value that keeps both sides' work if there is one, and else `mine`."""
    clashed: bool = False
    group: str = ""
    """Clashes of one group are one question."""


def deltas(base: Any, mine: Any, theirs: Any, shapes: Shapes, keys: Keys = ()) -> Iterator[Delta]:
    if mine == theirs:
        return
    shape = shapes(keys) if keys else "entries"
    if shape == "entries" and _are(dict, mine, theirs):
        yield from _by_key(base, mine, theirs, shapes, keys)
    elif base in (mine, theirs):
        yield Delta(keys, mine, theirs, theirs if base == mine else mine)
    elif (shape == "supplied" and _are(dict, mine, theirs)) or (
        shape == "record" and isinstance(mine, dict) and isinstance(theirs, dict)
    ):
        yield from _by_key(base, mine, theirs, shapes, keys)
    elif shape in ("text", "notes") and _are(str, mine, theirs):
        yield from _text(_value_or_empty(base, ""), mine, theirs, keys, shape)
    elif shape == "set" and _are(list, mine, theirs):
        yield Delta(
            keys,
            mine,
            theirs,
            _set(_value_or_empty(base, []), _value_or_empty(mine, []), _value_or_empty(theirs, [])),
        )
    elif shape == "order" and _are(list, mine, theirs):
        yield _order(
            _value_or_empty(base, []), _value_or_empty(mine, []), _value_or_empty(theirs, []), keys
        )
    elif shape == "either":
        held = (side for side in (mine, theirs) if side is not ABSENT)
        yield Delta(keys, mine, theirs, min(held, key=partial(json.dumps, sort_keys=True)))
    else:
        yield Delta(keys, mine, theirs, mine, clashed=True)


def _are(kind: type, *values: object) -> bool:
    return all(value is ABSENT or isinstance(value, kind) for value in values)


def _value_or_empty(value: Any, empty: Any) -> Any:
    return value if value is UNKNOWN or isinstance(value, type(empty)) else empty


def _by_key(base: Any, mine: Any, theirs: Any, shapes: Shapes, keys: Keys) -> Iterator[Delta]:
    sides: list[Mapping[str, Any]] = [_value_or_empty(side, {}) for side in (base, mine, theirs)]
    for key in {**sides[1], **sides[2]}:
        was, my, their = (side if side is UNKNOWN else side.get(key, ABSENT) for side in sides)
        yield from deltas(was, my, their, shapes, (*keys, key))


def _text(base: Any, mine: Any, theirs: Any, keys: Keys, shape: Shape) -> Iterator[Delta]:
    my_text, their_text = _value_or_empty(mine, ""), _value_or_empty(theirs, "")
    if my_text == their_text:
        return
    shared = common_text(my_text, their_text) if base is UNKNOWN else base
    text, clashed = merge_text(shared, my_text, their_text)
    both_began = shape == "text" and not base and bool(my_text and their_text)
    clashed = clashed or both_began or base is UNKNOWN
    # Clashing notes keep both versions. Two names run together would be nonsense, so keep mine.
    yield Delta(keys, mine, theirs, mine if clashed and shape == "text" else text, clashed)


def _set(base: Any, mine: list[str], theirs: list[str]) -> list[str]:
    removed = set() if base is UNKNOWN else set(base) - (set(mine) & set(theirs))
    return sorted({*mine, *theirs} - removed)


def _order(base: Any, mine: list[str], theirs: list[str], keys: Keys) -> Delta:
    """The order of the side that moved something, with the other's additions in their places."""
    shared = set(mine) & set(theirs)
    removed = set() if base is UNKNOWN else set(base) - shared
    mine, theirs = ([id for id in side if id not in removed] for side in (mine, theirs))
    by_mine, by_theirs = _with_additions(mine, theirs), _with_additions(theirs, mine)

    def ranking(order: Any) -> list[str] | None:
        return None if order is UNKNOWN else [id for id in order if id in shared]

    if ranking(mine) == ranking(theirs):
        merged = min(by_mine, by_theirs)
    elif ranking(base) in (ranking(mine), ranking(theirs)):
        merged = by_theirs if ranking(base) == ranking(mine) else by_mine
    else:
        return Delta(keys, by_mine, by_theirs, by_mine, clashed=True)
    return Delta(keys, by_mine, by_theirs, merged)


def _with_additions(order: list[str], other: list[str]) -> list[str]:
    """`order`, with each id that only `other` has behind the one that it follows there."""
    known = set(order)
    following: dict[str, list[str]] = {}
    previous = ""
    for id in other:
        if id in known:
            previous = id
        else:
            following.setdefault(previous, []).append(id)
    return [*following.get("", []), *(new for id in order for new in (id, *following.get(id, ())))]
