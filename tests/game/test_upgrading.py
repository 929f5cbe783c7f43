"""Games, house rules and drafts that were written with `presets` load as catalogs."""

import tomllib

import pytest

from pyrules import Sheet
from pyrules.game.reading.files import game_from
from pyrules.make.source import Source

OLD = """format = 2
id = "old"
title = "Old"
[tables.gear]
inputs.weight = {}
presets.rope = { weight = 5 }  # Hemp.
"""


def with_row(sheet, name):
    return sheet.act({"do": "add_row", "table": "gear", "name": name}).sheet


def test_a_file_and_a_carried_game_both_offer_a_preset_as_an_entry():
    carried = Sheet({"format": 2, "game": "old", "game_file": tomllib.loads(OLD)})
    for sheet in (Sheet.new(game_from({"game.toml": OLD})), carried):
        assert with_row(sheet, "Rope")["gear.rope.weight"] == 5


def test_a_house_rules_preset_is_an_entry():
    overlay = {"tables": {"gear": {"presets": {"pole": {"weight": "7"}}}}}
    campaign = {"id": "c", "name": "C", "house_rules": {"p": {"label": "P", "overlay": overlay}}}
    old = {"format": 2, "game": "old", "game_file": tomllib.loads(OLD), "campaign": campaign}
    assert with_row(Sheet(old), "Pole")["gear.pole.weight"] == 7


@pytest.mark.parametrize(
    ("more", "entries"),
    [
        ("catalog.rope = { name = 'Silk rope' }", ["rope", "rope_preset"]),
        ("inputs.tags = { type = 'text' }\npresets.net = { tags = 'wet' }", ["rope", "net"]),
        ("inputs.entry = {}", []),
    ],
)
def test_a_game_still_loads_where_a_preset_clashes_with_a_catalog(more, entries):
    assert list(Source.of({"game.toml": OLD + more}).game.tables["gear"].catalog) == entries


def test_a_drafts_text_is_upgraded_with_its_comments():
    assert Source.of({"game.toml": OLD}).files == {"game.toml": OLD.replace("presets", "catalog")}
