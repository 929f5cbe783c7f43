"""The unfinished tasks of creation, as the choices that `Sheet.choices` lists."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pyrules.creation import actions, picking
from pyrules.creation.at_random import with_task_finished
from pyrules.creation.chance import RandomSource
from pyrules.creation.steps import is_left_to_chance, steps_of, task_findings, tasks_of
from pyrules.errors import PyrulesError
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import Picking, Task
from pyrules.sheet.choices.public import OpenChoice
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import unmet_requirements


def open_tasks(sheet: Sheet) -> Iterator[OpenChoice]:
    """Yields the tasks that chance can advance. Text that the player must type is not listed."""
    evaluation = sheet.evaluation
    for label, task in _tasks(evaluation):
        if is_left_to_chance(evaluation, task) and _by_chance(sheet, task, 0) is not sheet:
            told = ". ".join(finding.text for finding in task_findings(evaluation, task))
            yield OpenChoice(task.key, label, told, _entries(evaluation, task))


def settle_task(
    sheet: Sheet, key: str, options: Sequence[str], seed: int | str | None
) -> ActionResult | None:
    """Settles the task with this key, or returns None if there is none."""
    for label, task in _tasks(sheet.evaluation):
        if task.key != key:
            continue
        if not options:
            return ActionResult(_by_chance(sheet, task, seed), f"By chance: {label}")
        if not _entries(sheet.evaluation, task):
            raise PyrulesError(f"{label} has no options. Set its inputs, or leave it to chance.")
        for entry in options:
            sheet = actions.pick(sheet, key, entry, taken=True).sheet
        return ActionResult(sheet, label)
    return None


def _tasks(evaluation: Evaluation) -> Iterator[tuple[str, Task]]:
    for step in steps_of(evaluation):
        yield from ((task.label or step.about.label, task) for task in tasks_of(evaluation, step))


def _by_chance(sheet: Sheet, task: Task, seed: int | str | None) -> Sheet:
    """Finishes a task at random. Returns the same sheet object if that changes nothing."""
    with suppress(Unresolved):
        after = with_task_finished(sheet, task, RandomSource(seed))
        return sheet if after.character == sheet.character else after
    return sheet


def _entries(evaluation: Evaluation, task: Task) -> dict[str, str]:
    if not isinstance(task.work, Picking) or task.work.targets.column:
        return {}
    return {
        entry.key.id: entry.name
        for entry in picking.on_offer(evaluation, task.work)
        if not evaluation.rows_of(entry.key) and not unmet_requirements(evaluation, entry)
    }
