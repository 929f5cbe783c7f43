"""The command that makes a snippet for a wiki."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pyrules.cli.output import show
from pyrules.cli.sheet import Games, add_games, open_named
from pyrules.errors import PyrulesError

commands = typer.Typer()

NOTION_ADDRESS = 2_000

EXAMPLES = """Examples:

pyrules embed mara.json --base https://example.org/sheet/

pyrules embed mara.json --base https://example.org/sheet/ --brief --try --as mediawiki

pyrules embed my-game --base https://example.org/sheet/ --rule carry_capacity
"""


@commands.command(epilog=EXAMPLES)
def embed(
    file: Annotated[str, typer.Argument(help="A character file or link; or a game's id.")],
    base: Annotated[str, typer.Option(metavar="URL", help="The address of a pyrules site.")],
    brief: Annotated[bool, typer.Option("--brief", help="Only the stat block.")] = False,
    rule: Annotated[str, typer.Option(metavar="PATH", help="One rule, as a calculator.")] = "",
    roll: Annotated[str, typer.Option(metavar="PATH|DICE", help="A roll or move, with odds.")] = "",
    try_it: Annotated[bool, typer.Option("--try", help="Let readers change their copy.")] = False,
    way: Annotated[
        Literal["iframe", "script", "mediawiki", "address"],
        typer.Option("--as", help="What the wiki allows."),
    ] = "iframe",
    theme: Annotated[
        Literal["light", "dark"] | None, typer.Option(help="By default, the wiki's.")
    ] = None,
    games: Games = None,
) -> None:
    """Print a snippet that shows a live sheet, rule or roll in a wiki."""
    from pyrules.game.registry import game_ids, refuse_namesake
    from pyrules.sheet.sheet import Sheet
    from pyrules.view.embed.content import make_embed
    from pyrules.view.embed.models import EmbedOptions
    from pyrules.view.embed.snippets import snippet
    from pyrules.view.game import non_empty

    if sum(map(bool, (brief, rule, roll))) > 1:
        raise PyrulesError("An embed shows one thing. Choose one of --brief, --rule and --roll.")
    add_games(games)
    refuse_namesake(file, "give the id in its game.toml, and the folder as --game")
    is_game = file in game_ids() and not Path(file).is_file()
    sheet = Sheet.new(file) if is_game else open_named(file)
    options = EmbedOptions(
        show="rule" if rule else "roll" if roll else "card" if brief else "sheet"
    )
    options.update(non_empty(path=rule or roll, try_it=try_it, theme=theme))
    show(text := snippet(*make_embed(sheet, options), way, base))
    if way == "address" and len(text) > NOTION_ADDRESS:
        show(
            f"This address has {len(text):,} characters, and Notion takes {NOTION_ADDRESS:,}. "
            "One for --rule, --roll or --brief is shorter.",
            err=True,
        )
