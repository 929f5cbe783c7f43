"""`pyrules init`: a new game, from the starter or from a template."""

import json
import re
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from pyrules.cli.output import show
from pyrules.errors import PyrulesError, did_you_mean, quoted
from pyrules.letters import id_words

commands = typer.Typer()

SCHEMA_FILE = "game.schema.json"
STARTER = Path(__file__).with_name("starter.toml")
TEMPLATES = Path(__file__).parents[1] / "games" / "templates"
TEMPLATE_IDS = sorted(main.parent.name for main in TEMPLATES.glob("*/game.toml"))

_HEADER = f"""#:schema ./{SCHEMA_FILE}
# The line above gives completion in editors. Any other .toml file in this folder joins the game.

"""


@commands.command(epilog="Examples:\n\npyrules init my-game\n\npyrules init my-game --from moves")
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    template: Annotated[
        str | None,
        typer.Option("--from", metavar="TEMPLATE", help=f"One of {', '.join(TEMPLATE_IDS)}."),
    ] = None,
) -> None:
    """Start a new game: write a small one that works, to be changed."""
    from pyrules.game.json_schema import game_schema
    from pyrules.game.reading.files import MAIN_FILE, toml_files

    texts = {MAIN_FILE: STARTER.read_text("utf-8")} if template is None else _texts_of(template)
    if taken := toml_files(folder):
        raise PyrulesError(f"This folder has a game already, in {taken[0].name}.", str(folder))
    if clash := next((name for name in texts if (folder / name).exists()), None):
        raise PyrulesError(f"This folder has its own {clash}, which would be lost.", str(folder))
    texts[MAIN_FILE] = _HEADER + _named_after(folder, texts[MAIN_FILE])
    texts[SCHEMA_FILE] = json.dumps(game_schema(), indent=1)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    where = _as_argument(folder)
    show(f"Wrote {folder / MAIN_FILE}. Next:\n")
    show(f"  pyrules serve --game {where}\n  pyrules check {where}")


def _texts_of(template: str) -> dict[str, str]:
    if template not in TEMPLATE_IDS:
        advice = did_you_mean(template, TEMPLATE_IDS) or f" They are: {', '.join(TEMPLATE_IDS)}."
        raise PyrulesError(f"There is no template called {quoted(template)}.{advice}")
    return {file.name: file.read_text("utf-8") for file in (TEMPLATES / template).iterdir()}


def _named_after(folder: Path, text: str) -> str:
    import tomlkit

    words = re.findall(r"[^\W_]+", folder.resolve().name[:50])
    title = " ".join(word[0].upper() + word[1:] for word in words) or "My Game"
    game = tomlkit.parse(text)
    game.update(id=_id_for(title), title=title)
    return game.as_string()


def _id_for(title: str) -> str:
    from pyrules.game.registry import game_ids

    id = "-".join(id_words(title))[:50] or "game"
    return id if id[0].isalpha() and id not in game_ids() else f"my-{id}"


def _as_argument(folder: Path) -> str:
    """The folder as a shell takes it, where it can't be read as an id or an option."""
    from pyrules.game.registry import is_id

    misread = is_id(str(folder)) or str(folder).startswith("-")
    return quote(f"./{folder}" if misread else str(folder))
