"""What is wrong with a draft, line by line, and whether its examples pass."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from typing_extensions import TypedDict

from pyrules.creation.at_random import dead_ends
from pyrules.errors import Problem, PyrulesError
from pyrules.game import registry
from pyrules.game.definitions import Game, in_words
from pyrules.game.reading.lines import locate_problems
from pyrules.game.typed import to_stored
from pyrules.make.captions import place_of
from pyrules.make.source import Source, key_at
from pyrules.review.report import review
from pyrules.sheet.examples import example
from pyrules.sheet.values.wording import label_of, result_text


class Mark(TypedDict):
    message: str
    severity: Literal["error", "warning"]
    key: list[str]
    place: str
    """The key in the forms' words."""
    file: str
    line: int


class FigureView(TypedDict):
    label: str
    expected: str
    computed: str
    holds: bool


class ExampleView(TypedDict):
    id: str
    label: str
    holds: bool
    disagrees: str
    """How the book contradicts itself here, where the game says that it does."""
    figures: list[FigureView]


class Findings(TypedDict):
    marks: list[Mark]
    examples: list[ExampleView]


def marks_of(
    source: Source, problems: Iterable[Problem], severity: Literal["error", "warning"] = "error"
) -> list[Mark]:
    data: object = {}
    with suppress(PyrulesError):
        data = source.data
    return [
        Mark(
            message=each.message,
            severity=severity,
            key=list(key_at(data, each.path)),
            place=place_of(data, key_at(data, each.path)),
            file=each.file or source.main_file,
            line=each.line or 1,
        )
        for each in problems
    ]


def findings(source: Source) -> Findings:
    """What `pyrules check` would say of a draft that loads."""
    game = source.game
    problems, _, remarks = review(game)
    problems += registry.id_clashes(game)
    marks = marks_of(source, locate_problems(problems, source.files))
    marks += marks_of(
        source, locate_problems([*remarks, *dead_ends(game)], source.files), "warning"
    )
    return Findings(
        marks=marks, examples=[_example(game, id) for id in game.spec.get("examples", {})]
    )


def _example(game: Game, id: str) -> ExampleView:
    try:
        worked = example(game, id)
    except PyrulesError:  # The marks already say what is wrong with it.
        return ExampleView(id=id, label=in_words(id), holds=False, disagrees="", figures=[])
    evaluation = worked.sheet.evaluation
    figures = [
        FigureView(
            label=label_of(figure.path, evaluation.checked),
            expected=str(to_stored(figure.book)),
            computed=result_text(
                figure.path, evaluation.result(figure.path)[0], evaluation.checked
            ),
            holds=figure.holds,
        )
        for figure in worked.figures
    ]
    return ExampleView(
        id=id, label=worked.label, holds=worked.holds, disagrees=worked.disagrees, figures=figures
    )
