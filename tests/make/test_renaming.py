import random

import pytest

from pyrules import Sheet
from pyrules.errors import PyrulesError
from pyrules.game.checking import mentions
from pyrules.make import edits
from pyrules.make.forms import form
from pyrules.make.keywords import keyword_at
from pyrules.make.renaming import change_id
from pyrules.make.source import Source
from pyrules.review.report import review
from pyrules.sheet.examples import sample
from tests.make.drafts import TEXT, keys_in, shipped, styles

KINDS = ("inputs", "rules", "ladders", "moves", "tables", "rows", "catalog", "choices", "prompts")
KINDS += ("tags", "rulings", "functions", "modifiers", "sources")


def changed_lines(source):
    pairs = zip(TEXT.splitlines(), source.files["game.toml"].splitlines(), strict=False)
    return [new.strip() for old, new in pairs if old != new]


def definitions(source):
    return [
        key
        for key in keys_in(source.data)
        if key[-2:-1]
        and key[-2] in KINDS
        and key[0] not in ("examples", "samples")
        and keyword_at(source.data, key[:-1]).takes_ids
    ]


def figures(game):
    sheets = [sample(game, id) for id in game.spec.get("samples", {})]
    values = (value for sheet in sheets for value in sheet.values().values())
    return sorted(str(value) for value in values if not isinstance(value, str))


def test_a_value_is_renamed_where_it_is_meant_and_its_namesakes_stay():
    text = change_id(styles(), ("inputs", "level"), "rank").files["game.toml"]
    for line in (
        'rank = { default = 2, min = 0, max = 4, note = "Your level." }  # Rises.',
        'when = "roll >= 8 + rank", text = "A level {rank} blow"',
        'formula = "2d6 + twice(rank)"',
        'formula = "level * 2"',
        'rules.worth.formula = "level * weight"',
        "item.weight * item.level",
        '{ set = "rank", by = "weeks" }, { add = "gear", values = { level = "rank" } }',
        'values = { rank = 3, armor = "mail", favorite = "rope", gear.rope.level = 2 }',
        'show = ["rank", "armor"',
        'show = ["weight", "level", "worth"]',
    ):
        assert line in text


def test_a_previewed_draft_is_checked_only_once_more_by_a_rename(monkeypatch):
    checked, compile_game = [], mentions.compile_game
    monkeypatch.setattr(mentions, "compile_game", lambda *a: checked.append(a) or compile_game(*a))
    text = 'format = 3\nid = "g"\ntitle = "G"\ninputs.x = {}\nrules.y.formula = "x + 1"\n'
    source = Source({"game.toml": text})
    assert "x" in source.game.cells
    assert len(checked) == 1
    assert "level" in change_id(source, ("inputs", "x"), "level").game.cells
    assert len(checked) == 2


def test_every_kind_of_definition_can_be_renamed_and_no_figure_moves():
    source = styles()
    for key in definitions(source):
        game = change_id(source, key, "renamed").game
        assert (figures(game), review(game).problems) == (figures(source.game), []), key


def test_a_column_is_followed_through_a_rule_that_gives_a_row():
    rules = """
    [rules.best]
    formula = "favorite if favorite else gear.rope"
    [rules.heft]
    formula = "best.weight"
    """
    source = change_id(styles(TEXT + rules), ("tables", "gear", "inputs", "weight"), "mass")
    assert source.data["rules"]["heft"]["formula"] == "best.mass"


def test_an_option_that_a_prompt_repeats_changes_there_too():
    option = ("tables", "tracks", "inputs", "length", "choices", "great")
    data = change_id(shipped()["challenge"], option, "vast").data
    assert "vast" in data["moves"]["start_a_track"]["prompts"]["length"]["choices"]
    assert data["renamed"] == [{"old": "tracks.*.length:great", "new": "tracks.*.length:vast"}]


def test_a_column_is_followed_into_grants_and_tasks_that_aim_at_its_table():
    more = """
    [tables.perks]
    inputs.weight = {}
    catalog.porter.grants = [{ to = "gear.worth", add = "pick.weight", when = "weight > 1" }]
    [creation.pack]
    tasks = [{ ask = "gear.level", where = "weight > 2" }]
    """
    source = change_id(styles(TEXT + more), ("tables", "gear", "inputs", "weight"), "mass")
    assert '"pick.weight", when = "mass > 1"' in source.files["game.toml"]
    assert 'where = "mass > 2"' in source.files["game.toml"]


@pytest.mark.parametrize("game", shipped())
def test_definitions_of_the_shipped_games_can_be_renamed(game):
    source = shipped()[game]
    for key in random.Random(15).sample(
        [key for key in definitions(source) if key[-2] != "choices"], 3
    ):
        assert figures(change_id(source, key, "renamed").game) == figures(source.game), key


def test_a_character_of_the_old_version_keeps_its_values():
    old = sample(styles().game, "wren").character
    source = change_id(styles(), ("inputs", "level"), "rank")
    source = change_id(source, ("inputs", "armor", "choices", "mail"), "chain")
    source = change_id(source, ("tables", "gear", "inputs", "level"), "grade")
    source = change_id(source, ("tables", "gear"), "kit")
    sheet = Sheet(old | {"game_file": dict(source.game.spec, version="2")})
    assert (sheet["rank"], sheet["armor"], sheet["kit.rope.grade"]) == (3, "chain", 2)


def test_a_rename_changes_the_name_that_players_see_and_the_id():
    source = edits.rename(styles(), ("rules", "guard"), "Hit Points").source
    assert source.game.cells["hit_points"].about.label == "Hit Points"
    source = edits.rename(source, ("rules", "hit_points"), "Vigour").source
    assert source.game.cells["vigour"].about.label == "Vigour"
    source = edits.rename(source, ("inputs", "armor", "choices", "mail"), "Chain shirt").source
    assert source.game.cells["armor"].type.options["chain_shirt"] == "Chain shirt"
    source = edits.rename(source, ("tables", "gear"), "Kit").source
    assert source.game.layouts["build"][1].title == "Kit"


@pytest.mark.parametrize(
    ("more", "name", "id"),
    [
        ("", "Guard", "guard_2"),
        ("", "Weeks", "level"),
        ("[rules.x]\nformula = '1 +'", "Rank", "level"),
    ],
)
def test_a_name_that_cannot_be_the_id_is_still_what_players_see(more, name, id):
    source, _, key = edits.rename(styles(TEXT + more), ("inputs", "level"), name)
    assert (key, source.data["inputs"][id]["label"]) == (("inputs", id), name)


def test_a_formula_that_is_written_with_escapes_follows():
    more = r"""[rules.odd]
text = "Say \"level\"\n{level}\t{\nlevel}"
"""
    source = change_id(styles(TEXT + more), ("inputs", "level"), "rank")
    assert source.data["rules"]["odd"]["text"] == 'Say "level"\n{rank}\t{\nrank}'


def test_what_a_games_own_renames_lead_to_can_be_renamed_and_removed():
    source = styles(TEXT + '[renames]\nparry = "guard"\n"gear.*.wt" = "gear.*.weight"')
    assert change_id(change_id(source, ("rules", "guard"), "ward"), ("tables", "gear"), "kit").game
    assert edits.remove(source, ("tables", "gear")).source.game.spec["renames"] == {
        "parry": "guard"
    }


@pytest.mark.parametrize(
    ("key", "new", "reason"),
    [
        (("inputs", "level"), "guard", "can’t be called"),
        (("inputs", "level"), "weeks", "weeks"),
        (("inputs", "level"), "for", "can’t be called"),
    ],
)
def test_a_name_that_would_change_the_rules_is_refused(key, new, reason):
    with pytest.raises(PyrulesError, match=reason):
        change_id(styles(), key, new)


def test_an_outcome_is_renamed_in_the_rolls_that_have_it_and_in_no_other():
    more = """
[rules.feint]
formula = "1d6"
like = "attack"

[moves.lunge]
roll = "feint"
steps = [{ when = "outcome == 'hit'", say = "Lunged" }]

[moves.throw]
roll = "1d6"
outcomes = [{ id = "hit", when = "roll > 3" }, { id = "wide" }]
steps = [{ when = "outcome == 'hit'", say = "Thrown" }]
"""
    source, _, key = edits.rename(styles(TEXT + more), ("rules", "attack", "outcomes", "0"), "blow")
    moves = source.game.spec["moves"]
    conditions = [moves[name]["steps"][0]["when"] for name in ("lunge", "throw")]
    assert conditions == ["outcome == 'blow'", "outcome == 'hit'"]
    assert form(source, key)["id"] == "blow"
