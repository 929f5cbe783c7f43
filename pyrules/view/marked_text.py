"""The words that differ between two long texts, with a few of their neighbors."""

import re
from itertools import takewhile
from typing import Literal

from typing_extensions import TypedDict

_CONTEXT = 6
_SHOWN = 30
_STRETCHES = 40
# Matching takes the square of this. More words than that are one change.
_MATCHED = 1_000


class Stretch(TypedDict):
    text: str
    only: Literal["", "before", "after"]


def mark_changes(before: str, after: str) -> list[Stretch]:
    from difflib import SequenceMatcher

    old, new = (re.findall(r"\s*\S+|\s+", text) for text in (before, after))
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    start, end = old[:head], old[len(old) - tail :]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    runs = [("replace", 0, len(old), 0, len(new))]
    if max(len(old), len(new)) <= _MATCHED:
        runs = list(SequenceMatcher(None, old, new, autojunk=False).get_opcodes())

    found = [Stretch(text=_ends(start, 0, _CONTEXT), only="")]
    for tag, old_from, old_to, new_from, new_to in runs[:_STRETCHES]:
        if tag == "equal":
            found.append(Stretch(text=_ends(old[old_from:old_to], _CONTEXT, _CONTEXT), only=""))
        else:
            found.append(Stretch(text=_ends(old[old_from:old_to], _SHOWN, 0), only="before"))
            found.append(Stretch(text=_ends(new[new_from:new_to], _SHOWN, 0), only="after"))
    rest = " … and more changes" if len(runs) > _STRETCHES else _ends(end, _CONTEXT, 0)
    return [stretch for stretch in [*found, Stretch(text=rest, only="")] if stretch["text"]]


def _shared_length(old: list[str], new: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def _ends(words: list[str], first: int, last: int) -> str:
    if len(words) > first + last:
        words = [*words[:first], " …", *words[len(words) - last :]]
    return "".join(word[:100] for word in words)
