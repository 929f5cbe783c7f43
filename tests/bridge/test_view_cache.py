"""A page that is sent only what differs holds the view that a fresh worker would send it."""

import json
from random import Random

import pytest

from pyrules import PyrulesError, Sheet, load_game, sample
from pyrules.bridge.view_cache import view_changes
from pyrules.cli.init import TEMPLATES
from pyrules.game.registry import shipped_ids
from pyrules.paths import parse_path
from pyrules.view.sheet import sheet_view

KEYED = ("cells", "rows", "lists", "moves", "grids")
GAMES = [*shipped_ids(), *sorted(file.parent for file in TEMPLATES.glob("*/game.toml"))]


def any_change_of_rows(sheet, chance):
    table = chance.choice(list(sheet.game.tables))
    row = chance.choice([row.id for row in sheet.evaluation.rows(table)] or ["none"])
    entry = chance.choice(list(sheet.game.tables[table].catalog) or ["none"])
    return {"table": table} | chance.choice(
        [
            *[{"do": "add_row"}] * 2,
            {"do": "add_row", "entry": entry},
            {"do": "remove_row", "row": row},
            {"do": "move_row", "row": row, "to": 0},
        ]
    )


def sheets_in_turn(sheet, chance):
    """Each starts from the results of the last. Some go back, as Undo does."""
    earlier = []
    for _ in range(12):
        if earlier and chance.random() < 0.3:
            sheet = Sheet(earlier.pop(), sheet.game).reuse_results(sheet)
        else:
            try:
                after = sheet.act(any_change_of_rows(sheet, chance)).sheet
            except PyrulesError:
                continue
            earlier.append(sheet.character)
            sheet = after
        yield sheet


def paths_by_table(view):
    """The page lists a table's values in the order of their keys."""
    return sorted(view["cells"], key=lambda path: parse_path(path).table)


@pytest.mark.parametrize("source", GAMES, ids=lambda source: getattr(source, "name", source))
def test_the_view_is_right_as_rows_are_added_removed_moved_and_brought_back(source):
    game = load_game(source)
    for id in game.spec["samples"] if game.tables else ():
        first = sample(game, id)
        held = sent = sheet_view(first)
        for sheet in sheets_in_turn(first, Random(id)):
            changes, sent = view_changes(sent, view := sheet_view(sheet)), view
            held = (
                changes | {part: held[part] | changes[part] for part in KEYED} if changes else view
            )
            fresh = sheet_view(Sheet(json.loads(json.dumps(sheet.character)), game))
            assert held == fresh
            assert paths_by_table(held) == paths_by_table(fresh)
