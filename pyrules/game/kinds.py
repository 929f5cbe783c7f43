"""Where a game file describes each kind of sheet. The data need not have been checked."""

from collections.abc import Mapping
from typing import Any

from pyrules.errors import require
from pyrules.game.renames import renames_of_kind
from pyrules.schema import as_dict

Key = tuple[str, ...]

INHERITED = (
    *("format", "id", "title", "version", "accent", "credit", "url"),
    *("sources", "chapters", "rulings", "functions", "kinds"),
)
"""The keys that every kind has from its game."""


def home_of(key: Key) -> Key:
    """The key of the kind that `key` lies in. It is empty for what belongs to a character."""
    return key[:2] if len(key) > 2 and key[0] == "kinds" else ()


def key_within(key: Key) -> Key:
    """What `key` would be if its kind were a game of its own."""
    return key[len(home_of(key)) :]


def key_in_file(home: Key, key: Key) -> Key:
    """The reverse of `key_within`."""
    return key if not key or key[0] in INHERITED else (*home, *key)


def as_game(data: Mapping[str, Any], home: Key) -> dict[str, Any]:
    """The kind at `home`, in the shape of a game of its own."""
    if not home:
        return as_dict(data)
    own = as_dict(as_dict(data.get("kinds")).get(home[1]))
    return {
        **{key: part for key, part in own.items() if key not in ("label", "note")},
        **{key: data[key] for key in INHERITED if key in data},
    }


def noun_of(id: str, kind: Mapping[str, Any]) -> str:
    """What one is called within a sentence. A label stays as the game wrote it."""
    return str(kind.get("label", id.replace("_", " ")))


def kind_spec(spec: Mapping[str, Any], kind: str) -> dict[str, Any]:
    """Like `as_game`, for a valid file. It includes the renames that concern the kind."""
    return as_game(spec, ("kinds", kind)) | {"renamed": renames_of_kind(spec, kind)}


def locally(data: Mapping[str, Any], key: Key) -> tuple[dict[str, Any], Key]:
    """Returns the kind that `key` lies in, as a game of its own, and the key within that game."""
    return as_game(data, home_of(key)), key_within(key)


def table_key(table: str) -> Key:
    """Where the file has a table. One of another kind of sheet is called KIND.TABLE."""
    kind, _, id = table.rpartition(".")
    return ("kinds", kind, "tables", id) if kind else ("tables", id)


def table_name(key: Key) -> str:
    """The reverse of `table_key`, for any key within a table."""
    return ".".join((*home_of(key)[1:], key_within(key)[1]))


def all_tables(data: Mapping[str, Any]) -> dict[str, Any]:
    """The tables of every kind of sheet, by the names that `table_key` takes."""
    tables = dict(as_dict(data.get("tables")))
    for kind, spec in as_dict(data.get("kinds")).items():
        tables |= {
            f"{kind}.{id}": each for id, each in as_dict(as_dict(spec).get("tables")).items()
        }
    return tables


def table_spec(data: Mapping[str, Any], table: str) -> dict[str, Any]:
    tables = all_tables(data)
    require(table, tables, "table called")
    return as_dict(tables[table])
