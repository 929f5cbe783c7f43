"""Game data that an earlier release wrote → what this release's models describe."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pyrules.game.definitions import in_words
from pyrules.game.spec.catalogs import ENTRY_KEYS, ESCAPE
from pyrules.schema import as_dict

LAST_EARLIER_FORMAT = 2
_COMPARED_WITH_ITSELF = re.compile(
    r"(?<![.\w])(?:(\w+)\s*[<>=!]=?\s*row\.\1|row\.(\w+)\s*[<>=!]=?\s*\2)(?![.\w])"
)


def upgrade_game(data: Mapping[str, Any], base: Mapping[str, Any] = {}) -> dict[str, Any]:
    """`data` is a whole game, or a house rule's overlay on the game `base`."""
    if re.fullmatch("[0-9]{1,9}", str(data.get("format"))):
        # Designers often put the format in quotes, like the version beside it.
        data = {**data, "format": int(data["format"])}
    if not isinstance(data.get("tables"), dict):
        return dict(data)
    beneath = as_dict(base.get("tables"))
    tables = {
        name: _with_presets_in_catalog(table, as_dict(beneath.get(name, table)))
        for name, table in data["tables"].items()
    }
    return {**data, "tables": tables}


def row_is_candidate(
    format: int, where: str, columns: Collection[str], ids: Collection[str]
) -> bool:
    """Whether `row` in a prompt's `where` means the row being offered, which has `columns`.

    It did in formats 1 and 2, and still does there unless that can't have been meant: where the
    formula reads a column that the offered row lacks, compares a column with itself (`tier >=
    row.tier`), or already names the offered row by one of `ids`.
    """
    return (
        format <= LAST_EARLIER_FORMAT
        and set(re.findall(r"\brow\.(\w+)", where)) <= {*columns, "entry"}
        and set(re.findall(r"(?<![.\w'\"])\w+", where)).isdisjoint(ids)
        and not _COMPARED_WITH_ITSELF.search(where)
    )


def replaces_borrowed(format: int, roll: Mapping[str, Any]) -> bool:
    """Whether a roll's own groups and follow-ups replace those that it has by `like`.

    They did in formats 1 and 2. They still do there beside its own outcomes, which the borrowed
    ones may not fit.
    """
    return format <= LAST_EARLIER_FORMAT and "outcomes" in roll


def _with_presets_in_catalog(table: Any, whole: Mapping[str, Any]) -> Any:
    """Turns the `presets` of formats 1 and 2 into entries. `whole` is the table in the game.

    A row copied a preset's values, so no character refers to one, and its id is free to change.
    """
    if not isinstance(as_dict(table).get("presets"), dict):
        return table
    catalog = dict(as_dict(table.get("catalog")))
    # A prefilled row would take on the values of an entry that has its id.
    taken = {*catalog, *as_dict(table.get("rows")), *as_dict(whole.get("rows"))}
    for id, values in table["presets"].items():
        entry = {key_for_column(column): value for column, value in as_dict(values).items()}
        if id in taken:
            catalog[f"{id}_preset"] = {"name": in_words(id)} | entry
        else:
            catalog[id] = entry
    return {key: value for key, value in table.items() if key != "presets"} | {"catalog": catalog}


def key_for_column(column: str) -> str:
    """The key under which an entry gives this column's value."""
    return ESCAPE + column if column in ENTRY_KEYS - {"name"} else column
