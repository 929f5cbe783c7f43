"""Finishing one task by chance."""

from pyrules.game.creation_steps import Asking, Assignment, Picking, Spending, Task
from pyrules.sheet.tasks import asking, assigning, picking, spending
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.sheet.tasks.editable import AnySheet, Editable
from pyrules.sheet.tasks.steps import failed_checks, steps_of


def with_task_finished(sheet: AnySheet, task: Task, chance: RandomSource) -> AnySheet:
    match task.work:
        case Assignment() as work:
            return assigning.at_random(sheet, task.key, work, chance)
        case Spending() as work:
            return spending.at_random(sheet, work, chance, _fails_no_more_checks)
        case Picking() as work:
            return picking.at_random(sheet, work, chance, _fails_no_more_checks)
        case Asking() as work:
            return asking.at_random(sheet, work, chance, _fails_no_more_checks)
    return sheet


def _fails_no_more_checks(before: Editable, after: Editable) -> bool:
    failed = [
        sum(len(failed_checks(evaluation, step)) for step in steps_of(evaluation))
        for evaluation in (before.evaluation, after.evaluation)
    ]
    return failed[1] <= failed[0]
