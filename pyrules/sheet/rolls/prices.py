"""What a move costs before its roll."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from pyrules.formula.nodes import Locals
from pyrules.formula.printing import on_kind
from pyrules.formula.values import Unresolved, number_text, signed_text
from pyrules.game.definitions import Assign, Move, MoveStep
from pyrules.sheet import edits
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State
from pyrules.sheet.values.wording import label_of


def as_paid(evaluation: Evaluation, move: Move, local: Locals) -> Evaluation:
    """The sheet that the move's roll reads. It is only supposed, so odds can be told beforehand."""
    sheet = evaluation
    for step in move.price:
        paid = {
            on_kind(step.on, path) if step.on else path: value
            for payer, path, by in _charges(evaluation, step, local)
            if (value := edits.input_after_change(payer, path, by)) is not None
        }
        if paid:
            # Suppositions can nest only so deep, so build each from the sheet itself.
            evaluation = sheet.given({**evaluation.supposed, **paid})
    return evaluation


def price_text(evaluation: Evaluation, move: Move, local: Locals) -> str:
    """As in "Stress +2, Coin −1 (Gulls)". It is empty where the move is free."""
    return ", ".join(
        f"{label_of(path, payer.checked)} {signed_text(by)}"
        + (f" ({payer.name})" if step.on else "")
        for step in move.price
        for payer, path, by in _charges(evaluation, step, local)
        if by
    )


def shortfalls(evaluation: Evaluation, move: Move, local: Locals) -> list[State]:
    """A warning for each part of the price that would take an input below its `min`."""
    found = []
    with suppress(Unresolved):
        for step in move.price:
            for payer, path, by in _charges(evaluation, step, local):
                least = edits.input_at(payer.checked, path).low
                if by < 0 and least is not None and (left := payer.read(path) - least) < -by:
                    what = f"{number_text(-by)} {label_of(path, payer.checked)}"
                    who = f"{payer.name} has" if step.on else "you have"
                    words = f"This takes {what}, and {who} {number_text(max(left, 0))}"
                    found.append(State(words, "warning"))
    return found


def _charges(
    evaluation: Evaluation, step: MoveStep, local: Locals
) -> Iterator[tuple[Evaluation, str, int]]:
    """The sheet that pays, the path of each input that changes there, and by how much."""
    effect, payer, amounts = step.effect, evaluation, Counter[str]()
    assert isinstance(effect, Assign)
    for names in evaluation.each(step.each, local):
        if evaluation.holds(step.when, names):
            payer = evaluation.held(step.on) if step.on else evaluation
            amounts[effect.place.path(payer, names)] += evaluation.evaluate(effect.value, names)
    return ((payer, path, by) for path, by in amounts.items())
