"""What a file or a pasted message holds."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pyrules.campaign.membership import CampaignFile
from pyrules.errors import Problem, PyrulesError, quoted
from pyrules.files.library import (
    Copy,
    LibraryRecord,
    Source,
    UncheckedBackup,
    UncheckedFormat1Backup,
    copy_of,
    copy_of_record,
)
from pyrules.files.links import GLANCE, find_packed
from pyrules.files.packing import unpack
from pyrules.files.reading import in_current_format, parse_document, read_as
from pyrules.game.references import with_games
from pyrules.limits import MAX_LINKS
from pyrules.schema import MAX_PROBLEMS, validate
from pyrules.sheet.character import Character

_JSON = re.compile(r'\A\s*\{|"format"\s*:')
_MODELS: dict[str, type] = {"character": Character, "campaign": CampaignFile}


class Found(NamedTuple):
    """Copies of the right shape, not yet checked against their games."""

    copies: list[Copy]
    problems: list[Problem]
    """What is wrong with the entries that are left out."""
    source: Source


def read_text(text: str) -> Found:
    """What is in a character's or a campaign's file, a backup, or a message with links in it."""
    # JSON may have a link in its notes.
    if not _JSON.search(text) and (links := find_packed(text)):
        return _read_links(links)
    if text.strip() and "{" not in text:
        raise PyrulesError("This is neither a character file nor a character's link.")
    document = parse_document(text)
    if "documents" in document:
        return _read_backup(document)
    if "characters" in document or document.get("kind") == "library":
        return _read_format_1_backup(document)
    return Found([_file(document)], [], "file")


def _read_links(links: list[str]) -> Found:
    if len(links) > MAX_LINKS:
        raise PyrulesError(f"There are more links here than the limit, {MAX_LINKS}.")
    if len(links) == 1:
        return Found([_read_link(links[0])], [], "link")
    found = Found([], [], "link")
    _salvage(links, _read_link, "Link", found)
    copies = found.copies
    return found._replace(
        copies=[copy for at, copy in enumerate(copies) if copy not in copies[:at]]
    )


def _read_backup(document: dict[str, Any]) -> Found:
    backup = validate(UncheckedBackup, in_current_format(document))
    found = Found([], [], "backup")
    _salvage(backup["documents"], partial(_entry, games=backup.get("games", {})), "Entry", found)
    return found


def _read_format_1_backup(document: dict[str, Any]) -> Found:
    backup = validate(UncheckedFormat1Backup, in_current_format(document))
    # It has only the date of the whole backup.
    date = backup.get("saved", "1970-01-02T00:00Z")

    def character(entry: object, *, listing: bool, binned: bool = False) -> Copy:
        copy = copy_of("character", read_as(Character, entry, listing=listing))
        if "saved" in backup:
            copy.setdefault("changed", date)
        return copy | {"binned": date} if binned else copy

    def record(entry: object, *, listing: bool) -> Copy:
        return copy_of_record(validate(LibraryRecord, entry, listing=listing))

    found = Found([], [], "backup")
    _salvage(backup["characters"], character, "Character", found)
    _salvage(backup.get("bin", []), partial(character, binned=True), "Deleted character", found)
    _salvage(backup.get("records", []), record, "Record", found)
    return found


def _salvage(entries: list[Any], read: Callable[..., Copy], title: str, found: Found) -> None:
    """Adds the entries that can be read, and what is wrong with the others."""
    for number, entry in enumerate(entries, 1):
        try:
            found.copies.append(read(entry, listing=len(found.problems) < MAX_PROBLEMS))
        except PyrulesError as error:
            name = _name_in(entry) or _name_in(isinstance(entry, dict) and entry.get("data"))
            place = f"{title} {number}, {quoted(name)}" if name else f"{title} {number}"
            found.problems.extend(Problem(str(problem), place) for problem in error.problems)


def _name_in(entry: object) -> object:
    return entry.get("name") if isinstance(entry, dict) else None


def _entry(entry: object, *, games: dict[str, Any], listing: bool) -> Copy:
    copy = validate(Copy, entry, listing=listing)
    if model := _MODELS.get(copy["kind"]):
        # A game is checked by itself, and only once, so it is put in afterwards.
        data = with_games(copy["data"], games, ["campaign"])
        copy["data"] = read_as(model, data, listing=listing)
    copy["data"] = with_games(copy["data"], games)
    return copy


def _file(document: dict[str, Any], *, listing: bool = True) -> Copy:
    if document.get("kind") == "game":
        data = {key: in_current_format(document).get(key) for key in ("game", "game_file")}
        return validate(Copy, {"kind": "game", "id": data["game"], "data": data}, listing=listing)
    kind = "campaign" if document.get("kind") == "campaign" else "character"
    return copy_of(kind, read_as(_MODELS[kind], document, listing=listing))


def _read_link(packed: str, *, listing: bool = True) -> Copy:
    document = unpack(packed)
    document.pop(GLANCE, None)
    return _file(document, listing=listing)
