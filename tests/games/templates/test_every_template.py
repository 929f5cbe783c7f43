"""What holds for all the templates, and `pyrules init --from`."""

import json
import tomllib

import pytest
from jsonschema import validate

import pyrules
from pyrules.cli.init import TEMPLATE_IDS, TEMPLATES
from pyrules.creation import random_character, summary
from pyrules.encounter.creature import with_block
from tests.game.making import DOCS
from tests.games.templates.playing import template

each_template = pytest.mark.parametrize("id", TEMPLATE_IDS)


def test_the_manual_lists_the_nine_and_none_is_an_installed_game():
    manual = (DOCS / "templates.md").read_text("utf-8")
    assert len(TEMPLATE_IDS) == 9
    assert all(f"| `{id}` | {template(id).title} |" in manual for id in TEMPLATE_IDS)
    assert not {"templates", *TEMPLATE_IDS} & set(pyrules.game_ids())


@each_template
def test_a_copy_is_named_after_its_folder_and_passes_the_check_with_no_remark(cli, tmp_path, id):
    folder = tmp_path / "Épée & co"
    assert cli("init", folder, "--from", id).code == 0
    code, out, err = cli("check", folder)
    assert (code, err) == (0, "")
    assert out.startswith("Épée Co has no problems.")
    assert pyrules.load_game(folder).spec == template(id).spec | {
        "id": "epee-co",
        "title": "Épée Co",
    }


@each_template
def test_a_copy_keeps_its_comments_and_fits_its_schema(cli, tmp_path, id):
    cli("init", tmp_path, "--from", id)
    text = (tmp_path / "game.toml").read_text("utf-8")
    original = (TEMPLATES / id / "game.toml").read_text("utf-8")
    assert len(set(original.splitlines()) - set(text.splitlines())) == 2  # Its id and title.
    schema = tmp_path / text.splitlines()[0].removeprefix("#:schema ")
    validate(tomllib.loads(text), json.loads(schema.read_text("utf-8")))


@each_template
def test_chance_leaves_nothing_unfinished(id):
    made = [random_character(template(id), seed) for seed in range(10)]
    assert [summary(sheet) for sheet in made] == [[]] * 10
    assert all(sheet.name and sheet.states() == [] for sheet in made)
    assert len({json.dumps(sheet.character["values"], sort_keys=True) for sheet in made}) > 5


@each_template
def test_its_sample_is_a_legal_character(id):
    game = template(id)
    assert [summary(pyrules.sample(game, each)) for each in game.spec["samples"]] == [[]]


@each_template
def test_new_prints_a_character_that_opens_anywhere(cli, tmp_path, id):
    code, out, _ = cli("new", TEMPLATES / id, "--random", "--seed", 1)
    assert code == 0
    assert pyrules.Sheet(json.loads(out)).game.id == id


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("move", "Did you mean “moves”?"),
        ("../odd-talents", "They are: challenge,"),
        ("", "They are"),
    ],
)
def test_an_unknown_template_is_refused_before_anything_is_written(cli, tmp_path, word, advice):
    code, _, err = cli("init", tmp_path / "mine", "--from", word)
    assert (code, advice in err) == (1, True)
    assert not (tmp_path / "mine").exists()


def test_init_never_overwrites_a_spreadsheet(cli, tmp_path):
    (tmp_path / "spells.csv").write_text("mine")
    assert "spells.csv" in cli("init", tmp_path, "--from", "classes").err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("spells.csv", "mine")
    ]


@pytest.mark.parametrize(
    ("id", "totals", "attack", "expected"),
    [
        ("classes", {"health_max": "9"}, ("weapons", "damage"), {"health": 9}),
        ("roll-under", {"guard_max": "5"}, ("gear", "damage"), {"guard": 5}),
        ("percentile", {"health_max": "7"}, ("kit", "damage"), {"health": 7}),
        ("step-dice", {"traits.fight.die": "d10"}, ("weapons", "damage"), {"parry": 7}),
    ],
)
def test_a_creature_is_entered_from_its_stat_block(id, totals, attack, expected):
    table, column = attack
    row = {"table": table, "name": "Bite", "totals": {column: "2d4+1"}}
    block = {"name": "Eel", "totals": totals, "rows": [row]}
    eel = with_block(pyrules.Sheet.new(template(id)), block)
    assert {path: eel[path] for path in expected} == expected
    assert str(eel[f"{table}.bite.{column}"]) == "2d4+1"
