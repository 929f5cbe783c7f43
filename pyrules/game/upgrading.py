"""Game data that an earlier release wrote → what this release's models describe."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pyrules.game.spec.catalogs import CatalogEntrySpec
from pyrules.schema import as_dict

# An entry can't fill a column that is named like one of its own keys.
_KEYS_OF_AN_ENTRY = CatalogEntrySpec.__optional_keys__ - {"name", "description"}
_LAST_EARLIER_FORMAT = 2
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
        format <= _LAST_EARLIER_FORMAT
        and set(re.findall(r"\brow\.(\w+)", where)) <= {*columns, "entry"}
        and set(re.findall(r"(?<![.\w'\"])\w+", where)).isdisjoint(ids)
        and not _COMPARED_WITH_ITSELF.search(where)
    )


def replaces_borrowed(format: int, roll: Mapping[str, Any]) -> bool:
    """Whether a roll's own groups and follow-ups replace those that it has by `like`.

    They did in formats 1 and 2. They still do there beside its own outcomes, which the borrowed
    ones may not fit.
    """
    return format <= _LAST_EARLIER_FORMAT and "outcomes" in roll


def _with_presets_in_catalog(table: Any, whole: Mapping[str, Any]) -> Any:
    """Formats 1 and 2 had `presets`. A row copied their values, so no character refers to one."""
    if not isinstance(as_dict(table).get("presets"), dict):
        return table
    upgraded = {key: value for key, value in table.items() if key != "presets"}
    if any("entry" in as_dict(whole.get(kind)) for kind in ("inputs", "rules", "ladders")):
        return upgraded  # A table with that column can't have a catalog, and must still load.
    catalog = dict(as_dict(table.get("catalog")))
    for id, values in table["presets"].items():
        entry = {key: v for key, v in as_dict(values).items() if key not in _KEYS_OF_AN_ENTRY}
        catalog[f"{id}_preset" if id in catalog else id] = entry
    return upgraded | {"catalog": catalog}
