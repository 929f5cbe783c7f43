"""Finishing a character, or one of its steps, by chance."""

from collections.abc import Callable
from contextlib import suppress
from os import PathLike

from pyrules.creation.progress import summary
from pyrules.errors import Problem, PyrulesError, under
from pyrules.formula.values import Unresolved
from pyrules.game.creation_steps import CreationStep
from pyrules.game.definitions import Game
from pyrules.limits import MAX_GRANT_DEPTH
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.sheet.tasks.findings import Finding
from pyrules.sheet.tasks.finishing import with_task_finished
from pyrules.sheet.tasks.steps import (
    is_by_chance,
    step_choices,
    step_findings,
    steps_of,
    tasks_of,
)
from pyrules.sheet.values.work import one_job

# Random choices can lead to a dead end, in their own step or a later one, so they are retried.
MAX_TRIES = 12


def random_character(game: Game | str | PathLike[str], seed: int | str | None = None) -> Sheet:
    """A character that passes every check of its game's steps. The same seed repeats it.

    Words and numbers that the game has no move for stay empty, and `summary` lists them.
    """
    with one_job():
        sheet = finish_character(Sheet.new(game), RandomSource(seed))
        if faults := _faults(summary(sheet)):
            cause = f"creation.{faults[0].step}"
            raise PyrulesError(f"Chance found no legal character. {faults[0].text}", cause)
    return sheet


def has_chance(sheet: Sheet) -> bool:
    """Whether any of the character's steps has something that chance could do."""
    return any(is_by_chance(sheet.evaluation, step) for step in steps_of(sheet.evaluation))


def dead_ends(game: Game) -> tuple[Problem, ...]:
    """For checking a game: the step, if any, that chance can't finish within the rules."""
    try:
        random_character(game, seed=0)
    except PyrulesError as error:
        return error.problems
    return ()


def finish_character(sheet: Sheet, chance: RandomSource) -> Sheet:
    """The sheet with every step finished as well as can be. The player's own choices stand."""

    def attempt() -> Sheet:
        made = sheet
        for step in sheet.game.creation:
            if step in steps_of(made.evaluation):
                made = with_step_finished(made, step, chance)
        return made

    return _best(attempt, summary)


def with_step_finished(sheet: Sheet, step: CreationStep, chance: RandomSource) -> Sheet:
    def attempt() -> Sheet:
        made = sheet
        for task in step.tasks:
            if task in tasks_of(made.evaluation, step):
                # Skip a task that needs a missing value. Its findings say which.
                with suppress(Unresolved), under(f"creation.{step.id}"):
                    made = with_task_finished(made, task, chance)
        # An answer may bring a choice of its own, as far as grants can nest.
        for _ in range(MAX_GRANT_DEPTH):
            if not (waiting := step_choices(made.evaluation, step)):
                break
            for asked in waiting:
                made = made.apply({"do": "choose", "id": asked.id, "seed": chance.seed()}).sheet
        return made

    return _best(attempt, lambda made: step_findings(made.evaluation, step))


def _best(attempt: Callable[[], Sheet], findings: Callable[[Sheet], list[Finding]]) -> Sheet:
    tried: list[tuple[int, Sheet]] = []
    while len(tried) < MAX_TRIES:
        made = attempt()
        if any(made is earlier for _, earlier in tried):
            break  # There was nothing left to chance.
        tried.append((len(_faults(findings(made))), made))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda entry: entry[0])[1]


def _faults(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.kind != "untyped"]
