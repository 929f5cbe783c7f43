"""What a link shows before Python has arrived: the states and the values of the Play view.

To stay short, a glance has no names. The page walks its own Play layout in the same order
(`web/features/share/glance.ts`). At each place it assumes the character's stored value, or else the
blank sheet's, and the glance has a text only where that guess is wrong. A sample's link is then
a third shorter than one that names those places: 1,050 characters against 1,580.

A site whose blank sheet has changed since shows only the layout. Python's values replace a glance,
which is never stored.

The site has no layout of a game that the link carries, so then the glance ends with what Play needs
of the game's view, and the blank sheet is an empty one.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast
from zlib import crc32

from pyrules.errors import PyrulesError
from pyrules.files import links
from pyrules.game import registry
from pyrules.paths import key_of, parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.view.game import game_view
from pyrules.view.models.game import GameView, Item, RowsItem, SectionView
from pyrules.view.models.sheet import SheetView
from pyrules.view.sheet import sheet_view

_HIDDEN, _UNKNOWN, _EMPTY, _BETWEEN = "-", "?", "_", "|"
_Place = tuple[str, str]
"""What is shown, and the path of a cell, move or row."""


def link_to(sheet: Sheet, base: str, *, template: bool = False) -> str:
    """A character's link, with its glance if there is room for that."""
    character = links.as_linked(sheet.character)
    glance = _glance(sheet, character)
    with suppress(PyrulesError):
        return links.make_link(character, base, template=template, glance=glance)
    return links.make_link(character, base, template=template)


def _glance(sheet: Sheet, character: Mapping[str, Any]) -> list[object]:
    """`[states, texts, check, rows, game]`, without the last two where they aren't needed."""
    view, values = sheet_view(sheet), character.get("values", {})
    if "game_file" not in character:
        placed = _positional_glance(view, values, *_blank(sheet.game.id))
        return placed if placed[-1] else placed[:-1]
    game = game_view(sheet.game)
    empty = cast(SheetView, {"cells": {}, "rows": {}, "lists": {}, "moves": {}, "ask": view["ask"]})
    return [
        *_positional_glance(view, values, game["layouts"]["play"], empty),
        _for_play(game, view["ask"]),
    ]


def _positional_glance(
    view: SheetView, values: Mapping[str, Any], layout: list[SectionView], blank: SheetView
) -> list[object]:
    """Lists texts by position. Its checksum shows if the reader's blank sheet has another order."""
    rows, unexpected = {}, {}
    for table in (item["table"] for item in _lists(layout)):
        rows[table] = [row["id"] for row in view["rows"][table]]
        own = values.get(table, {})
        expected = dict.fromkeys([*(row["id"] for row in blank["rows"].get(table, ())), *own])
        # A browser lists ids that are numbers first.
        if rows[table] != list(expected) or any(map(str.isdecimal, own)):
            unexpected[table] = rows[table]
    places = [*dict.fromkeys(_places(layout, rows)), ("ask", "")]
    groups, blank_groups = _groups(layout, view), _groups(layout, blank)
    texts, expectations = [], []
    for place in places:
        stored = _stored_text(values, place)
        usual = _shown_text(blank, blank_groups, place) or _name_from_id(place)
        expectations.append(usual if stored is None else stored)
        shown = _shown_text(view, groups, place).replace(_BETWEEN, "¦")
        texts.append("" if shown == expectations[-1] else shown or _EMPTY)
    check = crc32(_BETWEEN.join(expectations).encode(errors="replace")) % 1000
    return [_states(view), _BETWEEN.join(texts).rstrip(_BETWEEN), check, unexpected]


def _for_play(game: GameView, ask: list[str]) -> dict[str, object]:
    """What Play draws of a game before a row is unfolded or a value is asked about."""
    play = game["layouts"]["play"]
    tables = {item["table"] for item in _lists(play)}
    items = [item for section in play for item in section["items"]]
    keys = {parse_path(item["name"]).key for item in items if item["kind"] != "rows"}
    keys |= {key_of(item["table"], each["name"]) for item in _lists(play) for each in item["show"]}

    def named(views: Mapping[str, Mapping[str, object]], names: set[str]) -> object:
        return {
            name: {key: value for key, value in view.items() if key != "note"}
            for name, view in views.items()
            if name in names
        }

    def fold(item: Item | RowsItem) -> object:
        if item["kind"] == "rows":
            return {**item, "more": []}
        return item

    return {
        "title": game["title"],
        "accent": game["accent"],
        "bonus_unit": game["bonus_unit"],
        "fields": named(game["fields"], keys),
        "moves": named(game["moves"], keys),
        "tables": named(game["tables"], tables),
        "rulings": {name: game["rulings"][name] for name in ask},
        "play": [
            {**section, "items": [fold(item) for item in section["items"]]} for section in play
        ],
    }


@lru_cache(maxsize=4)
def _blank(game_id: str) -> tuple[list[SectionView], SheetView]:
    game = registry.installed_game(game_id)
    return game_view(game)["layouts"]["play"], sheet_view(Sheet.new(game))


def _states(view: SheetView) -> list[list[str]]:
    return [[s["text"], s["severity"]] for s in view["states"] if s["severity"] != "calm"]


def _places(layout: list[SectionView], rows: Mapping[str, list[str]]) -> Iterator[_Place]:
    """A table goes column by column, since like texts compress best side by side."""
    for item in (item for section in layout for item in section["items"]):
        if item["kind"] != "rows":
            yield from _item_places(item, [""])
            continue
        starts = [f"{item['table']}.{row}." for row in rows[item["table"]]]
        yield from ((item["key"], start[:-1]) for start in starts)
        yield from (("name", f"{start}name") for start in starts)
        for column in item["show"]:
            yield from _item_places(column, starts)


def _item_places(item: Item, starts: list[str]) -> Iterator[_Place]:
    for kind in {"cell": ["cell"], "move": ["move", "roll"]}.get(item["kind"], ()):
        yield from ((kind, start + item["name"]) for start in starts)


def _groups(layout: list[SectionView], view: SheetView) -> dict[_Place, str]:
    """The group that each list has each row in, and each row's name."""
    lists, tables = view["lists"], view["rows"].items()
    names = {("name", f"{table}.{r['id']}.name"): r["name"] for table, rows in tables for r in rows}
    return names | {
        (item["key"], f"{item['table']}.{row}"): group["title"]
        for item in _lists(layout)
        for group in lists.get(item["key"], ())
        for row in group["rows"]
    }


def _lists(layout: list[SectionView]) -> list[RowsItem]:
    return [item for section in layout for item in section["items"] if item["kind"] == "rows"]


def _shown_text(view: SheetView, groups: Mapping[_Place, str], place: _Place) -> str:
    kind, path = place
    if kind == "ask":
        return ",".join(view["ask"])
    if kind in ("move", "roll"):
        move = view["moves"].get(path, {})
        if kind == "move":
            return _HIDDEN if move.get("hidden") else move.get("hint", "")
        path = move.get("roll", "")
    elif kind != "cell":
        return groups.get(place, _HIDDEN if ("name", f"{path}.name") in groups else "")
    cell = view["cells"].get(path)
    if cell is None or cell.get("hidden"):
        return _HIDDEN if cell and kind == "cell" else ""
    if "needs" in cell or "fault" in cell:
        return _UNKNOWN
    return f"{cell['text']}//{str(cell['of']).removesuffix('.0')}" if "of" in cell else cell["text"]


def _stored_text(values: Any, place: _Place) -> str | None:
    kind, path = place
    for key in parse_path(path).parts if kind in ("cell", "name") else [None]:
        values = values.get(key) if isinstance(values, dict) else None
    return str(values) if type(values) in (str, int) else None


def _name_from_id(place: _Place) -> str:
    """A picked row stores no name, but its id is mostly that name in other letters."""
    kind, path = place
    words = parse_path(path).parts[1].replace("_", " ") if kind == "name" else ""
    return re.sub("(?<![^ ])[a-z]", lambda initial: initial[0].upper(), words)
