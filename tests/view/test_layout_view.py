"""The view of one layout, against the whole view cut down to it."""

import pytest

from pyrules import load_game, sample
from pyrules.cli.init import TEMPLATES
from pyrules.game.registry import shipped_ids
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.trimming import trim_views
from pyrules.view.sheet import layout_view, sheet_view

KEYED = ("cells", "lists", "moves", "grids")
GAMES = [*shipped_ids(), *sorted(file.parent for file in TEMPLATES.glob("*/game.toml"))]


@pytest.mark.parametrize("source", GAMES, ids=lambda source: getattr(source, "name", source))
@pytest.mark.parametrize("layout", ["party", "play"])
def test_a_layouts_view_has_all_that_it_draws_as_the_whole_view_has_it(source, layout):
    game = load_game(source)
    for id in game.spec["samples"]:
        sheet = sample(game, id)
        view, whole = layout_view(Sheet(sheet.character), layout), sheet_view(sheet)
        drawn = trim_views(sheet, layouts=[layout])["view"]
        for part in KEYED:
            assert view[part].keys() >= drawn[part].keys()
            assert view[part] == {key: whole[part][key] for key in view[part]}
        assert all(view["rows"][table] for table, rows in drawn["rows"].items() if rows)
        assert view | {part: whole[part] for part in (*KEYED, "rows")} == whole
