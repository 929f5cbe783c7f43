"""Merging two versions of a text, word by word."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

_WORD = re.compile(r"\w+|\W")


class MergedText(NamedTuple):
    text: str
    """It has every word that either side wrote. A clash reads `their passage / mine`."""
    clashed: bool
    """Whether both sides changed one passage."""


class _Edit(NamedTuple):
    """Puts `text` in place of `base[start:end]`."""

    start: int
    end: int
    text: str
    is_mine: bool


def merge_text(base: str, mine: str, theirs: str) -> MergedText:
    """Two additions at one place are no clash: both stay."""
    if base == theirs or mine == theirs:
        return MergedText(mine, clashed=False)
    if base == mine:
        return MergedText(theirs, clashed=False)
    edits = sorted([*_edits(base, mine, is_mine=True), *_edits(base, theirs, is_mine=False)])
    parts, done, clashed = [], 0, False
    for group in _group_overlaps(edits):
        start, end = group[0].start, max(edit.end for edit in group)
        my_passage = _passage(base, start, end, [edit for edit in group if edit.is_mine])
        their_passage = _passage(base, start, end, [edit for edit in group if not edit.is_mine])
        if len(group) == 1:
            passage = group[0].text
        elif start == end:
            # Sorted, so that two devices which merge each other's text agree.
            passage = _both_additions(*sorted([their_passage, my_passage]))
        else:
            clashed |= my_passage != their_passage
            passage = " / ".join(filter(None, dict.fromkeys([their_passage, my_passage])))
        parts += [base[done:start], passage]
        done = end
    return MergedText("".join([*parts, base[done:]]), clashed)


def common_text(one: str, other: str) -> str:
    """The words that both have. Merged against it, the two give all the words of either."""
    removals = [edit._replace(text="") for edit in _edits(one, other, is_mine=False)]
    return _passage(one, 0, len(one), removals)


def _edits(base: str, changed: str, *, is_mine: bool) -> Iterator[_Edit]:
    from diff_match_patch import diff_match_patch

    # The library compares letters, so each word is given a letter of its own.
    old, new = _WORD.findall(base), _WORD.findall(changed)
    letters = {word: chr(number) for number, word in enumerate(dict.fromkeys(old + new))}
    runs = diff_match_patch().diff_main(
        "".join(map(letters.__getitem__, old)), "".join(map(letters.__getitem__, new)), False
    )
    offsets = [0, *accumulate(map(len, old))]
    old_start = new_start = old_at = new_at = 0
    for operation, run in [*runs, (diff_match_patch.DIFF_EQUAL, "")]:
        if operation == diff_match_patch.DIFF_DELETE:
            old_at += len(run)
        elif operation == diff_match_patch.DIFF_INSERT:
            new_at += len(run)
        elif "".join(old[old_at : old_at + len(run)]) == " ":
            # A lone space that both versions have doesn't split one rewording into two.
            old_at, new_at = old_at + 1, new_at + 1
        else:
            if (text := "".join(new[new_start:new_at])) != "".join(old[old_start:old_at]):
                yield _Edit(offsets[old_start], offsets[old_at], text, is_mine)
            old_start = old_at = old_at + len(run)
            new_start = new_at = new_at + len(run)


def _group_overlaps(edits: list[_Edit]) -> Iterator[list[_Edit]]:
    """Groups the edits that share a word, and the additions that are made at one place."""
    group: list[_Edit] = []
    end = 0
    for edit in edits:
        if group and edit.start >= end and edit.end != group[0].start:
            yield group
            group = []
        group.append(edit)
        end = max(end, edit.end)
    if group:
        yield group


def _passage(base: str, start: int, end: int, edits: list[_Edit]) -> str:
    """What one side made of `base[start:end]`."""
    parts = []
    for edit in edits:
        parts += [base[start : edit.start], edit.text]
        start = edit.end
    return "".join([*parts, base[start:end]])


def _both_additions(first: str, second: str) -> str:
    """Joins two additions. They come sorted, so if one is a prefix of the other, it is first."""
    words = _WORD.findall(first)
    if _WORD.findall(second)[: len(words)] == words:
        return second
    is_parted = first[-1].isspace() or second[0].isspace()
    return first + second if is_parted else f"{first}\n{second}"
