"""Answers in creation that depend on another choice.

They are set aside when that choice changes, and restored if it changes back.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from pyrules.errors import PyrulesError
from pyrules.game.creation_steps import TEXTS, Task
from pyrules.game.definitions import Game
from pyrules.limits import MAX_EARLIER_ANSWERS
from pyrules.paths import parse_path
from pyrules.sheet import edits
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, state_key
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State
from pyrules.sheet.values.wording import label_of


def ask_again(before: Evaluation, after: Evaluation) -> Evaluation:
    """Returns `after` without the answers that depended on a choice which has changed."""
    for task in _resting_tasks(after.game):
        old, new = _choice(before, task), _choice(after, task)
        if old == new:
            continue
        # Keep answers that were given before any choice, or that this very action set.
        if old and _answers(before, task) == _answers(after, task):
            after = _put_away(after, task, old)
        after = _bring_back(after, task, new)
    return after


def reopened_notes(before: Evaluation, after: Evaluation) -> Iterator[State]:
    """Tells the player which answers a change has taken away."""
    for task in _resting_tasks(after.game):
        if _choice(before, task) != _choice(after, task):
            kept = _answers(after, task)
            if gone := [path for path in _answers(before, task) if path not in kept]:
                names = ", ".join(answer_label(after, path) for path in gone)
                yield State(f"To fill in again: {names}.", "notice")


def answer_label(evaluation: Evaluation, path: str) -> str:
    if path in evaluation.game.tables:
        return evaluation.game.tables[path].about.label
    return path.title() if path in TEXTS else label_of(path, evaluation.checked)


def stored_answer(character: Character, path: str) -> Any:
    """What a character holds for an input, a table or one of `TEXTS`; or `ABSENT`."""
    found: Any = character
    for key in _keys(path):
        found = found.get(key, ABSENT) if isinstance(found, dict) else ABSENT
    return found


def with_answer(character: Character, path: str, answer: object) -> Character:
    return put(character, _keys(path), answer)


def _keys(path: str) -> list[str]:
    return [path] if path in TEXTS else ["values", *parse_path(path).parts]


def _resting_tasks(game: Game) -> list[Task]:
    return [task for step in game.creation for task in step.tasks if task.rests_on]


def _choice(evaluation: Evaluation, task: Task) -> str:
    """The present value of the choice that the task depends on. It is empty if none is made."""
    checked = evaluation.checked
    parts: list[str] = []
    for path in task.rests_on:
        if path in checked.game.tables:
            parts += checked.rows[path]
        elif value := checked.typed.get(path, edits.input_at(checked, path).default):
            parts.append(f"{path}:{value}")
    return state_key(parts)


def _answers(evaluation: Evaluation, task: Task) -> dict[str, Any]:
    assert task.work is not None
    character = evaluation.checked.character
    found = {path: stored_answer(character, path) for path in task.work.targets.paths}
    return {path: answer for path, answer in found.items() if answer not in (ABSENT, None, "", {})}


def _put_away(evaluation: Evaluation, task: Task, choice: str) -> Evaluation:
    checked, answers = evaluation.checked, _answers(evaluation, task)
    if not answers:
        return evaluation
    character = checked.character
    for path, answer in answers.items():
        for row in checked.rows.get(path, ()):
            if row.id in answer and row not in checked.game.fixed_rows:
                character = edits.without_row(checked, character, row)
        character = with_answer(character, path, ABSENT)
    kept: Any = {}
    for path, answer in answers.items():
        kept = with_answer(kept, path, answer)
    earlier = character.get("earlier_answers", {}).get(task.key, {}) | {choice: kept}
    latest = dict(list(earlier.items())[-MAX_EARLIER_ANSWERS:])
    return evaluation.of(put(character, ["earlier_answers", task.key], latest))


def _bring_back(evaluation: Evaluation, task: Task, choice: str) -> Evaluation:
    character = evaluation.checked.character
    by_task = dict(character.get("earlier_answers", {}))
    by_choice = dict(by_task.pop(task.key, {}))
    if choice not in by_choice:
        return evaluation
    kept = cast(Character, by_choice.pop(choice))
    if by_choice:
        by_task[task.key] = by_choice
    character = put(character, ["earlier_answers"], by_task or ABSENT)
    assert task.work is not None
    for path in task.work.targets.paths:
        answer = stored_answer(kept, path)
        if answer is not ABSENT and path not in _answers(evaluation, task):
            character = with_answer(character, path, answer)
    with suppress(PyrulesError):  # The game has changed since, so they are asked for again.
        return evaluation.of(character)
    return evaluation
