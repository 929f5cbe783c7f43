"""Finding a ladder whose thresholds are out of order."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, cast

from pyrules.errors import Problem, quoted
from pyrules.formula.nodes import Constant, Locals
from pyrules.formula.values import Number, Unresolved, number_text
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.definitions import Cell, Ladder, Stage
from pyrules.sheet.sheet import Sheet

# A threshold, and whether it must be exceeded. These sort in the order that they are reached.
Start = tuple[Number, bool]


class Skip(NamedTuple):
    problem: Problem
    proven: bool


def skipped_stage(
    cell: Cell, ladder: Ladder, samples: list[Sheet], others: list[Sheet]
) -> Skip | None:
    """The first stage that hides an earlier one for every character of the game's.

    Formulas may well meet or cross for some characters, above all where inputs are left at 0, as
    on a blank sheet and in examples. So only plain numbers and samples prove a fault.
    """
    fixed = {
        stage.id: (cast(Number, stage.threshold.tree.value), stage.exceed)
        for stage in ladder.stages
        if stage.threshold and isinstance(stage.threshold.tree, Constant)
    }
    proving = [fixed, *(starts for sheet in samples for starts in _starts(sheet, cell, ladder))]
    hinting = [starts for sheet in others for starts in _starts(sheet, cell, ladder)]
    remarks = []
    for earlier, later in combinations(ladder.stages[1:], 2):
        proofs, hints = _pairs(proving, earlier, later), _pairs(hinting, earlier, later)
        if any(first < second for first, second in proofs + hints):
            continue
        path = f"{path_in_file(cell)}.stages.{ladder.stages.index(later)}"
        if proofs:
            return Skip(Problem(_skip_message(earlier, later, *proofs[0]), path), proven=True)
        remarks += [
            Problem(_skip_message(earlier, later, *pair), path)
            for pair in hints
            if pair[0] != pair[1]
        ]
    return Skip(remarks[0], proven=False) if remarks else None


def _starts(sheet: Sheet, cell: Cell, ladder: Ladder) -> Iterator[Mapping[str, Start]]:
    """Where the stages begin for one character, or for each of its rows."""
    evaluation = sheet.evaluation
    places: list[Locals] = (
        [{"row": row} for row in evaluation.rows(cell.table)] if cell.table else [{}]
    )
    for local in places:
        with suppress(Unresolved):
            if evaluation.holds(ladder.when, local):
                yield {
                    stage.id: (evaluation.evaluate(stage.threshold, local), stage.exceed)
                    for stage in ladder.stages
                    if stage.threshold
                }


def _pairs(
    trials: list[Mapping[str, Start]], earlier: Stage, later: Stage
) -> list[tuple[Start, Start]]:
    return [(at[earlier.id], at[later.id]) for at in trials if earlier.id in at and later.id in at]


def _skip_message(earlier: Stage, later: Stage, first: Start, second: Start) -> str:
    def begins(start: Start) -> str:
        return f"{'above' if start[1] else 'at'} {number_text(start[0])}"

    return (
        f"{quoted(later.id)} begins {begins(second)} and {quoted(earlier.id)} {begins(first)}, "
        f"so {quoted(earlier.id)} is skipped. Each stage must begin higher than the one before."
    )
