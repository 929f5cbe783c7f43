"""What a move costs before its roll."""

from collections import Counter

from pyrules.formula.nodes import Locals
from pyrules.game.definitions import Assign, Move
from pyrules.sheet import edits
from pyrules.sheet.values.evaluation import Evaluation


def as_paid(evaluation: Evaluation, move: Move, local: Locals) -> Evaluation:
    """The sheet that the move's roll reads. It is only supposed, so odds can be told beforehand."""
    sheet = evaluation
    for step in move.price:
        effect = step.effect
        assert isinstance(effect, Assign)
        amounts = Counter[str]()
        for names in evaluation.each(step.each, local):
            if evaluation.holds(step.when, names):
                path = effect.place.path(evaluation, names)
                amounts[path] += evaluation.evaluate(effect.value, names)
        paid = {
            path: edits.input_after_change(evaluation, path, by) for path, by in amounts.items()
        }
        if changed := {path: value for path, value in paid.items() if value is not None}:
            # Suppositions can nest only so deep, so build each from the sheet itself.
            evaluation = sheet.given({**evaluation.supposed, **changed})
    return evaluation
