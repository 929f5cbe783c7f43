"""The names that earlier versions of a game used, and what they are called now."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.paths import split_key

_NAME = re.compile(r"(\w+)(?:\.(\*\.)?(\w+))?(?::(\w+))?", re.ASCII)


class Name(NamedTuple):
    """`id` is of a value, table or tag; or, within `owner`, of a row, column, ruling or choice."""

    kind: str
    owner: str
    id: str


def parse_name(text: str) -> Name:
    match found.groups() if (found := _NAME.fullmatch(text)) else ():
        case [str(id), None, None, None]:
            return Name("top", "", id)
        case ["rulings", None, str(id), None]:
            return Name("ruling", "rulings", id)
        case [str(table), None, str(id), None]:
            return Name("row", table, id)
        case [str(table), str(), str(id), None]:
            return Name("column", table, id)
        case [_, _, _, str(id)]:
            return Name("choice", text.removesuffix(f":{id}"), id)
    forms = "NAME, TABLE.ROW, TABLE.*.COLUMN, rulings.NAME, or a value or ruling and :CHOICE"
    raise PyrulesError(f"Write one of {forms}.")


def version_order(version: str) -> list[int]:
    """Versions are compared by the numbers in them, so "1.10" comes after "1.9"."""
    return [int(number) for number in re.findall(r"\d{1,9}", version)]


def renames_since(spec: Mapping[str, Any], version: str) -> list[tuple[str, str]]:
    """Lists the (old, new) names to apply, in order, to data made with this version."""
    renames = list(spec.get("renames", {}).items())
    for each in spec.get("renamed", ()):
        old, new = each["old"], each["new"]
        if "kind" in each:
            continue
        if "version" not in each:
            renames.append((old, new))
        elif version_order(each["version"]) > version_order(version):
            # What a character has under the new name belongs to something that was removed.
            renames += [(new, f"{new}_before"), (old, new)]
    return renames


def renames_of_kind(spec: Mapping[str, Any], kind: str) -> list[dict[str, str]]:
    """The part of a game's `renamed` that a kind of sheet follows: its own names, and rulings."""
    found = []
    for each in reversed(spec.get("renamed", ())):
        if each.get("kind") == kind or each["old"].startswith("rulings."):
            found.append({key: value for key, value in each.items() if key != "kind"})
        elif each["new"] == f"kinds.{kind}":
            kind = each["old"].removeprefix("kinds.")
    return found[::-1]


def present_kind(spec: Mapping[str, Any], kind: str, version: str) -> str:
    """What a kind of sheet of that version of the game is called today."""
    return present_names(renames_since(spec, version)).get(Name("row", "kinds", kind), kind)


def present_names(renames: Iterable[tuple[str, str]]) -> dict[Name, str]:
    """Maps each former name to its id today.

    The name's owner is given as it is called today. `renames` are in the order in which they were
    made, so a later one may move an earlier.
    """
    names: dict[Name, str] = {}
    for written, renamed_to in renames:
        old, new = parse_name(written), parse_name(renamed_to).id
        names = {
            name._replace(owner=_owner_after(name.owner, old, new)): (
                new if name._replace(id=id) == old else id
            )
            for name, id in names.items()
        }
        names.setdefault(old, new)
    return names


def _owner_after(owner: str, old: Name, new: str) -> str:
    """An owner is a table, or the key of a value or ruling that has choices."""
    first, *rest = split_key(owner)
    if old == ("top", "", first):
        first = new
    elif old.kind in ("column", "ruling") and old.owner == first and rest[-1:] == [old.id]:
        rest[-1] = new
    return ".".join([first, *rest])
