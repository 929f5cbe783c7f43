"""Refusing to make an embed that the page would refuse to draw.

The command line has no page, so it needs this count. The page has its own, in
web/features/embed/limit.ts, since it must judge a stranger's snippet before Python is up.
"""

from collections.abc import Iterator

from pyrules.errors import PyrulesError
from pyrules.limits import MAX_EMBED_PARTS
from pyrules.paths import parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.models import Embedded
from pyrules.view.embed.trimming import SIDES, paths_in_rows
from pyrules.view.game import game_view
from pyrules.view.models.game import GameView, SectionView
from pyrules.view.models.sheet import SheetView
from pyrules.view.sheet import sheet_view

_LETTERS_IN_A_PART = 20


def check_size(sheet: Sheet, content: Embedded) -> None:
    """Counts the whole views, as the page does after a reader's first tap."""
    game, view, drawn = game_view(sheet.game), sheet_view(sheet), content["drawn"]
    own = [
        sheet.character.get(key) for key in ("name", "notes", "modifiers", "overrides", "counters")
    ]
    always = [own, game["rulings"], view["states"], view["rows"], drawn.get("roll")]
    sides = [
        _layout_parts(game, view, game["layouts"][side])
        for side in SIDES[content["options"]["show"]]
    ]
    calculator = drawn.get("calculator")
    fields = [field["path"] for field in calculator["inputs"]] if calculator else []
    for side in sides or [(_item(game, view, path) for path in fields)]:
        parts = _parts([always, calculator])
        for shown in side:
            if (parts := parts + _parts(shown)) > MAX_EMBED_PARTS:
                break
        if parts > MAX_EMBED_PARTS:
            smaller = "its stat block, " if len(sides) > 1 else ""
            raise PyrulesError(
                f"This has more to draw than an embed may. Try {smaller}a link or a text form."
            )


def _layout_parts(game: GameView, view: SheetView, sections: list[SectionView]) -> Iterator[object]:
    yield sections
    for item in (item for section in sections for item in section["items"]):
        if item["kind"] == "rows":
            yield [view["rows"][item["table"]]] * 2, view["lists"][item["key"]]
            yield from (_item(game, view, path) for path in paths_in_rows(view, item))
        else:
            yield _item(game, view, item["name"])


def _item(game: GameView, view: SheetView, path: str) -> object:
    key, move = parse_path(path).key, view["moves"].get(path, {})
    field, about = game["fields"].get(key), game["moves"].get(key)
    words = [{**each, "note": ""} for each in (field, about) if each]
    cells = [view["cells"].get(each) for each in (path, move.get("roll", ""))]
    options = view["rows"].get(field.get("table", "")) if field else None
    return (path, move or None, view["grids"].get(path), options, *cells, *words)


def _parts(value: object) -> float:
    """Counts one part for each object, each list item, and every few words of text."""
    match value:
        case str():
            return len(value) / _LETTERS_IN_A_PART
        case dict():
            return 1 + sum(map(_parts, value.values()))
        case list() | tuple():
            return (len(value) if isinstance(value, list) else 1) + sum(map(_parts, value))
    return 0
