"""The command that explains the keys of a game file."""

from typing import Annotated

import typer

from pyrules.cli.output import show

commands = typer.Typer()


@commands.command(epilog="Examples:\n\npyrules keys stays_full\n\npyrules keys > keys.md")
def keys(
    word: Annotated[
        str, typer.Argument(help="A key, such as outcomes or stays_full. Without one, all.")
    ] = "",
) -> None:
    """Print what the keys of a game file mean."""
    from pyrules.site.key_reference import keys_text

    show(keys_text(word))
