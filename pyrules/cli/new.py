"""`pyrules new`: a character file, blank or made by chance."""

from typing import Annotated

import typer

from pyrules.cli.output import show, show_json
from pyrules.errors import PyrulesError

commands = typer.Typer()

EXAMPLES = """Examples:

pyrules new my-game > blank.json

pyrules new my-game --random --seed 7 > rolled.json
"""


@commands.command(epilog=EXAMPLES)
def new(
    game: Annotated[str, typer.Argument(help="An id, a folder or a TOML file.")],
    random: Annotated[
        bool, typer.Option("--random", help="Take the game's steps of creation by chance.")
    ] = False,
    kind: Annotated[
        str, typer.Option(metavar="ID", help="Another of the game's kinds of sheet, such as crew.")
    ] = "character",
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same character.")
    ] = None,
) -> None:
    """Print the file of a new character."""
    from pyrules.creation import random_character, summary
    from pyrules.game.registry import load_game, refuse_namesake
    from pyrules.sheet.sheet import Sheet

    if seed is not None and not random:
        raise PyrulesError("A blank character has no dice to seed. Add --random.", "--seed")
    refuse_namesake(game)
    rules = load_game(game).of_kind(kind)
    sheet = random_character(rules, seed) if random else Sheet.new(rules)
    show_json(sheet.character, indent=2)
    for finding in summary(sheet) if random else ():
        show(finding.text, err=True)
