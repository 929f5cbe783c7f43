"""The token that carries an embed: its content, made shorter, and packed as a link is.

web/features/embed/token.ts puts back what is left out.
"""

from typing import Any

from pyrules.errors import PyrulesError
from pyrules.files.links import as_linked
from pyrules.files.packing import LONGEST, pack
from pyrules.limits import MAX_EMBED_BYTES
from pyrules.paths import parse_path
from pyrules.view.embed.models import Embedded
from pyrules.view.models.sheet import CellView, SheetView


def token(content: Embedded) -> str:
    drawn: dict[str, Any] = {**content["drawn"], **_by_column(content["drawn"]["view"])}
    # Half of a whole sheet is its game, which the site has, unless it is imported or house-ruled.
    game = drawn["game"]
    if (
        content["options"]["show"] == "sheet"
        and game["key"] == game["id"]
        and "game_file" not in content["character"]
    ):
        del drawn["game"]
    carried = {**content, "drawn": drawn}
    # The link of a sheet or a card holds the character too.
    character = content["character"]
    if content["options"]["show"] in ("sheet", "card") and as_linked(character) == character:
        del carried["character"]
    try:
        return pack(carried, LONGEST, MAX_EMBED_BYTES)
    except PyrulesError:
        raise PyrulesError(
            "This is too large to embed. Try a text form.", code="too_large"
        ) from None


def _by_column(view: SheetView) -> dict[str, object]:
    """Tables' cells in the order of their rows, since their paths take more room than they do."""
    cells = {path: _shortened(cell) for path, cell in view["cells"].items()}
    paths = [parse_path(path) for path in cells]
    columns = {
        key: [cells.get(f"{table}.{row['id']}.{name}") for row in view["rows"][table]]
        for key, table, name in dict.fromkeys((p.key, p.table, p.name) for p in paths if p.table)
    }
    others = {path.name: cells[path.name] for path in paths if not path.table}
    parts = {k: part for k, part in view.items() if part or k in SheetView.__required_keys__}
    return {"view": parts | {"cells": others}, "columns": columns}


def _shortened(cell: CellView) -> CellView | int:
    """An input that shows the whole number that was typed, and no more, is just that number."""
    number = int(cell.get("number", 0))
    is_plain = cell == {"text": str(number), "number": number, "typed": str(number)}
    return number if is_plain else cell
