"""Character files, backups and links."""

from importlib import import_module
from typing import TYPE_CHECKING

from pyrules.files.disk import (
    Contents,
    read_character,
    read_characters,
    read_contents,
    write_character,
)
from pyrules.files.lineage import relation
from pyrules.files.links import make_link
from pyrules.files.published import schemas

if TYPE_CHECKING:
    from pyrules.files.merging import Merged, merge

__all__ = [
    "Contents",
    "Merged",
    "make_link",
    "merge",
    "read_character",
    "read_characters",
    "read_contents",
    "relation",
    "schemas",
    "write_character",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Merging is imported on first use, since it brings the GM's screen with it."""
        if name not in ("Merged", "merge"):
            raise AttributeError(f"module 'pyrules.files' has no attribute {name!r}")
        return vars(import_module("pyrules.files.merging"))[name]
