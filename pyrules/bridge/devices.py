"""Keeping the libraries of one person's devices in step."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.files.lineage import Descent, descent, joint_lineage
from pyrules.schema import closed
from pyrules.sheet.character import Lineage


@closed
class Lineages(TypedDict):
    mine: Lineage
    theirs: Lineage


@closed
class LineagesRequest(TypedDict):
    pairs: list[Lineages]


class Kinship(TypedDict):
    descent: Descent
    """Whether their version is ahead of mine, behind it, the same or diverged."""
    joint: Lineage
    """The lineage of a version that includes the changes of both."""


@operation
def compare_lineages(request: LineagesRequest) -> list[Kinship]:
    """Compares lineages without the documents, so a copy that is only behind is cheap to check."""
    return [
        Kinship(descent=descent(**pair), joint=joint_lineage(**pair)) for pair in request["pairs"]
    ]
