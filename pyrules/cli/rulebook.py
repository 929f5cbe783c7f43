"""The command that writes a game's reference."""

from typing import Annotated, Literal

import typer

from pyrules.cli.output import show

commands = typer.Typer()

EXAMPLES = """Examples:

pyrules rulebook my-game > rules.md

pyrules rulebook ./my-game --format html --base https://example.org/sheet/ > rules.html
"""


@commands.command(epilog=EXAMPLES)
def rulebook(
    game: Annotated[str, typer.Argument(help="A game's id, or its file or folder.")],
    form: Annotated[
        Literal["markdown", "wikitext", "html"], typer.Option("--format", help="What to write.")
    ] = "markdown",
    base: Annotated[
        str, typer.Option(metavar="URL", help="A pyrules site, to give HTML live calculators.")
    ] = "",
) -> None:
    """Print a game's reference: formulas, tables, rulings and computed examples."""
    from pyrules.game.registry import load_game, refuse_namesake
    from pyrules.view.embed.rulebook import rulebook_text

    refuse_namesake(game)
    show(rulebook_text(load_game(game), form, base))
