"""`pyrules roll` and `pyrules odds`."""

from typing import TYPE_CHECKING, Annotated

import typer

from pyrules import dice
from pyrules.cli.output import show, show_json
from pyrules.cli.reports.dice import describe_roll
from pyrules.cli.sheet import Games, add_games, open_named
from pyrules.errors import PyrulesError

if TYPE_CHECKING:
    from pyrules.sheet.actions import MakeMove

commands = typer.Typer()

# Otherwise a roll that starts with a minus, such as -2d4kh1, would be taken for options.
_MINUS_IS_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

Words = Annotated[
    list[str],
    typer.Argument(
        metavar="EXPR|FILE",
        help="Dice, such as 2d6+3; with --roll, a character.",
        show_default=False,
    ),
]
RollPath = Annotated[
    str, typer.Option("--roll", metavar="PATH", help="A roll or move of the character in FILE.")
]
Answers = Annotated[
    list[str] | None,
    typer.Option("--answer", metavar="NAME=VALUE", help="Answers a prompt. Can be repeated."),
]


@commands.command(context_settings=_MINUS_IS_TEXT)
def roll(
    context: typer.Context,
    words: Words,
    path: RollPath = "",
    against: Annotated[
        str, typer.Option(metavar="EXPR", help="The other side's total or dice.")
    ] = "",
    at: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A character to aim at. Can be repeated."),
    ] = None,
    answers: Answers = None,
    follow: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Then take this follow-up.")
    ] = None,
    games: Games = None,
    seed: Annotated[
        str | None, typer.Option(help="Any number or word. The same seed repeats the roll.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Roll dice and show each one: ~dropped~, exploded! or a success*.

    Examples (quote a roll that has !, <, > or parentheses):

    pyrules roll 2d20kh1 + 5

    pyrules roll '5d10!cs>=8' --seed 7 --json

    pyrules roll mara.json --roll defense --against 12
    """
    text = _text(context, words)
    if not path:
        asked = _typed_dice(text, against=against, at=at, answer=answers, follow=follow, game=games)
        rolled = dice.roll(asked, seed)
        if as_json:
            show_json(describe_roll(rolled))
        else:
            show(rolled)
        return
    from pyrules.cli.reports.rolls import print_roll

    add_games(games)
    action: MakeMove = {"do": "move", "path": path, "answers": {**_answers(answers)}}
    action["against"] = against
    others = {str(number): open_named(each) for number, each in enumerate(at or (), 1)}
    action["at"] = list(others)
    result = open_named(text).act(action if seed is None else action | {"seed": seed}, others)
    for id in follow or ():
        result = result.sheet.follow(id)
    print_roll(result, as_json=as_json)


@commands.command(context_settings=_MINUS_IS_TEXT)
def odds(
    context: typer.Context,
    words: Words,
    path: RollPath = "",
    at: Annotated[str, typer.Option(metavar="FILE", help="A character to aim at.")] = "",
    answers: Answers = None,
    follow: Annotated[
        str, typer.Option(metavar="ID", help="If this follow-up is taken, however the dice fall.")
    ] = "",
    games: Games = None,
    target: Annotated[
        int | None, typer.Option(metavar="N", help="Add the chance of N or more.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="EXPR", help="Add the chance to beat this roll.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the exact probabilities as JSON.")
    ] = False,
) -> None:
    """Chart the exact odds of a roll.

    Examples (quote a roll that has !, <, > or parentheses):

    pyrules odds 4d6dl1 --target 15

    pyrules odds 1d10+2 --against 2d6

    pyrules odds 2d6 --json

    pyrules odds mara.json --roll defense --against 1d10+5

    pyrules odds mara.json --roll weapons.sword.strike --at tamsin.json
    """
    text = _text(context, words)
    if path:
        from pyrules.cli.reports.rolls import print_odds

        add_games(games)
        sheet, given = open_named(text), _answers(answers)
        print_odds(
            sheet,
            path,
            given,
            at=open_named(at) if at else None,
            against=against or "",
            follow=follow,
            target=target,
            as_json=as_json,
        )
        return
    # Imported here so that other commands start without rich's tables.
    from pyrules.cli.reports import odds as report
    from pyrules.dice.odds import odds as odds_of

    asked = _typed_dice(text, at=at, answer=answers, follow=follow, game=games)
    opponent = None if against is None else dice.parse(against)
    found = odds_of(asked)
    if as_json:
        show_json(report.exact(found, target, opponent))
    else:
        report.draw(str(asked), found, target, opponent)


def _text(context: typer.Context, words: list[str]) -> str:
    # As an option, -h would also claim the h of -2d4kh1.
    if "-h" in words:
        show(context.get_help())
        raise typer.Exit
    return " ".join(words)


def _typed_dice(text: str, **for_sheets: object) -> dice.Dice:
    for option in (name for name, given in for_sheets.items() if given):
        raise PyrulesError(f"--{option} is for a character's roll. Give a FILE and --roll PATH.")
    if text.lower().endswith(".json") or "://" in text:
        raise PyrulesError("Say which of the character's rolls, as in --roll defense.")
    return dice.parse(text)


def _answers(pairs: list[str] | None) -> dict[str, str]:
    parts = [pair.partition("=") for pair in pairs or ()]
    if not all(equals for _, equals, _ in parts):
        raise PyrulesError("Write it as NAME=VALUE.", "--answer")
    return {name.strip(): value for name, _, value in parts}
