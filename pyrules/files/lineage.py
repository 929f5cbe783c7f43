"""How two copies of one document are related.

A copy's `lineage` is a version vector: for each stored copy that has changed the document, how many
of those changes this one includes. No clock is asked, since clocks are wrong and get set back.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pyrules.limits import MAX_AUTHORS

Descent = Literal["same", "newer", "older", "diverged"]

BOOKKEEPING = ("format", "id", "saved", "lineage", "last_roll")
"""The keys that say nothing of what a document holds."""

UNLINKED = ("portrait", "gm_only")
"""The parts of a document that a link doesn't carry."""

_KEPT_PARTS = "_"
"""Ends an author's name, where it took a copy but kept such a part, which may be the older."""


def descent(mine: Mapping[str, int] | None, theirs: Mapping[str, int] | None) -> Descent:
    """What `theirs` is to `mine`, by two lineages alone. Without one, nothing is known."""
    if not mine or not theirs:
        return "diverged"
    ahead = any(count > mine.get(author, 0) for author, count in theirs.items())
    behind = any(count > theirs.get(author, 0) for author, count in mine.items())
    if ahead == behind:
        return "diverged" if ahead else "same"
    return "newer" if ahead else "older"


def joint_lineage(mine: Mapping[str, int], theirs: Mapping[str, int]) -> dict[str, int]:
    """The lineage of a version that includes the changes of both."""
    counts = {
        author: max(mine.get(author, 0), theirs.get(author, 0)) for author in {**mine, **theirs}
    }
    return dict(list(counts.items())[-MAX_AUTHORS:])


def last_shared(
    known: Sequence[Mapping[str, int]], mine: Mapping[str, int], theirs: Mapping[str, int]
) -> list[int]:
    """The indexes of the latest `known` common ancestors, the one with most changes first.

    There are several where two merges have crossed. Of equals, the last is given.
    """
    ancestors = [
        (sum(lineage.values()), index)
        for index, lineage in enumerate(known)
        if {descent(lineage, mine), descent(lineage, theirs)} <= {"same", "newer"}
    ]
    latest: list[int] = []
    for _, index in sorted(ancestors, reverse=True):
        if all(descent(known[index], known[other]) == "diverged" for other in latest):
            latest.append(index)
    return latest


def relation(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> Descent:
    """What one character or campaign is to another with the same `id`."""
    if _content(mine) == _content(theirs):
        return "same"
    found = descent(mine.get("lineage"), theirs.get("lineage"))
    # One of them was edited by hand or in Python.
    if found == "same" or (found == "newer" and doubtful_parts(mine, theirs)):
        return "diverged"
    return found


def doubtful_parts(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> list[str]:
    """The parts that both have and that differ, where lineage can't say which is the later."""
    my, their = (
        {author: n for author, n in side.get("lineage", {}).items() if author.endswith(_KEPT_PARTS)}
        for side in (mine, theirs)
    )
    shared = (part for part in UNLINKED if part in mine and part in theirs)
    return [part for part in shared if my != their and mine[part] != theirs[part]]


def _content(document: Mapping[str, Any]) -> object:
    content = {key: value for key, value in document.items() if key not in BOOKKEEPING}
    # A table whose last row was removed is the same as one that never had any.
    content["values"] = {name: it for name, it in content.get("values", {}).items() if it != {}}
    return {key: value for key, value in content.items() if value not in ("", {}, [])}
