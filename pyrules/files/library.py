"""A backup of a whole library, as a file, and the copies of documents that it holds."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from pyrules.limits import MAX_FORMER_VERSIONS, MAX_LIBRARY_ENTRIES, MAX_TAGS
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Id, Label, Lineage

Many = Limit(max_length=MAX_LIBRARY_ENTRIES)

Source = Literal["link", "file", "backup", "device"]
"""How a copy arrived, such as in a link or from one of the user's paired devices."""

Held = TypeVar("Held")
Kept = TypeVar("Kept")


@closed
class Copy(TypedDict):
    """A document of any kind, with what is known of it."""

    kind: Id
    id: NotRequired[Id]
    """Left out if the copy is unrelated to any other."""
    data: dict[str, Any]
    lineage: NotRequired[Lineage]
    changed: NotRequired[Id]
    """When it was last changed, in ISO 8601."""
    binned: NotRequired[Id]
    """When it was moved to the bin."""
    tags: NotRequired[Annotated[list[Label], Limit(max_length=MAX_TAGS)]]
    former: NotRequired[Annotated[list[Id], Limit(max_length=MAX_FORMER_VERSIONS)]]
    """Fingerprints of a campaign's former versions. A member that holds one follows this one."""


@closed
class Backup(TypedDict, Generic[Held]):
    """Everything that a browser holds."""

    format: Literal[2, 3]
    kind: Literal["library"]
    saved: NotRequired[Id]
    """When the backup was made, in ISO 8601."""
    documents: list[Held]
    games: NotRequired[dict[str, Any]]
    """The imported games, which documents refer to as `"game_file": {"sha256": KEY}`."""


@closed
class LibraryRecord(TypedDict):
    """Something kept beside the characters, such as a party."""

    kind: Id
    id: Id
    name: Label
    data: dict[str, Any]


@closed
class Format1Backup(TypedDict, Generic[Held, Kept]):
    format: Literal[1, 2]
    kind: Literal["library"]
    saved: NotRequired[Id]
    characters: Annotated[list[Held], Many]
    bin: NotRequired[Annotated[list[Held], Many]]
    records: NotRequired[Annotated[list[Kept], Many]]


@closed
class UncheckedBackup(Backup[Any]):
    """Its entries are checked one by one, so that a bad one doesn't stop the rest."""


@closed
class UncheckedFormat1Backup(Format1Backup[Any, Any]):
    pass


def copy_of(kind: str, file: Mapping[str, Any]) -> Copy:
    """A character or campaign, from the form that its own file has."""
    data = {key: value for key, value in file.items() if key not in ("saved", "lineage")}
    copy = Copy(kind=kind, data=data)
    if "id" in file:
        copy["id"] = file["id"]
    if "lineage" in file:
        copy["lineage"] = file["lineage"]
    if "saved" in file:
        copy["changed"] = file["saved"]
    return copy


def file_of(copy: Copy) -> dict[str, Any]:
    """A character or campaign, in the form that its own file has."""
    known = {"saved": copy.get("changed"), "lineage": copy.get("lineage")}
    return copy["data"] | {key: value for key, value in known.items() if value is not None}


def copy_of_record(record: LibraryRecord) -> Copy:
    """A record's own id and name win, since restoring a backup may have given it new ones."""
    kind, id, name, data = record["kind"], record["id"], record["name"], record["data"]
    if kind == "campaign" and isinstance(data.get("campaign"), dict):
        return copy_of(kind, data["campaign"] | {"id": id, "name": name})
    if kind == "party":
        from pyrules.encounter import from_format_1

        return Copy(kind=kind, id=id, data=dict(from_format_1(name, data)))
    if kind == "game":
        return Copy(kind=kind, id=id, data={"game": data.get("id"), "game_file": data})
    return Copy(kind=kind, id=id, data=data | {"name": name})
