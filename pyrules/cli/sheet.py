"""The commands that read characters: `sheet` and `explain`."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from pyrules.cli.output import show, show_styled
from pyrules.cli.processes import on_all_cores
from pyrules.errors import Problem, PyrulesError, quoted, refuse

if TYPE_CHECKING:
    from pyrules.sheet.character import Character
    from pyrules.sheet.sheet import Sheet

commands = typer.Typer()

Games = Annotated[
    list[Path] | None,
    typer.Option("--game", metavar="DIR", help="A game that is not installed. Can be repeated."),
]
Form = Literal["terminal", "markdown", "wikitext", "bbcode", "html", "discord"]

_WIDEST = 96


class _Found(NamedTuple):
    place: str
    """How an error names it."""
    character: "Character"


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
    if base:
        from pyrules.files.links import site_address

        site_address(base)  # A bad address is one mistake, and not one for each sheet.
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    render = _json if as_json else partial(_text, form=form, base=base, brief=brief, width=width)
    write = show_styled if form == "terminal" else show
    problems: list[Problem] = []
    gap = ""
    work, prepare = partial(_render_each, render), partial(add_games, games)
    with on_all_cores(work, _read_each(sources), prepare) as results:
        for result in results:
            if isinstance(result, Problem):
                problems.append(result)
            else:
                write(gap + result)
                gap = "" if as_json else "\n"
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


def _read_each(sources: list[str]) -> Iterator[_Found | Problem]:
    """Every character that can be read, and what is wrong with the others."""
    from pyrules.files.disk import read_contents

    for source in sources:
        characters, place, problems = [], _name(source), list[Problem]()
        with _collect_problems(place, problems):
            contents = read_contents(source)
            characters = contents.characters
            refuse(contents.problems)
        yield from problems
        for character in characters:
            which = f", {quoted(character.get('name') or 'Unnamed')}" if characters[1:] else ""
            yield _Found(place + which, character)


def _render_each(
    render: Callable[["Sheet"], str], items: Iterable[_Found | Problem]
) -> Iterator[str | Problem]:
    """Each character's text or problems. Earlier problems keep their place among them."""
    from pyrules.sheet.sheet import Sheet

    latest = None
    for item in items:
        if isinstance(item, Problem):
            yield item
            continue
        problems: list[Problem] = []
        with _collect_problems(item.place, problems):
            latest = Sheet(item.character).reuse_results(latest)
            yield render(latest)
        yield from problems


def _json(sheet: "Sheet") -> str:
    """It is ASCII, so no text in it can send a control code to the terminal."""
    from pyrules.game.typed import to_stored

    values = {path: to_stored(value) for path, value in sheet.values().items()}
    return json.dumps({"name": sheet.name, **values})


def _text(sheet: "Sheet", form: Form, base: str, *, brief: bool, width: int) -> str:
    from pyrules.view.text.sheet import linked_document, sheet_text

    if form != "terminal":
        return sheet_text(sheet, form, base, brief=brief)
    from pyrules.cli.reports.sheet import terminal

    return terminal(linked_document(sheet, base, brief=brief), width)
