"""Files and links with real games behind them."""

import json
from functools import partial
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import pyrules
from pyrules.creation import random_character
from pyrules.files import make_link, read_character, read_contents, schemas
from pyrules.files.library import file_of
from pyrules.files.packing import pack
from pyrules.view.catalog import site_data
from pyrules.view.glance import link_to

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"
BASE = "https://example.github.io/pyrules/"
KEPT = {"id": "k3x9q0mzt7", "saved": "2027-05-17T21:48Z", "lineage": {"x8k2": 14, "q0vb": 3}}
STARTERS = {n: data for n, data in site_data().items() if n.startswith(("samples/", "new/"))}


@pytest.mark.parametrize("name", ["character.json", "library.json", "link.txt"])
def test_format_1_opens_whole_in_every_release(name):
    character = read_character(FORMAT_1 / name)
    assert character == json.loads((FORMAT_1 / "character.json").read_bytes())
    sheet = pyrules.Sheet(character)
    assert sheet["carry_capacity"] == (3 + 4) * 25 + 10
    assert sheet["skills.one_handed.total"] == 6  # The book's example, with halves rounded up.
    for own in ("notes", "modifiers", "overrides", "counters", "campaign"):
        assert sheet.character[own] == character[own]


def test_a_format_1_backup_keeps_its_bin_and_records():
    _, [deleted], [record], problems = read_contents(FORMAT_1 / "library.json")
    assert pyrules.Sheet(deleted)["armor_penalty"] == 3
    assert (record["name"], problems) == ("Friday", [])


@pytest.mark.parametrize("name", STARTERS)
def test_a_link_with_its_glance_stays_short(name):
    sheet = pyrules.Sheet(STARTERS[name]["character"] | KEPT)
    link = link_to(sheet, BASE)
    assert len(link) <= (650 if name.startswith("new/") else 1_200)
    assert read_character(link) == sheet.character


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", ["essence-energy", "odd-talents"])
def test_a_character_fresh_from_creation_has_a_link_that_a_phone_scans_easily(game, seed):
    sheet = pyrules.Sheet(random_character(game, seed=seed).character | KEPT)
    assert len(link_to(sheet, BASE)) <= 650


def test_a_link_names_a_game_that_the_site_has_and_carries_any_other():
    game_file = dict(pyrules.Sheet.new("odd-talents").game.spec)
    character = {"format": 2, "game": "odd-talents", "game_file": game_file}
    assert "game_file" not in read_character(make_link(character, BASE))
    other = character | {"game_file": game_file | {"version": "0"}}
    assert read_character(make_link(other, BASE)) == other


def test_the_link_command_dates_the_copy_and_fixes_every_ruling(cli, tmp_path):
    file = tmp_path / "mara.json"
    file.write_text('{"format": 1, "game": "essence-energy", "values": {"might": "3"}}')
    code, out, _ = cli("link", file, "--base", BASE)
    sent = read_character(out)
    assert (code, sent["values"]) == (0, {"might": 3})
    assert "saved" in sent
    assert "halves" in sent["rulings"]
    assert json.loads(cli("sheet", out.strip(), "--json").out)["might"] == 3


def test_the_link_command_refuses_a_character_that_would_not_open(cli, tmp_path):
    file = tmp_path / "mara.json"
    file.write_text('{"format": 1, "game": "essence-energy", "values": {"mihgt": 3}}')
    code, out, err = cli("link", file, "--base", BASE)
    assert (code, out) == (1, "")
    assert "might" in err


@pytest.mark.parametrize("name", ["character", "library"])
def test_the_published_schemas_accept_our_files_and_catch_a_misspelled_key(name):
    validator = Draft202012Validator(schemas()[name])
    text = (FORMAT_1 / f"{name}.json").read_text("utf-8")
    assert validator.is_valid(json.loads(text) | {"$schema": f"{BASE}schemas/{name}.json"})
    assert not validator.is_valid(json.loads(text.replace('"notes"', '"nots"')))


def test_the_readers_give_the_same_under_pyodide(pyodide):
    printed = pyodide("""
import json
from pyrules.bridge import handle

link = open("/tests/files/fixtures/format-1/link.txt").read()
texts = [link, link[:-9], '{"a":' * 100_000, '{"a":' * 190 + "0" + "}" * 190, '{"a":1,"a":2}']
for text in texts:
    print(handle(json.dumps({"op": "files.read", "request": {"text": text}})))
""")
    whole, *refused = map(json.loads, printed.splitlines())
    assert list(map(file_of, whole["ok"]["copies"])) == [
        read_character(FORMAT_1 / "character.json")
    ]
    causes = ["cut short", "recursion limit", "deeper than", "twice"]
    for reply, cause in zip(refused, causes, strict=True):
        assert cause in reply["problems"][0]["message"]


def test_a_link_with_no_room_for_its_glance_goes_without(monkeypatch):
    sheet = pyrules.sample("odd-talents", "isolde")
    bare = make_link(sheet.character, BASE)
    assert len(link_to(sheet, BASE)) > len(bare)
    monkeypatch.setattr("pyrules.files.links.pack", partial(pack, most=len(bare) - len(BASE)))
    assert link_to(sheet, BASE) == bare
