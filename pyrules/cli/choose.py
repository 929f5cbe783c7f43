"""`pyrules choose`: the choices that wait on a character, and settling one."""

from typing import Annotated

import typer

from pyrules.cli.output import show, show_json
from pyrules.cli.sheet import Games, add_games, open_named

commands = typer.Typer()

EXAMPLES = """Examples:

pyrules choose odile.json --move level_up

pyrules choose odile.json --move level_up level warden > next.json
"""


@commands.command(epilog=EXAMPLES)
def choose(
    file: Annotated[str, typer.Argument(help="A character file or link.")],
    id: Annotated[str, typer.Argument(help="The choice. Without one, they are listed.")] = "",
    options: Annotated[list[str] | None, typer.Argument(help="Without any, chance picks.")] = None,
    move: Annotated[str, typer.Option(metavar="PATH", help="A move to make first.")] = "",
    seed: Annotated[str | None, typer.Option(metavar="N", help="Repeats what chance does.")] = None,
    games: Games = None,
) -> None:
    """List a character's waiting choices, or print its file with one of them settled."""
    add_games(games)
    sheet = open_named(file)
    if move:
        sheet = sheet.move(move, seed=seed).sheet
    if id:
        result = sheet.choose(id, *options or (), seed=seed)
        show_json(result.sheet.character, indent=2)
        for line in (result.label, *(note.text for note in result.notes)):
            show(line, err=True)
        return
    choices = sheet.choices()
    for choice in choices:
        show(f"{choice.id}: {choice.label}. {choice.instruction}")
        for option, label in choice.options.items():
            show(f"  {option}: {label}")
    if not choices:
        show("No choice is waiting.")
