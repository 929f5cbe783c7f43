"""Keeping the layouts in step with what forms add, so that each new thing is on the sheet."""

from contextlib import suppress
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.game.definitions import Rows, Section
from pyrules.game.kinds import home_of, key_within
from pyrules.game.reading.scanning import Key
from pyrules.make import splicing
from pyrules.make.captions import title_at
from pyrules.make.source import Source, children, table_at, value_at

_FULL_VIEWS = ("build", "play")


def add_to_layout(source: Source, key: Key, view: str) -> Source:
    """Lists a new definition in a layout. Where the game has none, everything shows anyway."""
    # If this fails, the checker marks the definition as missing from the layout.
    with suppress(PyrulesError):
        own = key_within(key)
        if view and len(own) == 4 and own[0] == "tables":
            return _with_column(source, key, view)
        if len(own) == 2 and table_at(source.data, *home_of(key), "layout", view):
            return _with_item(source, key, view)
    return source


def write_out_default(source: Source, key: Key) -> Source:
    """Writes out the default layout, which a first section of the designer's would replace."""
    is_layout, home = key_within(key)[:-1] == ("layout",), home_of(key)
    if not is_layout or key[-1] not in _FULL_VIEWS or value_at(source.data, key):
        return source
    with suppress(PyrulesError):
        game = source.game.of_kind(home[1]) if home else source.game
        if sections := game.layouts[key[-1]]:
            return splicing.put(source, key, list(map(_as_written, sections)))
    return source


def _as_written(section: Section) -> dict[str, Any]:
    def item(each: str | Rows) -> object:
        if isinstance(each, str):
            return each
        more = {"more": list(each.more)} if each.more else {}
        return {"table": each.table, "show": list(each.show)} | more

    style = {} if section.style == "list" else {"style": section.style}
    return {"title": section.title, **style, "show": list(map(item, section.items))}


def _with_item(source: Source, key: Key, view: str) -> Source:
    (kind, name), layout = key[-2:], (*home_of(key), "layout", view)
    if kind == "tables":
        section = {"title": title_at(key, value_at(source.data, key)), "show": [name]}
        return splicing.append(source, layout, section)
    sections = table_at(source.data, *layout)
    tabs = {at: children(section).get("tab") for at, section in sections.items()}
    first_tab = next(filter(None, tabs.values()), None)
    in_sight = [at for at, tab in tabs.items() if tab in (None, first_tab)]

    def items_of_its_kind(at: str) -> int:
        items = table_at(sections[at], "show").values()
        return sum(str(item) in table_at(source.data, *key[:-1]) for item in items)

    best = max(reversed(in_sight), key=items_of_its_kind)
    return splicing.append(source, (*layout, best, "show"), name)


def _with_column(source: Source, key: Key, view: str) -> Source:
    (table, kind, name), layouts = key[-3:], (*home_of(key), "layout")
    for each in dict.fromkeys((view, *_FULL_VIEWS)):
        sections = table_at(source.data, *layouts, each)
        if not sections and (each == "play" or kind != "moves"):
            return source
        for at, section in sections.items():
            for index, item in table_at(section, "show").items():
                place = (*layouts, each, at, "show", index)
                if children(item).get("table") == table:
                    return splicing.append(source, (*place, "show"), name)
                # A table that is named bare shows all of its values, but none of its moves.
                if item == table and kind == "moves":
                    parts = (table_at(source.data, *key[:-2], k) for k in ("inputs", "rules"))
                    columns = [column for part in parts for column in part]
                    return splicing.put(source, place, {"table": table, "show": [*columns, name]})
                if item == table:
                    return source
    return source
