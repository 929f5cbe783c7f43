"""Placing given or rolled values among inputs."""

import re
from typing import NamedTuple

from pyrules import dice
from pyrules.dice import dice_words
from pyrules.errors import PyrulesError, require
from pyrules.formula.values import Value
from pyrules.game.creation_steps import Assignment
from pyrules.game.typed import within
from pyrules.sheet.changes import put
from pyrules.sheet.edits import input_at
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.sheet.tasks.editable import AnySheet
from pyrules.sheet.tasks.findings import Finding
from pyrules.sheet.tasks.targets import is_entered, paths_of, typed_value, with_values
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of, result_text


class Placement(NamedTuple):
    paths: list[str]
    values: list[Value]
    """Empty until they are rolled."""
    placed: dict[str, Value]
    free: list[Value]


def placement(evaluation: Evaluation, key: str, work: Assignment) -> Placement:
    """Which value each input holds. It is read from the inputs, so edits in Build show in it."""
    paths = paths_of(evaluation, work.targets)
    values = list(work.values or evaluation.checked.character.get("rolled", {}).get(key, ()))
    placed: dict[str, Value] = {}
    free = values.copy()
    entered = [path for path in paths if is_entered(evaluation, path)]
    _match(evaluation, entered, placed, free)
    # The last values need no placing if they are what the remaining inputs hold anyway.
    with_defaults, rest = placed.copy(), free.copy()
    _match(evaluation, [path for path in paths if path not in entered], with_defaults, rest)
    if not rest:
        placed, free = with_defaults, rest
    return Placement(paths, values, placed, free)


def findings(evaluation: Evaluation, key: str, work: Assignment) -> list[Finding]:
    paths, values, placed, free = placement(evaluation, key, work)
    if not values:  # Every number was typed in, so the player rolled them elsewhere.
        typed = all(is_entered(evaluation, path) for path in paths)
        return [] if typed else [Finding("Not rolled yet", "unfinished")]
    checked = evaluation.checked
    found = [Finding(f"{len(free)} left to place", "unfinished")] if free else []
    if (
        work.roll
        and len(values) < len(paths)
        and not free
        and _paths_without_roll(evaluation, paths, placed)
    ):
        found.append(Finding("Not all are rolled yet", "unfinished"))
    for path in paths:
        value = typed_value(evaluation, path)
        if path not in placed and value != input_at(checked, path).default:
            held = f"{label_of(path, checked)} {result_text(path, value, checked)}"
            found.append(Finding(f"{held} is not one of the values to place", "warning"))
    return found


def roll_values(
    sheet: AnySheet, key: str, work: Assignment, chance: RandomSource, entered: str = ""
) -> AnySheet:
    """The sheet with a new roll for each input. `entered` has what real dice came to, in turn."""
    evaluation = sheet.evaluation
    paths, thrown = paths_of(evaluation, work.targets), evaluation.attempt(work.roll)
    if thrown is None:
        raise PyrulesError("These dice depend on something that is not filled in yet.")
    results = re.findall(r"[^\s,;]+", entered)
    if results and len(results) != len(paths):
        wanted = f"Type {len(paths)} results, one for each {dice_words(thrown)}"
        raise PyrulesError(f"{wanted}. You typed {len(results)}.")
    rolls = [dice.entered(thrown, result) for result in results]
    rolls = rolls or [dice.roll(thrown, chance.seed()) for _ in paths]
    totals = {
        path: within(input_at(evaluation.checked, path), roll.total)
        for path, roll in zip(paths, rolls, strict=True)
    }
    sheet = with_values(sheet, totals if work.in_order else dict.fromkeys(paths))
    return sheet.edited(put(sheet.character, ["rolled", key], list(totals.values())))


def place_value(sheet: AnySheet, key: str, work: Assignment, path: str, position: int) -> AnySheet:
    """Gives `path` one of the values. If that is placed already, the two inputs trade."""
    paths, values, placed, free = placement(sheet.evaluation, key, work)
    require(path, paths, "place called")
    if not 0 <= position < len(values):
        raise PyrulesError("That value is no longer there to place.")
    value = values[position]
    if value in free or placed.get(path) == value:
        return with_values(sheet, {path: value})
    holder = [other for other, held in placed.items() if held == value][-1]
    return with_values(sheet, {holder: placed.get(path), path: value})


def at_random(sheet: AnySheet, key: str, work: Assignment, chance: RandomSource) -> AnySheet:
    if not placement(sheet.evaluation, key, work).values and findings(sheet.evaluation, key, work):
        sheet = roll_values(sheet, key, work, chance)
    paths, values, placed, free = placement(sheet.evaluation, key, work)
    if work.roll and values and (thrown := sheet.evaluation.attempt(work.roll)):
        # Rows that were added since the roll get one each.
        more = [
            within(input_at(sheet.evaluation.checked, path), dice.roll(thrown, chance.seed()).total)
            for path in _paths_without_roll(sheet.evaluation, paths, placed)[len(free) :]
        ]
        if more:
            sheet = sheet.edited(put(sheet.character, ["rolled", key], [*values, *more]))
            free += more
    empty = chance.shuffle(path for path in paths if path not in placed)
    return with_values(sheet, placed | dict(zip(empty, free, strict=False)))


def _paths_without_roll(
    evaluation: Evaluation, paths: list[str], placed: dict[str, Value]
) -> list[str]:
    return [path for path in paths if path not in placed and not is_entered(evaluation, path)]


def _match(
    evaluation: Evaluation, paths: list[str], placed: dict[str, Value], free: list[Value]
) -> None:
    for path in paths:
        if (value := typed_value(evaluation, path)) in free:
            free.remove(value)
            placed[path] = value
