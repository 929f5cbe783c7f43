"""The view of guided creation: how each step stands, and one step in full."""

from contextlib import suppress
from itertools import islice
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.creation.at_random import has_chance
from pyrules.creation.progress import findings_by_step
from pyrules.dice import dice_words
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import (
    TEXTS,
    Asking,
    Assignment,
    CreationStep,
    Picking,
    Spending,
    Task,
)
from pyrules.paths import parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.tasks import asking, assigning, picking, spending
from pyrules.sheet.tasks.findings import Budget, Finding, Kind
from pyrules.sheet.tasks.steps import (
    is_by_chance,
    is_left_to_chance,
    step_choices,
    steps_of,
    tasks_of,
)
from pyrules.sheet.tasks.targets import paths_of
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import open_entries
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.game import non_empty, section_view
from pyrules.view.models.game import SectionView
from pyrules.view.models.picker import OptionView
from pyrules.view.models.why import Citation
from pyrules.view.why import citation

# The rest of a larger catalog is a search away, in the picker.
MAX_OPTIONS = 30


class FindingView(TypedDict):
    text: str
    kind: Kind


class StepProgress(TypedDict):
    id: str
    label: str
    findings: list[FindingView]


class TargetView(TypedDict):
    """An input that a task acts on, or `name` or `notes`."""

    path: str
    label: str
    note: NotRequired[str]
    group: NotRequired[str]
    shows: NotRequired[str]
    """The path of the value that stands for its row."""
    holds: NotRequired[int]
    """The `position` of the value that it was assigned."""


class PoolValue(TypedDict):
    position: int
    text: str
    free: int
    """How many of it are still to be placed."""


class TaskView(TypedDict):
    key: str
    kind: Literal["assign", "spend", "tick", "pick", "ask", "show"]
    label: str
    note: str
    section: SectionView
    targets: list[TargetView]
    left: NotRequired[str]
    """What is left to spend, pick or place."""
    standing: NotRequired[Literal["open", "full", "over"]]
    dice: NotRequired[str]
    in_order: NotRequired[bool]
    values: NotRequired[list[PoolValue]]
    options: NotRequired[list[OptionView]]
    move: NotRequired[str]


class CreationStepView(StepProgress):
    note: str
    source: NotRequired[Citation]
    watch: list[TargetView]
    tasks: list[TaskView]
    by_chance: bool
    left_to_chance: bool
    """Chance has not done its part yet, and nor has the player."""


class CreationView(TypedDict):
    steps: list[StepProgress]
    by_chance: bool
    """Chance has something to do in one of the steps."""
    step: NotRequired[CreationStepView]


def creation_view(sheet: Sheet, step_id: str | None = None) -> CreationView:
    """With a `step_id`, also that step; or the first, where the character has no such step."""
    evaluation = sheet.evaluation
    steps = steps_of(evaluation)
    findings = findings_by_step(evaluation)
    standings = [_step_progress(step, findings[step.id]) for step in steps]
    view = CreationView(steps=standings, by_chance=has_chance(sheet))
    if steps and step_id is not None:
        index = next((n for n, step in enumerate(steps) if step.id == step_id), 0)
        view["step"] = _step(evaluation, steps[index], standings[index])
    return view


def _step_progress(step: CreationStep, found: list[Finding]) -> StepProgress:
    findings = [FindingView(text=each.text, kind=each.kind) for each in found]
    return StepProgress(id=step.id, label=step.about.label, findings=findings)


def _step(evaluation: Evaluation, step: CreationStep, standing: StepProgress) -> CreationStepView:
    view = CreationStepView(
        id=step.id,
        label=standing["label"],
        findings=standing["findings"],
        note=step.about.note,
        watch=[TargetView(path=path, label=_short_label(evaluation, path)) for path in step.watch],
        tasks=[_task(evaluation, task) for task in tasks_of(evaluation, step)],
        by_chance=is_by_chance(evaluation, step),
        left_to_chance=bool(step_choices(evaluation, step))
        or any(is_left_to_chance(evaluation, task) for task in tasks_of(evaluation, step)),
    )
    view.update(non_empty(source=citation(evaluation.game, step.about)))
    return view


def _task(evaluation: Evaluation, task: Task) -> TaskView:
    section = section_view(evaluation.game, task.section)
    view = TaskView(
        key=task.key, kind="show", label=task.label, note=task.note, section=section, targets=[]
    )
    work = task.work
    if work is None:
        return view
    has_inputs = work.targets.paths or work.targets.column
    if work.own_fields if isinstance(work, Asking) else has_inputs:
        paths = (
            path
            for path in paths_of(evaluation, work.targets)
            if path not in evaluation.game.tables
        )
        view["targets"] = [_target(evaluation, path, task.group_by) for path in paths]
    with suppress(Unresolved):  # The step's findings say what a budget waits for.
        match work:
            case Assignment():
                view["kind"] = "assign"
                view.update(_assignment(evaluation, task.key, work, view["targets"]))
            case Spending():
                view["kind"] = "spend"
                view.update(_budget(spending.budget(evaluation, work)))
            case Picking():
                view["kind"] = "tick" if work.targets.column else "pick"
                view.update(
                    non_empty(options=not work.targets.column and _options(evaluation, work))
                )
                view.update(_budget(picking.budget(evaluation, work)))
            case Asking():
                view["kind"] = "ask"
                view.update(non_empty(move=asking.move_on_offer(evaluation, work)))
    return view


def _target(evaluation: Evaluation, path: str, group_by: str) -> TargetView:
    if path in TEXTS:
        return TargetView(path=path, label=path.title())
    table, row, name, key = parse_path(path)
    if not table:
        about = evaluation.game.cells[key].about
        return TargetView(path=path, label=about.label, note=about.note)
    view = TargetView(path=path, label=evaluation.checked.name_of(row))
    main = evaluation.game.tables[table].main
    view.update(non_empty(shows=main not in ("", name) and f"{row}.{main}"))
    if group_by:
        grouping = f"{row}.{group_by}"
        view["group"] = result_text(grouping, evaluation.result(grouping)[0], evaluation.checked)
    return view


def _short_label(evaluation: Evaluation, path: str) -> str:
    table, _, _, key = parse_path(path)
    return (not table and evaluation.game.cells[key].short) or label_of(path, evaluation.checked)


def _budget(budget: Budget) -> Any:
    standing = "open" if budget.left > 0 else "over" if budget.left < 0 else "full"
    return {"left": budget.text, "standing": standing}


def _assignment(
    evaluation: Evaluation, key: str, work: Assignment, targets: list[TargetView]
) -> Any:
    paths, values, placed, free = assigning.placement(evaluation, key, work)
    for target in targets:
        if target["path"] in placed:
            target["holds"] = values.index(placed[target["path"]])
    distinct = [value for at, value in enumerate(values) if values.index(value) == at]
    pool = [
        PoolValue(
            position=values.index(value),
            text=result_text(paths[0], value, evaluation.checked),
            free=free.count(value),
        )
        for value in (sorted(distinct, reverse=True) if work.roll else distinct)  # type: ignore[type-var]
        if paths
    ]
    left = " ".join(value["text"] for value in pool for _ in range(value["free"]))
    thrown = evaluation.attempt(work.roll)
    return non_empty(
        dice=thrown and dice_words(thrown),
        in_order=work.in_order,
        values=pool,
        left=(f"To place: {left}" if free else "All placed") if pool else "Not rolled yet",
        standing="full" if pool and not free else "open",
    )


def _options(evaluation: Evaluation, work: Picking) -> list[OptionView]:
    """The entries whose requirements are met, and any others that were taken all the same."""
    from pyrules.view.picker import picker_item  # Build's summary has no need of the picker.

    taken = {
        entry.key
        for row in picking.picked_rows(evaluation, work)
        if (entry := evaluation.checked.entry_of(row))
    }
    available = open_entries(evaluation, work.targets.table, work.tags)
    listed = taken | {entry.key for entry in islice(available, MAX_OPTIONS)}
    items = (
        (picker_item(evaluation, entry), entry.key in taken)
        for entry in picking.on_offer(evaluation, work)
        if entry.key in listed
    )
    return [
        OptionView(id=item["id"], name=item["name"], summary=item["summary"], taken=is_taken)
        for item, is_taken in items
    ]
