import json
import os
import re
import shutil
import subprocess
import sys

from pyrules.errors import printable
from pyrules.site.project import PACKAGE


def test_the_version_is_shown(cli):
    assert re.fullmatch(r"pyrules \d+\.\d+\.\d+\n", cli("--version").out)


def test_help_lists_every_modules_commands_and_examples(cli):
    shown = cli("--help").out
    assert all(word in shown for word in ("serve", "site", "roll", "link", "Examples"))


def test_bad_input_is_a_message_and_status_one(cli, tmp_path):
    code, out, err = cli("site", tmp_path, "--wheel", tmp_path / "gone\x1b[2J.whl")
    assert (code, out) == (1, "")
    assert "gone\ufffd[2J.whl: No such file" in err


def test_printable_keeps_text_and_drops_what_a_terminal_obeys():
    assert printable("Zoë\t李\nسلمى") == "Zoë\t李\nسلمى"
    assert printable("a\x1b\x9b\r\x07\u202eb") == "a" + "\ufffd" * 5 + "b"


def test_listing_the_commands_imports_no_heavy_library():
    code = "import sys, pyrules.cli; pyrules.cli.application(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydantic", "segno", "tomlkit", "pyrules.site"} & set(modules)


def test_cached_work_is_redone_when_a_game_changes_or_the_cache_is_damaged(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "pyrules")
    (tmp_path / "mara.json").write_text(
        '{"format": 1, "game": "essence-energy", "values": {"might": 3, "vitality": 4}}'
    )

    def capacity():
        command = [sys.executable, "-m", "pyrules", "sheet", "mara.json", "--json"]
        environment = os.environ | {"PYRULES_CACHE": str(tmp_path / "cache")}
        printed = subprocess.check_output(command, cwd=tmp_path, env=environment)
        return json.loads(printed)["carry_capacity"]

    assert capacity() == 175
    [stored] = tmp_path.glob("cache/prebuilt/*/game.*.pickle")
    stored.write_bytes(stored.read_bytes()[:1000])
    assert capacity() == 175
    for file in tmp_path.glob("pyrules/games/essence-energy/*.toml"):
        file.write_bytes(file.read_bytes().replace(b"vitality) * 25", b"vitality) * 30"))
    assert capacity() == 210


def test_printing_a_sheet_imports_nothing_that_only_play_needs(tmp_path):
    (file := tmp_path / "ada.json").write_text('{"format": 3, "game": "essence-energy"}')
    words = [sys.executable, "-X", "importtime", "-m", "pyrules", "sheet", file]
    for _ in range(2):  # The first run may fill the cache.
        imports = subprocess.run(words, capture_output=True, text=True, check=True).stderr.split()
    unused = {"sheet.rolls.steps", "encounter", "files.merging", "view.sheet"}
    assert "pyrules.sheet.sheet" in imports
    assert not {f"pyrules.{name}" for name in unused} & set(imports)
