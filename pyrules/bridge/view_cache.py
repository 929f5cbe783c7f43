"""Sheets and views that the page was given lately, and is likely to come back with.

They only save work: a worker that has forgotten them gives the same answers, whole.
"""

from collections import deque
from functools import lru_cache
from itertools import compress
from operator import is_not
from typing import Annotated, Any, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.limits import MAX_SEATS
from pyrules.schema import Limit, closed
from pyrules.sheet.actions import Action, SetValue
from pyrules.sheet.character import Character, Id
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.values.footprints import is_comparable
from pyrules.sheet.values.work import allow_for_member
from pyrules.view.models.sheet import RowView, SheetView
from pyrules.view.sheet import sheet_view

# Enough for a GM's screen of thirty, in the largest game that ships.
_MOST_CELLS = 22_000
_KEYED_PARTS = ("cells", "rows", "lists", "moves", "grids")
_NO_GAME: Any = {"game_file": None}


@closed
class WithOthers(TypedDict):
    character: Character
    others: NotRequired[Annotated[dict[Id, Character], Limit(max_length=MAX_SEATS)]]
    """The characters that can be aimed at, by id. Without any, those are the sheet's own foes."""


class _Shown(NamedTuple):
    sheet: Sheet
    view: SheetView


_recent: deque[Sheet] = deque(maxlen=2)
_shown: dict[str, _Shown] = {}

view_of = lru_cache(maxsize=2)(sheet_view)


def sheet_of(character: Character, known_view: str = "") -> Sheet:
    """The character's sheet, with the values that are known already.

    One that is not on show yet starts from the last that is like it: creatures come in packs.
    """
    known = [_shown[known_view].sheet, *_recent] if known_view in _shown else _recent
    sheet = next((each for each in known if _same(each.character, character)), None)
    if sheet is None:
        sheet = Sheet(character)
        others = (*known, *(each.sheet for each in reversed(_shown.values())))
        checked = sheet.evaluation.checked
        alike = (each for each in others if is_comparable(each.evaluation.checked, checked))
        sheet.reuse_results(next(alike, None))
    return remember(sheet)


def shown_sheet(character: Any) -> Sheet:
    """The character's sheet, which the page may be showing. It is not remembered otherwise."""
    shown = (each.sheet for each in _shown.values())
    return next((it for it in shown if _same(it.character, character)), None) or Sheet(character)


def other_sheet(character: Character) -> Sheet:
    """That of a target, for which the request is allowed more work."""
    allow_for_member()
    return shown_sheet(character)


def result_of(sheet: Sheet, action: Action) -> ActionResult:
    """Applies an action, reusing the result if the last keystroke has just previewed it."""
    if action["do"] == "set" and isinstance(action["value"], str):
        return _result_of_typing(sheet, action["path"], action["value"])
    return sheet.apply(action)


@lru_cache(maxsize=1)
def _result_of_typing(sheet: Sheet, path: str, text: str) -> ActionResult:
    return sheet.apply(SetValue(do="set", path=path, value=text))


def remember(sheet: Sheet) -> Sheet:
    """The last used comes first: each keystroke in a field starts from the same sheet."""
    if sheet in _recent:
        _recent.remove(sheet)
    _recent.appendleft(sheet)
    return sheet


def replace_view(known_view: str, new_view: str, sheet: Sheet, view: SheetView) -> SheetView | None:
    """Notes that the page replaces one view with another. Returns their difference, if known."""
    before = _shown.pop(known_view, None)
    _shown[new_view] = _Shown(sheet, view)
    while len(_shown) > 1 and _cells_held() > _MOST_CELLS:
        del _shown[next(iter(_shown))]
    return before and view_changes(before.view, view)


def _cells_held() -> int:
    # Even a sheet with few cells holds a character and a game.
    return sum(max(len(shown.view["cells"]), 200) for shown in _shown.values())


def view_changes(before: Any, after: Any) -> SheetView | None:
    """`after` without the entries that `before` has too. It is None if the page, which keeps the
    keys that it has and puts new ones last, would be left with too many or with rows out of order.
    """
    if not all(
        _starts_with(after["rows"].get(table, []), rows) for table, rows in before["rows"].items()
    ):
        return None
    changes = after.copy()
    for part in _KEYED_PARTS:
        old, new = before[part], after[part]
        if old is new:
            changes[part] = {}
            continue
        if not old.keys() <= new.keys():
            return None
        renewed = compress(new.items(), map(is_not, map(old.get, new), new.values()))
        changes[part] = {key: view for key, view in renewed if view != old.get(key)}
    return cast("SheetView", changes)


def _starts_with(rows: list[RowView], first: list[RowView]) -> bool:
    return [row["id"] for row in rows[: len(first)]] == [row["id"] for row in first]


def _same(first: Character, second: Character) -> bool:
    """Equal, and in the same order: rows are listed as they are stored."""
    return first == second and repr(first | _NO_GAME) == repr(second | _NO_GAME)
