"""Taking steps while some throws are undecided, as `ways.py` describes.

A local name may then hold an undecided number, or group of dice. No formula meets one: it is
evaluated for each result of the throw in turn, or else the name is decided first.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pyrules.formula.nodes import Call, Constant, Locals
from pyrules.formula.rolled import SOURCE, THROW
from pyrules.formula.scope import Formula
from pyrules.game.definitions import Assign, Let, MoveStep, Perform
from pyrules.sheet.rolls.attempts import attempt_at
from pyrules.sheet.rolls.possible_run import PossibleRun
from pyrules.sheet.rolls.step_changes import Writing, values_written
from pyrules.sheet.rolls.steps import StepRunner
from pyrules.sheet.rolls.ways import Undecided, as_key

# Working out what a step writes takes about as long as this many steps of arithmetic.
_STEPS_TO_WRITE = 10


class UndecidedRunner(StepRunner):
    """It decides a throw only as far as the sheets come to depend on it."""

    run: PossibleRun

    def _take(self, step: MoveStep, scopes: Sequence[Locals]) -> Sequence[Locals]:
        is_own_change = isinstance(step.effect, Assign) and not (step.on or step.each)
        if not (is_own_change or isinstance(step.effect, Let | Perform)):
            scopes = [self._decide_for(step.effect, local) for local in scopes]
        return super()._take(step, scopes)

    def _evaluate(self, formula: Formula, local: Locals) -> Any:
        """Only a number is left undecided."""
        names = self.run.names_read(formula)
        if SOURCE in names:
            return self._with_dice(formula, self._decide(names, local))
        unknown = undecided_among(names, local)
        if not unknown:
            return self.evaluation.evaluate(formula, local)
        throw = unknown[max(unknown)].throw
        known = self._decide((name for name in unknown if unknown[name].throw is not throw), local)
        varying = [(name, each.value_at) for name, each in unknown.items() if each.throw is throw]
        evaluation, evaluate = self.evaluation, formula.tree.evaluate

        def at(result: object) -> Any:
            for name, value_at in varying:
                known[name] = value_at(result)
            return evaluate(evaluation, known)

        if formula.type.kind == "number":
            return self.run.way.work_out(throw, at, formula.size)
        return self.run.way.decide(Undecided(throw, at), as_key, formula.size)

    def _with_dice(self, formula: Formula, local: Locals) -> Any:
        match formula.tree:
            case Call(function, (_, node)) if function.apply is THROW.apply:
                dice = self.evaluation.evaluate(formula._replace(tree=node), local)
                self._use(dice)
                return self.run.open_total(dice)
        return self.evaluation.evaluate(formula, local)

    def _write(self, effect: Writing, rows: Sequence[Locals]) -> None:
        """Amounts that leave an input the same, as all those past its maximum do, are one way."""
        if not isinstance(effect, Assign) or len(rows) > 1:
            return super()._write(effect, rows)
        evaluation, local = self.evaluation, self._decide_for(effect.place, rows[0])
        path = effect.place.path(evaluation, local)
        if path in evaluation.checked.overrides:  # The amount is worked out without the override.
            return super()._write(effect, [self._decide_for(effect, local)])
        amount = self._evaluate(effect.value, local)
        if isinstance(amount, Undecided):
            written = cache(lambda it: as_key(values_written(evaluation, effect, path, it)))
            amount = self.run.way.decide(amount, written, _STEPS_TO_WRITE)
        value = effect.value._replace(tree=Constant(amount, ""))
        return super()._write(effect._replace(value=value), [local])

    def _perform(self, move: str, scopes: Sequence[Locals]) -> None:
        if attempt_at(self.evaluation, move).move.roll:
            scopes = [self._decide(local, local) for local in scopes]
        super()._perform(move, scopes)

    def _decide_for(self, part: object, local: Locals) -> dict[str, Any]:
        """The local names, with those decided that the formulas in `part` read."""
        return self._decide(self.run.names_read(part), local)

    def _decide(self, names: Iterable[str], local: Locals) -> dict[str, Any]:
        unknown, way = undecided_among(names, local), self.run.way
        return {**local, **{name: way.decide(each, as_key) for name, each in unknown.items()}}


def undecided_among(names: Iterable[str], local: Locals) -> dict[str, Undecided[Any]]:
    return {name: value for name in names if isinstance(value := local.get(name), Undecided)}
