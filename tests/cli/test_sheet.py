import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pyrules
from pyrules.cli import processes

BASE = "https://example.org/sheet/"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pyrules.save_sheet(pyrules.sample("essence-energy", "mara"), "mara.json")


def write(file, **character):
    Path(file).write_text(json.dumps({"format": 1, "game": "essence-energy", **character}))
    return file


def test_the_terminal_sheet_has_computed_values_and_fits_its_width(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "72")
    code, out, _ = cli("sheet", write("a.json", name="Ada", values={"might": 3, "vitality": 4}))
    assert code == 0
    assert out.startswith("Ada\n")
    assert re.search("Carry capacity ·+ 175", out)
    assert max(map(len, out.splitlines())) <= 72


def test_a_name_can_not_command_the_terminal(cli):
    name = "\x1b]0;x\x07\x1b[2J\u202e{0}"
    weapons = {"w": {"name": name}}
    _, out, _ = cli("sheet", write("a.json", name=name, notes=name, values={"weapons": weapons}))
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", out)
    assert out.count("{0}") == 3


def test_a_bad_file_is_named_and_hides_no_other(cli):
    bad = write("bad.json", values={"migth": 3})
    code, out, err = cli("sheet", bad, "gone.json", "mara.json", "--json")
    assert code == 1
    assert json.loads(out)["name"] == "Mara Thorne"
    assert [line.partition(":")[0] for line in err.splitlines()] == ["bad.json", "gone.json"]
    assert "values.migth" in err


def test_a_bad_character_in_a_backup_is_named_and_hides_no_other(cli):
    good = {"format": 1, "game": "odd-talents", "name": "Good"}
    characters = [good | {"name": "Bad", "game": "chess"}, good]
    backup = {"format": 1, "kind": "library", "characters": characters}
    Path("all.json").write_text(json.dumps(backup))
    code, out, err = cli("sheet", "all.json")
    assert (code, out.splitlines()[0]) == (1, "Good")
    assert err.startswith("all.json, “Bad”: ")


@pytest.mark.parametrize("options", [["--json"], []])
def test_other_processes_print_what_one_would(cli, monkeypatch, options):
    Path("own.toml").write_text('format = 3\nid = "own"\ntitle = "Own"\ninputs.x = {}')
    files = [
        write(f"{n}.json", game="own", name=f"Hero {n}", values={"x" if n % 40 else "y": n})
        for n in range(processes.FEWEST_SHARED + 5)
    ]
    arguments = ["sheet", *files[:50], "gone.json", *files[50:], "--game", "own.toml", *options]
    # A spawned process inherits nothing, as on Windows and macOS.
    program = (
        "import multiprocessing, os, pyrules.cli; os.cpu_count = lambda: 2;"
        "multiprocessing.set_start_method('spawn'); pyrules.cli.main()"
    )
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("PYTHONPATH", str(Path(pyrules.__file__).parents[1]))
    shared = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    monkeypatch.setattr("pyrules.game.registry._added", {})
    assert (shared.returncode, shared.stdout, shared.stderr) == cli(*arguments)
    assert re.findall(r"Hero (\d+)", shared.stdout) == [str(n) for n in range(len(files)) if n % 40]
    assert re.findall(r"(?m)^(\w+)\.json", shared.stderr) == ["0", "40", "gone", "80"]


def test_an_embed_is_by_default_an_iframe(cli):
    _, out, _ = cli("embed", "mara.json", "--base", BASE)
    assert re.fullmatch(
        f'<iframe title="Mara Thorne" .* src="{BASE}embed.html#[\\w-]+"></iframe>\n', out
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rule", "carry_capacty"], "Did you mean “carry_capacity”?"),
        (["--rule", "might"], "typed in, not computed"),
        (["--roll", "defence"], "Did you mean “defense”?"),
        (["--roll", "carry_capacity"], "roll"),
        (["--roll", "2d6", "--brief"], "one thing"),
        (["--base", "example.org"], "not a site's address"),
    ],
)
def test_an_embed_that_can_not_be_made_says_why(cli, options, cause):
    code, out, err = cli("embed", "mara.json", "--base", BASE, *options)
    assert (code, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize("command", ["sheet", "link", "embed"])
def test_a_misshapen_house_rule_is_refused_and_its_file_named(cli, command):
    rule = {"label": "Odd", "overlay": {"tables": {"gear": [1]}}}
    file = write("a.json", campaign={"id": "c", "name": "", "house_rules": {"odd": rule}})
    code, _, err = cli(command, file, "--base", BASE)
    assert (code, err.startswith("a.json: With the house rule “Odd”: A house rule")) == (1, True)
