"""How a roll would differ: under the game's own questions, and with one more of anything."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pyrules.errors import PyrulesError
from pyrules.formula.nodes import Local, parts_with_context
from pyrules.formula.rolled import locals_named
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, Input
from pyrules.paths import parse_path
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.chances import Chances, Effort, chances
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import inputs_read
from pyrules.sheet.values.wording import label_of

# Beside the roll that was asked for, only small ones are worked out, so the answer stays quick.
_MOST_SUPPOSED = 24
_EFFORT = 1 / 10
_LARGEST = 600


class Alternative(NamedTuple):
    label: str
    plan: RollPlan
    chances: Chances
    note: str = ""

    @property
    def signature(self) -> tuple[object, ...]:
        return *map(str, self.plan.dice.values()), *self.chances.values()


class KnownChances:
    """The chances of one roll on several sheets. Most suppositions change nothing that it reads."""

    def __init__(self) -> None:
        self._known: dict[object, Chances] = {}

    def of(self, plan: RollPlan, effort: Effort | None = None) -> Chances:
        key = _dice_and_values_read(plan)
        if key is None or key not in self._known:
            self._known[key] = chances(plan, effort=effort)
        return self._known[key]


def _dice_and_values_read(plan: RollPlan) -> object:
    """All that its chances depend on. It is None if the dice decide which values are read."""
    outcomes, groups = plan.reading.outcomes, {AGAINST, *plan.dice}
    values: list[object] = []
    for part in parts_with_context(tuple(each.when.tree for each in outcomes if each.when)):
        if not locals_named(part) & groups:
            try:
                values.append(part.evaluate(plan.evaluation, plan.local))
            except Unresolved:
                return None
        elif not isinstance(part, Local):
            return None
    return len(outcomes), *plan.dice.items(), *values


def alternatives(
    evaluation: Evaluation, plan_on: Callable[[Evaluation], RollPlan], known: KnownChances
) -> list[Alternative]:
    """`plan_on` gives the roll on any supposed sheet."""

    def tried(label: str, supposed: Evaluation, note: str = "") -> Iterator[Alternative]:
        with suppress(PyrulesError, Unresolved):
            plan = plan_on(supposed)
            pools = [pool for dice in plan.dice.values() for pool in dice.all_pools]
            if sum(pool.count * pool.sides for pool in pools) <= _LARGEST:
                yield Alternative(label, plan, known.of(plan, Effort(_EFFORT)), note)

    fresh = Evaluation(evaluation.checked)
    current = next(tried("", fresh), None)
    if current is None:
        return []
    questions = list(_questions(evaluation, current.plan.path))[:_MOST_SUPPOSED]
    asked = [found for question in questions for found in tried(*question)]
    if all(found.signature == current.signature and not found.note for found in asked):
        asked = []  # None of it bears on this roll.
    # Inputs that come to the same thing, such as a skill's points and its misc, share a line.
    raised: dict[tuple[object, ...], Alternative] = {}
    for path in inputs_read(current.plan.evaluation)[:_MOST_SUPPOSED]:
        for found in (found for more in _one_more(evaluation, path) for found in tried(*more)):
            earlier = raised.get(found.signature)
            label = f"{earlier.label}, or {found.label}" if earlier else found.label
            raised[found.signature] = found._replace(label=label)
    return asked + [found for found in raised.values() if found.signature != current.signature]


def _questions(evaluation: Evaluation, path: str) -> Iterator[tuple[str, Evaluation, str]]:
    for question in evaluation.checked.cell(path).what_if if path else ():
        for names in evaluation.each(question.each, parse_path(path).local):
            with suppress(Unresolved):
                supposed = evaluation.given(
                    {
                        place.path(evaluation, names): evaluation.evaluate(new, names)
                        for place, new in question.given
                    }
                )
                label = evaluation.evaluate(question.label, names)
                yield label, supposed, supposed.attempt(question.note, names) or ""


def _one_more(evaluation: Evaluation, path: str) -> Iterator[tuple[str, Evaluation]]:
    field = evaluation.checked.cell(path).origin
    if isinstance(field, Input) and field.type.kind == "number":
        with suppress(Unresolved):
            typed = evaluation.typed(path, field)
            if typed is not None and path not in evaluation.checked.overrides:
                label = f"{label_of(path, evaluation.checked)} +1{field.type.unit}"
                yield label, evaluation.given({path: typed + 1})
