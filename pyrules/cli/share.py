"""The commands that hand a character to other people."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from pyrules.cli.output import show
from pyrules.cli.sheet import Games, add_games, open_named

commands = typer.Typer()


@commands.command(epilog="Example: pyrules link mara.json --base https://example.org/sheet/")
def link(
    file: Annotated[str, typer.Argument(help="A character file, or a link to another site.")],
    base: Annotated[str, typer.Option(metavar="URL", help="The address of a pyrules site.")],
    games: Games = None,
    template: Annotated[
        bool, typer.Option("--template", help="Give each receiver a character of their own.")
    ] = False,
) -> None:
    """Print a link that carries the whole character."""
    from pyrules.sheet.sheet import Sheet
    from pyrules.view.glance import link_to

    add_games(games)
    character = open_named(file).character.copy()
    character.setdefault("saved", f"{datetime.now(UTC):%Y-%m-%dT%H:%MZ}")
    show(link_to(Sheet(character), base, template=template))
