"""The unfinished tasks of creation, as the choices that `sheet.choices()` lists."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pyrules.errors import PyrulesError
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import Picking, Task
from pyrules.sheet.choices.public import OpenChoice
from pyrules.sheet.tasks import picking
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.sheet.tasks.editable import AnySheet, Editable
from pyrules.sheet.tasks.finishing import with_task_finished
from pyrules.sheet.tasks.steps import is_left_to_chance, steps_of, task_findings, tasks_of
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import open_entries


def open_tasks(sheet: Editable) -> Iterator[OpenChoice]:
    """Yields the tasks that chance can advance. Text that the player must type is not listed."""
    evaluation = sheet.evaluation
    for label, task in _tasks(evaluation):
        if is_left_to_chance(evaluation, task) and _by_chance(sheet, task, 0) is not sheet:
            told = ". ".join(finding.text for finding in task_findings(evaluation, task))
            yield OpenChoice(task.key, label, told, _entries(evaluation, task))


def settle_task(
    sheet: AnySheet, key: str, options: Sequence[str], seed: int | str | None
) -> tuple[AnySheet, str] | None:
    """Returns the new sheet and a line for the history, or None if no task has this key."""
    for label, task in _tasks(sheet.evaluation):
        if task.key != key:
            continue
        if not options:
            return _by_chance(sheet, task, seed), f"By chance: {label}"
        if not (isinstance(task.work, Picking) and _entries(sheet.evaluation, task)):
            raise PyrulesError(f"{label} has no options. Set its inputs, or leave it to chance.")
        for entry in options:
            for action in picking.pick_actions(sheet.evaluation, task.work, entry, taken=True):
                sheet = sheet.after(action)
        return sheet, label
    return None


def _tasks(evaluation: Evaluation) -> Iterator[tuple[str, Task]]:
    for step in steps_of(evaluation):
        yield from ((task.label or step.about.label, task) for task in tasks_of(evaluation, step))


def _by_chance(sheet: AnySheet, task: Task, seed: int | str | None) -> AnySheet:
    """Finishes a task at random. Returns the same sheet object if that changes nothing."""
    with suppress(Unresolved):
        after = with_task_finished(sheet, task, RandomSource(seed))
        return sheet if after.character == sheet.character else after
    return sheet


def _entries(evaluation: Evaluation, task: Task) -> dict[str, str]:
    if not isinstance(task.work, Picking) or task.work.targets.column:
        return {}
    entries = open_entries(evaluation, task.work.targets.table, task.work.tags)
    return {entry.key.id: entry.name for entry in entries}
