"""Character files, backups and links."""

from pyrules.files.disk import (
    Contents,
    read_character,
    read_characters,
    read_contents,
    write_character,
)
from pyrules.files.lineage import relation
from pyrules.files.links import make_link
from pyrules.files.merging import Merged, merge
from pyrules.files.published import schemas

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
