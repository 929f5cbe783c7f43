"""For game designers: `pyrules check`."""

from pathlib import Path
from typing import Annotated

import typer

from pyrules.cli.output import show
from pyrules.errors import refuse

commands = typer.Typer()


@commands.command(epilog="Examples:\n\npyrules check my-game\n\npyrules check my-game.toml")
def check(game: Annotated[str, typer.Argument(help="An id, a folder or a TOML file.")]) -> None:
    """Report everything that is wrong with a game, and work the book's examples."""
    from pyrules.creation.at_random import dead_ends
    from pyrules.game import registry
    from pyrules.game.reading.files import game_from, read_texts
    from pyrules.game.reading.lines import locate_problems
    from pyrules.review.report import review

    registry.refuse_namesake(game)
    folder, functions = registry.folder_of(game) if registry.is_id(game) else (game, {})
    texts = read_texts(Path(folder))
    checked = game_from(texts, functions)
    problems, disagreements, remarks = review(checked)
    remarks += dead_ends(checked)
    for heading, listed in (
        ("The book disagrees with itself here, as the game records:", disagreements),
        ("These may be slips:", remarks),
    ):
        if listed:
            show(heading)
        for problem in locate_problems(listed, texts):
            show(f"  {problem.place}\n    {problem.message}")
    refuse(locate_problems(problems, texts))
    examples, samples = len(checked.spec.get("examples", {})), len(checked.spec.get("samples", {}))
    show(
        f"{checked.title} has no problems. "
        f"Examples that hold: {examples - len(disagreements)} of {examples}. Samples: {samples}."
    )
