"""Merging a text that was typed with one that changed meanwhile."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.files.merging.text import merge_text
from pyrules.schema import closed


@closed
class TextsRequest(TypedDict):
    base: str
    mine: str
    theirs: str


@operation
def text(request: TextsRequest) -> str:
    """Where both changed one passage, both versions of it stay."""
    return merge_text(request["base"], request["mine"], request["theirs"]).text
