"""The view of a line on the GM's screen, against the whole view."""

import pytest

from pyrules import load_game, sample
from pyrules.cli.init import TEMPLATES
from pyrules.game.registry import shipped_ids
from pyrules.sheet.sheet import Sheet
from pyrules.view.game import game_view
from pyrules.view.sheet import sheet_view, summary_view

KEYED = ("cells", "rows", "lists", "moves", "grids")
GAMES = [*shipped_ids(), *sorted(file.parent for file in TEMPLATES.glob("*/game.toml"))]


@pytest.mark.parametrize("source", GAMES, ids=lambda source: getattr(source, "name", source))
def test_a_summary_has_the_figures_of_the_card_as_the_whole_view_has_them(source):
    game = load_game(source)
    items = [item for part in game_view(game)["layouts"]["party"] for item in part["items"]]
    for id in game.spec["samples"]:
        sheet = sample(game, id)
        summary, whole = summary_view(Sheet(sheet.character)), sheet_view(sheet)
        figures = {item["name"] for item in items if item["kind"] == "cell"}
        for item in (item for item in items if item["kind"] == "rows"):
            table, columns = item["table"], [column["name"] for column in item["show"][:1]]
            figures |= {f"{table}.{row['id']}.{c}" for row in whole["rows"][table] for c in columns}
            assert summary["lists"][item["key"]] == whole["lists"][item["key"]]
        assert summary["cells"] == {p: cell for p, cell in whole["cells"].items() if p in figures}
        assert summary | {part: whole[part] for part in KEYED} == whole
