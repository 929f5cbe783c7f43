"""What a character still lacks in order to play, though no task may ask for it."""

from collections.abc import Iterable, Iterator

from pyrules.formula.values import Needs, NeedsElsewhere, Unresolved
from pyrules.game.creation_steps import CreationStep
from pyrules.game.definitions import Input, Rows, Section
from pyrules.paths import Row, key_of, parse_path
from pyrules.sheet.tasks.findings import Finding, to_fill_in
from pyrules.sheet.tasks.targets import paths_of
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import mention_of, reason_text


def gaps(evaluation: Evaluation, steps: list[CreationStep], asked: set[str]) -> list[Finding]:
    """The values of play that can't be worked out, each under the step that can mend it.

    Tasks are asking for the inputs in `asked` already.
    """
    checked = evaluation.checked
    needed: dict[str, list[str]] = {}
    faults: dict[str, Finding] = {}
    asked = asked.copy()
    for path in _paths_needed_in_play(evaluation, steps):
        if (row := parse_path(path).row) and not evaluation.has(row):
            continue  # A layout may name a row that the player has removed.
        value = evaluation.result(path)[0]
        if isinstance(value, NeedsElsewhere):
            continue  # No step can mend it, and the value says what it needs.
        if isinstance(value, Needs) and value.path not in asked:
            asked.add(value.path)
            step = _step_with(evaluation, steps, value.path)
            needed.setdefault(step, []).append(mention_of(value.path, checked))
        elif isinstance(value, Unresolved) and not isinstance(value, Needs):
            cause = reason_text(value, checked)
            text = f"{mention_of(path, checked)} can't be worked out. {cause}"
            faults.setdefault(cause, Finding(text, "untyped", _step_with(evaluation, steps, path)))
    unfilled = [to_fill_in(names)._replace(step=step) for step, names in needed.items()]
    return [*unfilled, *faults.values()]


def _paths_needed_in_play(evaluation: Evaluation, steps: list[CreationStep]) -> Iterator[str]:
    """The stat block's values, and Play's, except those in untouched prefilled rows."""
    game, character = evaluation.game, evaluation.checked.character
    for step in steps:
        yield from step.watch
    if game.layouts["card"] != game.layouts["play"]:
        yield from _paths_shown_in(evaluation, game.layouts["card"])
    for path in _paths_shown_in(evaluation, game.layouts["play"]):
        table, row, _, key = parse_path(path)
        is_supplied = bool(table) and row in game.tables[table].rows
        is_left_alone = is_supplied and row.id not in character.get("values", {}).get(table, ())
        if not is_left_alone and not isinstance(game.cells[key].origin, Input):
            yield path


def _paths_shown_in(evaluation: Evaluation, sections: Iterable[Section]) -> Iterator[str]:
    cells = evaluation.game.cells
    for item in (item for section in sections for item in section.items):
        if isinstance(item, Rows):
            paths = [f"{row}.{name}" for row in _rows(evaluation, item) for name in item.show]
        else:
            paths = [item]
        for path in paths:
            place = parse_path(path)
            cell = cells.get(place.key)
            if cell and (cell.shown is None or evaluation.attempt(cell.shown, place.local)):
                yield path


def _rows(evaluation: Evaluation, item: Rows) -> list[Row]:
    rows = evaluation.rows(item.table)
    return [row for row in rows if not item.where or evaluation.attempt(item.where, {"row": row})]


def _step_with(evaluation: Evaluation, steps: list[CreationStep], path: str) -> str:
    """The first step that has this value on its screen; or else the last."""
    key = parse_path(path).key
    for step in steps:
        for task in step.tasks:
            is_target = task.work and path in paths_of(evaluation, task.work.targets)
            if is_target or key in _keys_in(task.section):
                return step.id
    return next((step for step in steps if path in step.watch), steps[-1]).id


def _keys_in(section: Section) -> Iterator[str]:
    for item in section.items:
        if isinstance(item, Rows):
            yield from (key_of(item.table, name) for name in (*item.show, *item.more))
        else:
            yield parse_path(item).key
