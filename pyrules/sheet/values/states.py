"""How a character stands: ladders' stages, the distance to the next, and warnings."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from pyrules.formula.nodes import Locals
from pyrules.formula.values import Number, Unresolved
from pyrules.game.definitions import Caution, Ladder, Severity
from pyrules.sheet.character import Counter
from pyrules.sheet.values.evaluation import Evaluation

_RANK = {severity: rank for rank, severity in enumerate(get_args(Severity))}


class State(NamedTuple):
    """Something to tell the player. `path` is the value that explains it, if any."""

    text: str
    severity: Severity = "calm"
    path: str = ""


class Climb(NamedTuple):
    """Where a measure stands on a ladder. The first stage's threshold is a nominal 0."""

    measure: Number
    thresholds: list[Number]
    stage: int

    def next_stage(self, ladder: Ladder) -> int | None:
        """The stage that is reached next: among those that begin together, the highest."""

        def start(index: int) -> tuple[Number, bool]:
            threshold = self.thresholds[index]
            # A threshold that lies ahead is reached before it is exceeded.
            later = threshold > self.measure and ladder.stages[index].exceed
            return max(threshold, self.measure), later

        return min(range(len(self.thresholds) - 1, self.stage, -1), key=start, default=None)


def climb(evaluation: Evaluation, ladder: Ladder, local: Locals) -> Climb:
    thresholds = [
        evaluation.evaluate(s.threshold, local) if s.threshold else 0 for s in ladder.stages
    ]
    return Climb(
        evaluation.evaluate(ladder.measure, local), thresholds, evaluation.stage(ladder, local)
    )


def states(evaluation: Evaluation) -> list[State]:
    """Every stage that matters and every warning that holds, worst first."""
    found = evaluation.derived(":states", _states)
    counters = evaluation.checked.character.get("counters")
    return worst_first([*found, *_past_bounds(counters.values())]) if counters else found


def _past_bounds(counters: Iterable[Counter]) -> Iterator[State]:
    for counter in counters:
        label, value = counter["label"] or "A counter", counter["value"]
        if "max" in counter and not 0 <= value <= counter["max"]:
            bound = "below 0" if value < 0 else f"past its maximum of {counter['max']}"
            yield State(f"{label} is {bound}", "warning")


def _states(evaluation: Evaluation) -> list[State]:
    found = []
    for cell in evaluation.game.cell_index.ladders:
        if isinstance(cell.origin, Ladder) and not cell.table:
            key = cell.key
            reached = evaluation.result(key)[0]
            found += [
                State(evaluation.attempt(stage.message) or stage.label, stage.severity, key)
                for stage in cell.origin.stages
                if stage.id == reached and stage.severity != "calm"
            ]
    return worst_first([*found, *cautions(evaluation, evaluation.game.warnings, {})])


def cautions(evaluation: Evaluation, warnings: Iterable[Caution], local: Locals) -> Iterator[State]:
    for warning in warnings:
        try:
            if evaluation.holds(warning.when, local):
                about = warning.about
                path = f"{local['row']}.{about}" if about and "row" in local else about
                yield State(evaluation.evaluate(warning.message, local), warning.severity, path)
        except Unresolved:
            continue  # The value that it waits for says what is needed.


def worst_first(found: Iterable[State]) -> list[State]:
    return sorted(found, key=lambda state: -_RANK[state.severity])
