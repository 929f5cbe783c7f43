"""What is left to do on a character that is being made."""

from pyrules.creation.gaps import gaps
from pyrules.game.creation_steps import Asking
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.tasks import asking
from pyrules.sheet.tasks.findings import Finding
from pyrules.sheet.tasks.steps import step_findings, steps_of, tasks_of
from pyrules.sheet.values.evaluation import Evaluation


def summary(sheet: Sheet) -> list[Finding]:
    """All that is unfinished, over budget or against a check, step by step."""
    return [each for found in findings_by_step(sheet.evaluation).values() for each in found]


def findings_by_step(evaluation: Evaluation) -> dict[str, list[Finding]]:
    """Each step's findings, by its id. If all are empty, the character is ready to play."""
    steps = steps_of(evaluation)
    found = {step.id: step_findings(evaluation, step) for step in steps}
    works = (task.work for step in steps for task in tasks_of(evaluation, step))
    asked = {
        path
        for work in works
        if isinstance(work, Asking)
        for path in asking.missing_paths(evaluation, work)
    }
    for gap in gaps(evaluation, steps, asked) if steps else ():
        found[gap.step].append(gap)
    return found
