"""How a value, or the chances of a roll's outcomes, change across the range of one input."""

from fractions import Fraction
from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.dice import Dice
from pyrules.dice.charting import percent
from pyrules.dice.odds import odds
from pyrules.errors import PyrulesError
from pyrules.game.definitions import OWN, Input, Roll
from pyrules.game.typed import to_stored
from pyrules.paths import parse_path
from pyrules.sheet.rolls.attempts import attempt_of, parse_opposing, plan_roll
from pyrules.sheet.rolls.chances import chances
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.models.game import Option

MAX_POINTS = 41

_USUAL_SPAN = 10
_MOST_OPTIONS = 500


class Point(TypedDict):
    text: str
    number: NotRequired[float]


class Series(TypedDict):
    label: str
    points: list[Point]
    """One for each of the input's values."""


class BalanceChart(TypedDict):
    subjects: list[Option]
    inputs: list[Option]
    subject: str
    input: str
    span: NotRequired[list[int]]
    """The lowest and highest value charted, if the input is a number."""
    ticks: list[str]
    series: list[Series]
    are_chances: bool
    against: NotRequired[str]
    """The opposing roll that the outcomes were charted against, if they read one."""
    note: str


def chart(
    sheet: Sheet, subject: str, input: str, low: int | None, high: int | None, against: str = ""
) -> BalanceChart:
    """If the sheet lacks `subject` or `input`, the first suitable one is charted instead."""
    subjects, inputs = _subjects(sheet), _inputs(sheet)
    if not subjects or not inputs:
        raise PyrulesError("A chart needs an input to vary, and a rule or a roll that reads it.")
    subject = subject if subject in subjects else subjects[0]
    input = input if input in inputs else _likely_input(sheet, subject, inputs)
    checked = sheet.evaluation.checked
    ticks, span = _ticks(sheet, input, low, high)
    reading = _reading(sheet, subject)
    if reading.opposed and not reading.against:
        against = against.strip() or _even_target(sheet, subject)
    columns, notes = [], []
    for value in ticks:
        try:
            columns.append(_points(sheet.what_if({input: value}), subject, against))
        except PyrulesError as error:
            columns.append({})
            notes.append(error.problems[0].message)
    labels = dict.fromkeys(label for column in columns for label in column)
    found = BalanceChart(
        subjects=[Option(id=path, label=label_of(path, checked)) for path in subjects],
        inputs=[Option(id=path, label=label_of(path, checked)) for path in inputs],
        subject=subject,
        input=input,
        ticks=list(ticks.values()),
        series=[
            Series(label=label, points=[each.get(label, Point(text="–")) for each in columns])
            for label in labels
        ],
        are_chances=bool(reading.outcomes),
        note=notes[0] if notes else "",
    )
    if reading.opposed:
        found["against"] = against
    return found | {"span": span} if span else found


def _even_target(sheet: Sheet, subject: str) -> str:
    """The character's average roll, used as the opposing total until the designer types one."""
    try:
        plan = plan_roll(sheet.evaluation, attempt_of(sheet.evaluation, subject))
        return str(round(odds(plan.dice[OWN]).mean))
    except PyrulesError:  # Each point of the chart then says why.
        return ""


def _subjects(sheet: Sheet) -> list[str]:
    """Rolls with outcomes first, since they are what a designer asks about most."""
    evaluation, game = sheet.evaluation, sheet.game
    values = [path for path in sheet if not isinstance(evaluation.checked.cell(path).origin, Input)]
    moves = [
        f"{row}.{place.name}" if row else place.name
        for place in map(parse_path, game.moves)
        if game.moves[place.key].reading.outcomes and not game.moves[place.key].reading.is_table
        for row in (evaluation.rows(place.table) if place.table else [""])
    ]
    paths = sorted([*moves, *values], key=lambda path: not _reading(sheet, path).outcomes)
    return paths[:_MOST_OPTIONS]


def _inputs(sheet: Sheet) -> list[str]:
    cells = ((path, sheet.evaluation.checked.cell(path)) for path in sheet)
    paths = [
        path
        for path, cell in cells
        if isinstance(cell.origin, Input) and cell.type.kind in ("number", "choice", "flag")
    ]
    return paths[:_MOST_OPTIONS]


def _likely_input(sheet: Sheet, subject: str, inputs: list[str]) -> str:
    """The input that the subject reads most directly, in the subject's own row if it has one."""
    game, place = sheet.game, parse_path(subject)
    move = game.moves.get(place.key)
    keys = list(move.roll.reads if move.roll else ()) if move else [place.key]
    for key in keys:
        paths = [path for path in inputs if parse_path(path).key == key]
        if paths:
            return next((path for path in paths if parse_path(path).row == place.row), paths[0])
        if key in game.cells:
            formulas = game.cells[key]._replace(modifiers=()).formulas()
            reads = dict.fromkeys(read for formula in formulas for read in formula.reads)
            keys += [read for read in reads if read not in keys]
    return inputs[0]


def _ticks(
    sheet: Sheet, input: str, low: int | None, high: int | None
) -> tuple[dict[object, str], list[int] | None]:
    cell = sheet.evaluation.checked.cell(input)
    field = cell.origin
    assert isinstance(field, Input)
    if cell.type.kind == "flag":
        return {False: "no", True: "yes"}, None
    if cell.type.kind == "choice":
        return dict(list(cell.type.options.items())[:MAX_POINTS]), None
    now = sheet[input]
    first = next(each for each in (low, field.low, 0) if each is not None)
    usual = max(first + _USUAL_SPAN, 2 * int(now) if isinstance(now, int | Fraction) else 0)
    last = next(each for each in (high, field.high, usual) if each is not None)
    first, last = sorted((first, last))
    step = max(1, -((first - last) // (MAX_POINTS - 1)))
    return {number: str(number) for number in range(first, last + 1, step)}, [first, last]


def _reading(sheet: Sheet, subject: str) -> Roll:
    return sheet.game.reading(parse_path(subject).key)


def _points(sheet: Sheet, subject: str, against: str) -> dict[str, Point]:
    evaluation = sheet.evaluation
    if _reading(sheet, subject).outcomes:
        plan = plan_roll(
            evaluation, attempt_of(evaluation, subject), against=parse_opposing(against)
        )
        found = chances(plan)
        return {
            outcome.label: Point(text=percent(found[outcome.id]), number=float(found[outcome.id]))
            for outcome in plan.reading.outcomes
            if outcome.id in found
        }
    label, value = label_of(subject, evaluation.checked), sheet[subject]
    if isinstance(value, Dice):
        mean = odds(value)
        return {f"{label}, on average": Point(text=mean.mean_text, number=float(mean.mean))}
    point = Point(text=result_text(subject, evaluation.result(subject)[0], evaluation.checked))
    options = list(evaluation.checked.cell(subject).type.options)
    if isinstance(value, int | Fraction):
        point["number"] = float(value)
    elif to_stored(value) in options:
        point["number"] = options.index(str(to_stored(value)))
    return {label: point}
