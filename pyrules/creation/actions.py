"""What a player does in a step that is more than one of the sheet's own actions."""

from typing import TypeVar

from pyrules.creation.at_random import finish_character, with_step_finished
from pyrules.errors import PyrulesError, require
from pyrules.game.creation_steps import Assignment, Picking
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.tasks import assigning, picking
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.sheet.values.wording import label_of, result_text

Work = TypeVar("Work", Assignment, Picking)


def roll(sheet: Sheet, task: str, chance: RandomSource, entered: str = "") -> ActionResult:
    after = assigning.roll_values(sheet, task, _work(sheet, task, Assignment), chance, entered)
    return ActionResult(after, f"Rolled {' '.join(map(str, after.character['rolled'][task]))}")


def place(sheet: Sheet, task: str, path: str, position: int) -> ActionResult:
    work = _work(sheet, task, Assignment)
    after = assigning.place_value(sheet, task, work, path, position)
    evaluation = after.evaluation
    others = (each for each in assigning.placement(evaluation, task, work).paths if each != path)
    changed = [path, *(other for other in others if after[other] != sheet[other])]
    texts = {
        each: result_text(each, evaluation.result(each)[0], evaluation.checked) for each in changed
    }
    changes = (f"{label_of(each, evaluation.checked)}: {text}" for each, text in texts.items())
    return ActionResult(after, ", ".join(changes))


def pick(sheet: Sheet, task: str, entry: str, *, taken: bool) -> ActionResult:
    """Takes an entry or gives it back."""
    work = _work(sheet, task, Picking)
    actions = picking.pick_actions(sheet.evaluation, work, entry, taken=taken)
    result = ActionResult(sheet, sheet.game.tables[work.targets.table].catalog[entry].name)
    for action in actions:
        result = result.sheet.apply(action)
    return result


def finish(sheet: Sheet, step_id: str, chance: RandomSource) -> ActionResult:
    """Leaves one step to chance or, with no id, all of them."""
    if not step_id:
        return ActionResult(finish_character(sheet, chance), "Rolled it all")
    steps = {step.id: step for step in sheet.game.creation}
    require(step_id, steps, "step called")
    step = steps[step_id]
    return ActionResult(with_step_finished(sheet, step, chance), f"By chance: {step.about.label}")


def _work(sheet: Sheet, key: str, kind: type[Work]) -> Work:
    for step in sheet.game.creation:
        for task in step.tasks:
            if task.key == key and isinstance(task.work, kind):
                return task.work
    raise PyrulesError("The game no longer has this step.")
