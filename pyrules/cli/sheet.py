"""The commands that read characters: `sheet` and `explain`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pyrules.cli.output import show, show_json, show_styled
from pyrules.errors import Problem, PyrulesError, quoted, refuse

if TYPE_CHECKING:
    from pyrules.sheet.sheet import Sheet

commands = typer.Typer()

Games = Annotated[
    list[Path] | None,
    typer.Option("--game", metavar="DIR", help="A game that is not installed. Can be repeated."),
]
Form = Literal["terminal", "markdown", "wikitext", "bbcode", "html", "discord"]

_WIDEST = 96


@commands.command(
    epilog="Examples:\n\npyrules sheet mara.json\n\n"
    "pyrules sheet mara.json --format wikitext --base https://example.org/sheet/"
)
def sheet(
    sources: Annotated[list[str], typer.Argument(metavar="FILE_OR_LINK...")],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each.")] = False,
    form: Annotated[Form, typer.Option("--format", help="Where it is to be read.")] = "terminal",
    brief: Annotated[bool, typer.Option("--brief", help="Only the stat block.")] = False,
    base: Annotated[str, typer.Option(metavar="URL", help="A pyrules site to link back to.")] = "",
    games: Games = None,
) -> None:
    """Print the sheets in character files, backups and links."""
    if as_json and (form != "terminal" or brief or base):
        raise PyrulesError("--json prints every value. Leave out --format, --brief and --base.")
    add_games(games)
    problems: list[Problem] = []
    for number, found in enumerate(_sheets(sources, problems)):
        if as_json:
            show_json(_values(found))
        else:
            text = _text(found, form, base, brief=brief)
            write = show_styled if form == "terminal" else show
            write(f"\n{text}" if number else text)
    refuse(problems)


@commands.command(epilog="Example: pyrules explain mara.json skills.dodge.total")
def explain(
    file: Annotated[str, typer.Argument(help="A character file or link.")],
    path: Annotated[str, typer.Argument(help="A value, as `pyrules sheet --json` names it.")],
    games: Games = None,
) -> None:
    """Say why a value is what it is."""
    add_games(games)
    show(open_named(file).explain(path))


def add_games(games: list[Path] | None) -> None:
    from pyrules.game import registry

    for game in games or ():
        registry.add_game(game)


def open_named(source: str) -> "Sheet":
    """The one sheet in a file or link. Its errors name the file."""
    from pyrules.files.sheets import open_sheet

    problems: list[Problem] = []
    with _collect_problems(_name(source), problems):
        return open_sheet(source)
    raise PyrulesError.of(problems)


def _name(source: str) -> str:
    return f"The link {quoted(source)}" if "://" in source else source


@contextmanager
def _collect_problems(place: str, problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except PyrulesError as error:
        problems += [Problem(str(problem), place, problem.code) for problem in error.problems]


def _sheets(sources: list[str], problems: list[Problem]) -> Iterator["Sheet"]:
    """Every sheet that can be read. What is wrong with the others is added to `problems`."""
    from pyrules.files.disk import read_contents
    from pyrules.sheet.sheet import Sheet

    latest = None
    for source in sources:
        characters, place = [], _name(source)
        with _collect_problems(place, problems):
            contents = read_contents(source)
            characters = contents.characters
            refuse(contents.problems)
        for character in characters:
            which = f", {quoted(character.get('name') or 'Unnamed')}" if characters[1:] else ""
            with _collect_problems(place + which, problems):
                yield (latest := Sheet(character).reuse_results(latest))


def _values(sheet: "Sheet") -> dict[str, object]:
    from pyrules.game.typed import to_stored

    values = {path: to_stored(value) for path, value in sheet.values().items()}
    return {"name": sheet.name, **values}


def _text(sheet: "Sheet", form: Form, base: str, *, brief: bool) -> str:
    from pyrules.view.text.sheet import linked_document, sheet_text

    if form != "terminal":
        return sheet_text(sheet, form, base, brief=brief)
    from pyrules.cli.reports.sheet import terminal

    width = min(shutil.get_terminal_size().columns, _WIDEST)
    return terminal(linked_document(sheet, base, brief=brief), width)
