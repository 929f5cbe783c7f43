"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import pyrules
from pyrules.campaign import membership
from pyrules.campaign.membership import newcomer
from pyrules.cli import application
from pyrules.files import make_link
from pyrules.files.contents import read_text
from tests.game.making import blocks, fate_text

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)
SITE = "https://example.org/sheet/"
MARA = pyrules.sample("essence-energy", "mara")
# What a reader would write for each.
PLACEHOLDERS = {
    "FILE": "mara.json",
    "FILE_OR_LINK...": make_link(MARA.character, SITE),
    "PATH": "carry_capacity",
    "EXPR": "2d6",
    "URL": SITE,
    "GAME": "fate",
    "DIR": "new-game",
    "OUT": "public",
}


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def commands():
    """Each `pyrules …` of the manual, with the output that it shows, if any."""
    for page in PAGES:
        for line in re.findall(r"`(pyrules [^`]+)`", FENCE.sub("", text_of(page))):
            # A bare mention of a command, or of one option, must be in its help.
            mention = re.fullmatch(r"(pyrules \w+)( --[\w-]+)?", line)
            yield (f"{mention[1]} --help", f"…{mention[2] or ''} …") if mention else (line, "")
        for _, block in FENCE.findall(text_of(page)):
            yield from re.findall(r"(?m)^\$ (pyrules .*)\n((?:[^$\n].*\n)*)", block)
            yield from ((line, "") for line in re.findall(r"(?m)(?:^|&& )(pyrules .*)", block))


COMMANDS = list(dict.fromkeys(commands()))


@pytest.mark.parametrize(("line", "shown"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_a_command_runs_and_prints_what_the_manual_shows(cli, tmp_path, monkeypatch, line, shown):
    words = shlex.split(line.partition(" > ")[0], comments=True)
    _, name, *arguments = (PLACEHOLDERS.get(word, word) for word in words)
    if name in ("serve", "site") and "--help" not in arguments:
        # Parsing refuses an unknown option. The tests of the site build it and serve it.
        get_command(application()).commands[name].make_context(name, arguments)
        return
    monkeypatch.chdir(tmp_path)
    pyrules.save_sheet(MARA, "mara.json")
    if name != "init":
        Path("fate").mkdir()
        Path("fate/game.toml").write_text(fate_text(), encoding="utf-8")
    code, out, err = cli(name, *arguments)
    assert code == 0
    assert err == "" or "--random" in arguments  # That lists what is left to type.
    assert re.fullmatch(re.escape(shown or "…\n").replace("…", ".+"), out, re.DOTALL)


def test_the_manual_shows_every_command_at_work():
    worked = {line.split()[1] for line, _ in COMMANDS if "--help" not in line}
    assert worked == set(get_command(application()).commands)


def test_the_example_files_open_with_the_values_that_they_state():
    character, backup, campaign = blocks("files.md", "json")
    [mara], library, [table] = (
        read_text(character).copies,
        read_text(backup),
        read_text(campaign).copies,
    )
    assert pyrules.Sheet(mara["data"])["skills.one_handed.points"] == 2
    names = [
        pyrules.Sheet(copy["data"]).name for copy in library.copies if copy["kind"] == "character"
    ]
    assert (names, library.problems) == (["Tam"], [])
    wrestler = pyrules.Sheet(newcomer(table["data"])).what_if(might=3, fighting=5)
    assert wrestler["grapple"] == 3


def test_no_page_has_an_example_file_that_the_tests_pass_over():
    """The games among them are loaded by the tests of their topics."""
    found = {(p.name, kind) for p in PAGES for kind, _ in FENCE.findall(text_of(p))}
    assert {pair for pair in found if pair[1] in ("json", "toml", "python")} == {
        ("catalogs.md", "toml"),
        ("creation.md", "toml"),
        ("files.md", "json"),
        ("game-files.md", "python"),
        ("game-files.md", "toml"),
        ("rolls.md", "toml"),
        ("writing-a-game.md", "toml"),
    }


@pytest.mark.parametrize("page", [p for p in PAGES if ">>> " in text_of(p)], ids=lambda p: p.name)
def test_a_pages_python_examples_give_what_it_shows(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_a_pages_links_and_pictures_exist(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", prose):
        assert anchor in anchors_of(page.parent / target if target else page)


def test_each_function_in_the_table_of_campaigns_exists():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    table = manual.partition("| `pyrules.campaign.membership` |")[2].partition("\n\n")[0]
    names = set(re.findall(r"`(\w+)\(", table))
    assert names
    assert names <= vars(membership).keys()
