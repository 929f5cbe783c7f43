"""What `pyrules odds` prints: a chart for people, or exact fractions for programs."""

from rich.bar import Bar
from rich.console import Console
from rich.table import Column, Table

from pyrules.dice import Dice
from pyrules.dice.charting import bands, percent, span_text
from pyrules.dice.odds import Odds, odds

_MOST_ROWS = 40
_WIDEST_BAR = 48
_WIDTH_OF_FIGURES = 24


def exact(
    found: Odds, target: int | None, opponent: Dice | None, ties: str = ""
) -> dict[str, object]:
    """Total → probability; with a target or an opponent, that beside the answers."""
    chances: dict[str, object] = {str(total): str(p) for total, p in found.chances.items()}
    answers: dict[str, object] = {}
    if target is not None:
        answers["at_least"] = str(found.at_least(target))
    if opponent is not None:
        contest = found.against(odds(opponent)).settled(ties)
        answers |= {result: str(chance) for result, chance in contest._asdict().items()}
    return {"chances": chances, **answers} if answers else chances


def draw(
    title: str, found: Odds, target: int | None, opponent: Dice | None, ties: str = ""
) -> None:
    answers = []
    if target is not None:
        answers.append(f"{target} or more: [bold]{percent(found.at_least(target))}[/]")
    if opponent is not None:
        win, tie, lose = map(percent, found.against(odds(opponent)).settled(ties))
        answers.append(f"Against {opponent}: win [bold]{win}[/], tie {tie}, lose {lose}")
    if found.cut:
        answers.append(f"[dim]Explosions are cut short in 1 roll of {round(1 / found.cut):,}.[/]")
    console = Console(highlight=False)
    span = span_text(min(found.chances), max(found.chances))
    console.print(f"[bold]{title}[/]: mean {found.mean_text}, range {span}\n")
    console.print(_chart(found, target, console))
    if answers:
        console.print("", *answers, sep="\n")


def _chart(found: Odds, target: int | None, console: Console) -> Table:
    rows = [
        (low, span_text(low, high), found.at_least(low) - found.at_least(high + 1))
        for low, high in bands(found, _MOST_ROWS, target)
    ]
    tallest = max(chance for _, _, chance in rows)
    room = console.width - _WIDTH_OF_FIGURES - max(len(label) for _, label, _ in rows)
    width = max(1, min(_WIDEST_BAR, room))
    figures = (Column(name, justify="right") for name in ("total", "chance", "at least"))
    table = Table(*figures, "", box=None, header_style="dim", pad_edge=False)
    for low, label, chance in rows:
        color = "cyan" if target is None else "green" if low >= target else "blue"
        bar = Bar(1, 0, float(chance / tallest), width=width, color=color)
        table.add_row(label, percent(chance), percent(found.at_least(low)), bar)
    return table
