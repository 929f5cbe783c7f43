"""Which steps and tasks a character has, and how they stand."""

from pyrules.creation import asking, assigning, picking, spending
from pyrules.creation.findings import Finding
from pyrules.formula.scope import Formula
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import Asking, Assignment, CreationStep, Picking, Spending, Task
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import cautions
from pyrules.sheet.values.wording import reason_text


def summary(sheet: Sheet) -> list[Finding]:
    """All that is unfinished, over budget or against a check, step by step."""
    evaluation = sheet.evaluation
    return [finding for step in steps_of(evaluation) for finding in step_findings(evaluation, step)]


def steps_of(evaluation: Evaluation) -> list[CreationStep]:
    return [step for step in evaluation.game.creation if _applies(evaluation, step.when)]


def tasks_of(evaluation: Evaluation, step: CreationStep) -> list[Task]:
    return [task for task in step.tasks if _applies(evaluation, task.when)]


def step_findings(evaluation: Evaluation, step: CreationStep) -> list[Finding]:
    found = [
        finding
        for task in tasks_of(evaluation, step)
        for finding in task_findings(evaluation, task)
    ]
    return [
        finding._replace(step=step.id) for finding in (*found, *failed_checks(evaluation, step))
    ]


def failed_checks(evaluation: Evaluation, step: CreationStep) -> list[Finding]:
    return [Finding(state.text, "warning") for state in cautions(evaluation, step.warnings, {})]


def task_findings(evaluation: Evaluation, task: Task) -> list[Finding]:
    try:
        match task.work:
            case Assignment() as work:
                return assigning.findings(evaluation, task.key, work)
            case Spending() as work:
                return spending.findings(evaluation, task.label, work)
            case Picking() as work:
                return picking.findings(evaluation, task.label, work)
            case Asking() as work:
                return asking.findings(evaluation, work)
    except Unresolved as reason:
        words = f"This can't be counted yet. {reason_text(reason, evaluation.checked)}"
        return [Finding(words, "unfinished")]
    return []


def is_left_to_chance(evaluation: Evaluation, task: Task) -> bool:
    if isinstance(task.work, Asking):
        return asking.is_left_to_chance(evaluation, task.work)
    return any(finding.kind == "unfinished" for finding in task_findings(evaluation, task))


def _applies(evaluation: Evaluation, condition: Formula | None) -> bool:
    return condition is None or bool(evaluation.attempt(condition))
