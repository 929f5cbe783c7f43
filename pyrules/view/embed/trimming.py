"""Cuts views down to what an embed draws at first. The rest arrives with Python."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, cast

from pyrules.paths import key_of, parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.models import Drawn
from pyrules.view.game import game_view
from pyrules.view.models.game import GameView, Layouts, RowsItem
from pyrules.view.models.sheet import CellView, SheetView
from pyrules.view.sheet import sheet_view

Side = Literal["play", "build", "card"]
SIDES: dict[str, tuple[Side, ...]] = {
    "sheet": ("play", "build"),
    "card": ("card",),
    "rule": (),
    "roll": (),
}
"""The layouts that each kind of embed draws."""


def trim_views(
    sheet: Sheet,
    *,
    layouts: Collection[str] = (),
    paths: Iterable[str] = (),
    tables: Iterable[str] = (),
) -> Drawn:
    """The views that draw these layouts, these values and grids, and the names of these tables."""
    game, view = game_view(sheet.game), sheet_view(sheet)
    every: dict[str, Any] = dict(game["layouts"])
    kept: dict[str, Any] = {name: every[name] if name in layouts else [] for name in every}
    items = [item for layout in kept.values() for section in layout for item in section["items"]]
    lists = [item for item in items if item["kind"] == "rows"]

    shown = {*paths, *(item["name"] for item in items if item["kind"] != "rows")}
    shown |= {path for rows in lists for path in _paths_in_rows(view, rows)}
    shown |= {move["roll"] for move in _only(view["moves"], shown).values() if "roll" in move}
    keys = {parse_path(path).key for path in shown}
    keys |= {key_of(rows["table"], column["name"]) for rows in lists for column in rows["show"]}
    named = {
        *tables,
        *(parse_path(key).parts[0] for key in keys),
        *(rows["table"] for rows in lists),
    }
    named |= {field.get("table", "") for field in _only(game["fields"], keys).values()}

    chosen = sheet.character.get("rulings", {})
    changed = {
        id for id, each in game["rulings"].items() if chosen.get(id) not in (None, each["default"])
    }
    view = view | {
        "cells": {
            path: _trim_cell(cell, changed) for path, cell in _only(view["cells"], shown).items()
        },
        "rows": _only(view["rows"], named),
        "lists": _only(view["lists"], {rows["key"] for rows in lists}),
        "moves": _only(view["moves"], shown),
        "grids": _only(view["grids"], shown),
        "states": view["states"] if layouts else [],
    }
    game = game | {
        "layouts": cast(Layouts, kept),
        "fields": _without_notes(_only(game["fields"], keys)),
        "moves": _without_notes(_only(game["moves"], keys)),
        "tables": _without_notes(_only(game["tables"], named)),
        "rulings": _rulings(game, view, listed="build" in layouts),
        "tags": game["tags"] if "build" in layouts else [],
        "encounter": {"creature": []},
        "tagline": "",
    }
    return Drawn(game=game, view=view)


def _trim_cell(cell: CellView, changed: Collection[str]) -> CellView:
    """Only a ruling that the table has changed leaves a mark."""
    seen = cell.copy()
    if marks := [name for name in seen.pop("rulings", ()) if name in changed]:
        seen["rulings"] = marks
    return seen


def _paths_in_rows(view: SheetView, rows: RowsItem) -> list[str]:
    table, columns = rows["table"], [column["name"] for column in rows["show"]]
    own_moves = {row["id"]: row.get("moves", []) for row in view["rows"][table]}
    ids = (id for group in view["lists"][rows["key"]] for id in group["rows"])
    return [f"{table}.{id}.{name}" for id in ids for name in columns + own_moves[id]]


def _rulings(game: GameView, view: SheetView, *, listed: bool) -> dict[str, Any]:
    """Where they are not `listed`, only the defaults of those that mark a value are needed."""
    if not listed:
        marks = {name for cell in view["cells"].values() for name in cell.get("rulings", ())}
        marking = _only(game["rulings"], marks)
        return {name: ruling | {"note": "", "options": []} for name, ruling in marking.items()}
    return {
        name: ruling | {"note": "", "options": [one | {"note": ""} for one in ruling["options"]]}
        for name, ruling in game["rulings"].items()
    }


def _only(found: Mapping[str, Any], wanted: set[str]) -> dict[str, Any]:
    return {name: value for name, value in found.items() if name in wanted}


def _without_notes(views: Mapping[str, Any]) -> dict[str, Any]:
    return {name: {k: v for k, v in view.items() if k != "note"} for name, view in views.items()}
