"""Which steps and tasks a character has, and how they stand."""

from pyrules.formula.scope import Formula
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import Asking, Assignment, CreationStep, Picking, Spending, Task
from pyrules.paths import Row
from pyrules.sheet.choices.asked import AskedChoice, waiting_choices
from pyrules.sheet.tasks import asking, assigning, picking, spending
from pyrules.sheet.tasks.findings import Finding
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import cautions
from pyrules.sheet.values.wording import reason_text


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
    found += [
        Finding(f"To choose: {asked.label}", "unfinished")
        for asked in step_choices(evaluation, step)
    ]
    found = (found or _reminders(evaluation, step)) + failed_checks(evaluation, step)
    return [finding._replace(step=step.id) for finding in found]


def step_choices(evaluation: Evaluation, step: CreationStep) -> list[AskedChoice]:
    """The waiting choices that came with what is picked in this step."""
    waiting = waiting_choices(evaluation)
    return [
        asked for asked in waiting if asked.grantor and _home(evaluation, asked.grantor) is step
    ]


def _home(evaluation: Evaluation, row: Row) -> CreationStep:
    """The first step that picks the row, or what grants it; or else the last step."""
    while row in evaluation.checked.grantors and (grantor := evaluation.grantor(row)):
        row = grantor
    steps = steps_of(evaluation)
    for step in steps:
        works = (task.work for task in tasks_of(evaluation, step))
        if any(isinstance(work, Picking) and work.targets.table == row.table for work in works):
            return step
    return steps[-1]


def failed_checks(evaluation: Evaluation, step: CreationStep) -> list[Finding]:
    checks = tuple(check for check in step.warnings if check.severity != "notice")
    return [Finding(state.text, "warning") for state in cautions(evaluation, checks, {})]


def _reminders(evaluation: Evaluation, step: CreationStep) -> list[Finding]:
    """A notice breaks no rule. It names what the player has yet to supply."""
    notices = tuple(check for check in step.warnings if check.severity == "notice")
    return [Finding(state.text, "untyped") for state in cautions(evaluation, notices, {})]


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


def is_by_chance(evaluation: Evaluation, step: CreationStep) -> bool:
    works = (task.work for task in tasks_of(evaluation, step))
    return any(
        asking.is_by_chance(evaluation, w) if isinstance(w, Asking) else w for w in works
    ) or bool(step_choices(evaluation, step))


def is_left_to_chance(evaluation: Evaluation, task: Task) -> bool:
    if isinstance(task.work, Asking):
        return asking.is_left_to_chance(evaluation, task.work)
    return any(finding.kind == "unfinished" for finding in task_findings(evaluation, task))


def _applies(evaluation: Evaluation, condition: Formula | None) -> bool:
    return condition is None or bool(evaluation.attempt(condition))
