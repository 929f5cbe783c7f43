"""Games, house rules and drafts that an earlier release accepted load, and mean what they did."""

import tomllib

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.game.reading.files import game_from
from pyrules.make.source import Source
from pyrules.view.picker import picker_entry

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
        ("inputs.entry = {}", ["rope"]),
    ],
)
def test_a_game_still_loads_where_a_preset_clashes_with_a_catalog(more, entries):
    assert list(Source.of({"game.toml": OLD + more}).game.tables["gear"].catalog) == entries


@pytest.mark.parametrize(
    "column", ["entry", "tags", "source", "description", "requires", "grants", "moves"]
)
def test_a_preset_fills_a_column_of_any_name(column):
    text = f"{OLD}inputs.{column} = {{ type = 'text' }}\npresets.net = {{ {column} = 'wet' }}"
    draft = Source.of({"game.toml": text})
    assert "presets" not in draft.files["game.toml"]
    for game in (game_from({"game.toml": text}), draft.game):
        sheet = Sheet(with_row(with_row(Sheet.new(game), "Net"), "Rope").character)
        assert (sheet[f"gear.net.{column}"], sheet["gear.rope.weight"]) == ("wet", 5)
        assert [field["text"] for field in picker_entry(sheet, "gear", "net")["fields"]] == ["wet"]


def test_a_new_game_cannot_have_a_catalog_beside_a_column_called_entry():
    text = OLD.replace("format = 2", "format = 3").replace("presets", "catalog")
    with pytest.raises(PyrulesError, match="column called “entry”"):
        game_from({"game.toml": text + "inputs.entry = {}"})


def test_a_preset_leaves_a_prefilled_row_with_its_id_alone():
    sheet = Sheet.new(game_from({"game.toml": OLD + "rows.rope = {}"}))
    added = with_row(sheet, "Rope")
    assert [added[path] for path in added if path.endswith(".weight")] == [0, 5]


def test_a_drafts_text_is_upgraded_with_its_comments():
    assert Source.of({"game.toml": OLD}).files == {"game.toml": OLD.replace("presets", "catalog")}


def carried(text, format=2, **values):
    game_file = tomllib.loads(f'format = {format}\nid = "old"\ntitle = "Old"\n{text}')
    return Sheet({"format": 2, "game": "old", "game_file": game_file, "values": values})


@pytest.mark.parametrize(
    ("format", "where", "allowed"),
    [
        (1, "row.tier >= 2", ["high"]),
        (2, "row.charges > 0", ["low"]),
        (2, "row != slots.low", ["high"]),
        (2, "tier >= row.tier", ["high"]),
        (2, "tier < row.circle", ["low"]),
        (3, "row.tier >= 2", ["low", "high"]),
    ],
)
def test_row_in_a_prompts_condition_means_what_it_did_in_its_format(format, where, allowed):
    mage = carried(
        f"""[tables.slots]
        inputs = {{ tier = {{}}, charges = {{}} }}
        rows = {{ low = {{ tier = 1, charges = 1 }}, high = {{ tier = 3 }} }}
        [tables.spells]
        inputs = {{ tier = {{}}, circle = {{}} }}
        rows.bolt = {{ tier = 2, circle = 2 }}
        moves.cast = {{ roll = '1d6', prompts.slot = {{ table = 'slots', where = '{where}' }} }}""",
        format,
    )
    for slot in ("low", "high"):
        if slot in allowed:
            assert mage.move("spells.bolt.cast", slot=slot).roll
        else:
            with pytest.raises(PyrulesError, match="be chosen"):
                mage.move("spells.bolt.cast", slot=slot)


@pytest.mark.parametrize("of", ["max(10, life)", "most"])
def test_a_meter_whose_maximum_reads_it_opens_but_cannot_be_written(of):
    text = f"""inputs.life = {{ of = '{of}', stays_full = true }}
        rules.most = {{ formula = '10 if life > 3 else 8' }}"""
    assert carried(text, life=7)["life"] == 7
    assert carried(text, life=2)["most"] == 8
    with pytest.raises(PyrulesError, match="depends on itself"):
        game_from({"game.toml": f'format = 3\nid = "new"\ntitle = "New"\n{text}'})


def test_a_follow_up_that_can_never_be_taken_does_not_stop_a_character():
    text = "rules.luck = { formula = '1d10', follow_ups.x = { reroll.roll = 'face > 0', to = 99 } }"
    assert carried(text).move("luck").sheet.follow_ups() == {}


def test_like_finds_a_rule_before_a_move_of_the_same_name():
    text = """[rules.hit]
        formula = '1d6'
        outcomes = [{ id = 'yes', when = 'roll > 3' }, { id = 'no' }]
        [tables.arms]
        rows.axe = {}
        moves.hit = { roll = '1d12', like = 'hit' }"""
    assert carried(text).outcomes("arms.axe.hit") == {"yes": 0.75, "no": 0.25}


def test_a_roll_with_its_own_outcomes_and_follow_ups_borrows_none_that_would_not_fit():
    text = """[rules.hit]
        formula = '1d6'
        outcomes = [{ id = 'yes', when = 'roll > 3' }, { id = 'no' }]
        follow_ups.buy = { outcome = 'yes' }
        [rules.leap]
        formula = '1d6'
        like = 'hit'
        outcomes = [{ id = 'far', when = 'roll > 4' }, { id = 'short' }]
        follow_ups.push = { add.roll = 1 }"""
    assert list(carried(text).move("leap").sheet.follow_ups()) == ["push"]
