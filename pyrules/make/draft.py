"""A game in the making: its files as they were typed, whether or not they work yet."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import shorten
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.game.spec import RenameSpec
from pyrules.limits import MAX_GAME_FILES
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Label

Files = Annotated[dict[Label, str], Limit(min_length=1, max_length=MAX_GAME_FILES)]


@closed
class LastHandOut(TypedDict):
    """The version that players last got. Undo leaves it alone, as a hand-out can't be recalled."""

    version: Label
    """Empty if the draft is new, and has never been handed out."""
    digest: Label
    """It tells whether the game has changed since."""
    log: list[RenameSpec]
    """The renames that the draft's text had at the time, with no version."""
    renamed: list[RenameSpec]
    """The renames of every hand-out so far, each with its version."""


@closed
class Draft(TypedDict):
    name: Label
    files: Files
    handed_out: NotRequired[LastHandOut]


def changed_lines(before: Draft, after: Draft) -> Iterator[tuple[str, str, str]]:
    """For each file that differs: the first line that does, and the lines only in each version."""
    for name in before["files"] | after["files"]:
        old, new = (draft["files"].get(name, "").splitlines() for draft in (before, after))
        for line, (was, now) in enumerate(zip_longest(old, new), 1):
            if was != now:
                dropped, added = (Counter(a) - Counter(b) for a, b in ((old, new), (new, old)))
                texts = (
                    shorten(" ⏎ ".join(each), 400, placeholder="…") for each in (dropped, added)
                )
                yield f"{name}, from line {line}", next(texts), next(texts)
                break
