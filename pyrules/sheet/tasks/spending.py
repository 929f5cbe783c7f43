"""Buying numbers with points."""

from pyrules.formula.values import Number, number_text
from pyrules.game.creation_steps import Spending
from pyrules.game.typed import within
from pyrules.paths import parse_path
from pyrules.sheet.edits import input_at
from pyrules.sheet.tasks.chance import Allowed, RandomSource
from pyrules.sheet.tasks.editable import AnySheet
from pyrules.sheet.tasks.findings import Budget, Finding
from pyrules.sheet.tasks.targets import paths_of, typed_value, with_values
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of


def budget(evaluation: Evaluation, work: Spending) -> Budget:
    points = evaluation.evaluate(work.points)
    if work.spent:
        spent = evaluation.as_entered().evaluate(work.spent)
    else:
        spent = sum(
            typed_value(evaluation, path) or 0 for path in paths_of(evaluation, work.targets)
        )
    least = evaluation.evaluate(work.least) if work.least else points
    return Budget(spent, least, points, in_points=True)


def findings(evaluation: Evaluation, label: str, work: Spending) -> list[Finding]:
    found = budget(evaluation, work).findings(label)
    for path in paths_of(evaluation, work.targets):
        cap = _cap(evaluation, work, path)
        if cap is not None and (typed_value(evaluation, path) or 0) > cap:
            name = label_of(path, evaluation.checked)
            found.append(Finding(f"{name} is above the cap of {number_text(cap)}", "warning"))
    return found


def at_random(sheet: AnySheet, work: Spending, chance: RandomSource, allowed: Allowed) -> AnySheet:
    """Raises one number at a time, since the next point of each may have a price of its own."""
    rising = paths_of(sheet.evaluation, work.targets)
    while rising and budget(sheet.evaluation, work).left > 0:
        path = chance.shuffle(rising)[0]
        raised = _raise_by_one(sheet, work, path)
        if raised and budget(raised.evaluation, work).left >= 0 and allowed(sheet, raised):
            sheet = raised
        else:
            rising.remove(path)
    return sheet


def _raise_by_one(sheet: AnySheet, work: Spending, path: str) -> AnySheet | None:
    evaluation = sheet.evaluation
    value, cap = (typed_value(evaluation, path) or 0) + 1, _cap(evaluation, work, path)
    fits = within(input_at(evaluation.checked, path), value) == value and (
        cap is None or value <= cap
    )
    return with_values(sheet, {path: value}) if fits else None


def _cap(evaluation: Evaluation, work: Spending, path: str) -> Number | None:
    cap: Number | None = evaluation.attempt(work.most, parse_path(path).local)
    return cap
