"""Filling things in, by hand or by a move."""

from typing import Any

from pyrules.formula.values import Number, Unresolved, Value
from pyrules.game.creation_steps import TEXTS, Asking
from pyrules.game.definitions import Input
from pyrules.game.typed import to_stored
from pyrules.paths import parse_path
from pyrules.sheet.actions import MakeMove
from pyrules.sheet.earlier_answers import answer_label, stored_answer, with_answer
from pyrules.sheet.edits import input_at
from pyrules.sheet.rolls.attempts import attempt_at, rows_for
from pyrules.sheet.tasks.chance import Allowed, RandomSource
from pyrules.sheet.tasks.editable import AnySheet
from pyrules.sheet.tasks.findings import Finding, to_fill_in
from pyrules.sheet.tasks.targets import is_entered, paths_of, typed_value, with_values
from pyrules.sheet.values.evaluation import Evaluation


def missing_paths(evaluation: Evaluation, work: Asking) -> list[str]:
    """What is still unfilled.

    Notes are optional, and a number may have been rolled as its default.
    """
    paths = [path for path in paths_of(evaluation, work.targets) if path != "notes"]
    empty = [path for path in paths if not _is_filled(evaluation, path)]
    numbers = [path for path in paths if work.move and _is_number(evaluation, path)]
    rolled = numbers if any(is_entered(evaluation, path) for path in numbers) else []
    return [path for path in empty if path not in rolled or _is_added(evaluation, path)]


def findings(evaluation: Evaluation, work: Asking) -> list[Finding]:
    names = [answer_label(evaluation, path) for path in missing_paths(evaluation, work)]
    return [to_fill_in(names)] if names else []


def at_random(sheet: AnySheet, work: Asking, chance: RandomSource, allowed: Allowed) -> AnySheet:
    """Fills in by the task's move. Without one it makes only choices, not words or numbers."""
    if work.move:
        return _fill_by_move(sheet, work, chance)
    for path in _unchosen(sheet.evaluation, work):
        options = chance.shuffle(_options(sheet.evaluation, path))
        chosen = (_set_option(sheet, path, option) for option in options)
        sheet = next((each for each in chosen if allowed(sheet, each)), sheet)
    return sheet


def is_by_chance(evaluation: Evaluation, work: Asking) -> bool:
    return bool(work.move) or any(
        _options(evaluation, path) for path in paths_of(evaluation, work.targets)
    )


def is_left_to_chance(evaluation: Evaluation, work: Asking) -> bool:
    return bool(_unanswered_paths(evaluation, work) if work.move else _unchosen(evaluation, work))


def move_on_offer(evaluation: Evaluation, work: Asking) -> str:
    """A move that has added its rows would only add them again."""
    has_rows = any(
        path in evaluation.game.tables and evaluation.rows(path) for path in work.targets.paths
    )
    return "" if (has_rows or work.once) and not missing_paths(evaluation, work) else work.move


def _set_option(sheet: AnySheet, path: str, option: Value) -> AnySheet:
    return sheet.after({"do": "set", "path": path, "value": to_stored(option)})


def _fill_by_move(sheet: AnySheet, work: Asking, chance: RandomSource) -> AnySheet:
    """Makes the move for what is unanswered. What the player entered stays."""
    evaluation = sheet.evaluation
    unanswered, answers = (
        _unanswered_paths(evaluation, work),
        _rows_by_chance(evaluation, work, chance),
    )
    if not unanswered or answers is None:
        return sheet
    action = MakeMove(do="move", path=work.move, answers=answers, seed=chance.seed())
    moved = sheet.after(action)
    character, paths = moved.character, paths_of(evaluation, work.targets)
    for path in paths:
        if path not in unanswered:
            character = with_answer(character, path, stored_answer(sheet.character, path))
    moved = moved.edited(character)
    # A roll that equals the default is an answer too.
    numbers = [path for path in unanswered if _is_number(moved.evaluation, path)]
    moved = with_values(moved, {path: typed_value(moved.evaluation, path) for path in numbers})
    # Where the move has nothing for what is left, making it again would only repeat the rest.
    is_repeat = (
        len(unanswered) < len(paths) and _unanswered_paths(moved.evaluation, work) == unanswered
    )
    return sheet if is_repeat else moved


def _rows_by_chance(
    evaluation: Evaluation, work: Asking, chance: RandomSource
) -> dict[str, Any] | None:
    """A row for each of the move's prompts that needs one; None if there is none to give."""
    attempt, answers = attempt_at(evaluation, work.move), {}
    for name, prompt in attempt.move.prompts.items():
        field = prompt.origin
        assert isinstance(field, Input)
        if field.type.table and field.default is None and not field.none:
            if not (rows := rows_for(evaluation, attempt, name)):
                return None
            answers[name] = chance.shuffle(rows)[0].id
    return answers


def _unanswered_paths(evaluation: Evaluation, work: Asking) -> list[str]:
    """The inputs that lack an answer. A choice that only shows its default is one of them."""
    paths = paths_of(evaluation, work.targets)
    notes = ["notes"] if "notes" in paths and not _is_filled(evaluation, "notes") else []
    return list(
        dict.fromkeys([*missing_paths(evaluation, work), *_unchosen(evaluation, work), *notes])
    )


def _is_added(evaluation: Evaluation, path: str) -> bool:
    """Whether the path is in a row that the player added, perhaps after the roll was made."""
    table, row, _, _ = parse_path(path)
    return bool(table) and row not in evaluation.game.tables[table].rows


def _options(evaluation: Evaluation, path: str) -> list[Value]:
    if path in TEXTS or path in evaluation.game.tables or path in evaluation.game.prefilled:
        return []
    type = input_at(evaluation.checked, path).type
    return list(evaluation.rows(type.table) if type.table else type.options)


def _unchosen(evaluation: Evaluation, work: Asking) -> list[str]:
    paths = paths_of(evaluation, work.targets)
    return [
        path for path in paths if _options(evaluation, path) and not is_entered(evaluation, path)
    ]


def _is_number(evaluation: Evaluation, path: str) -> bool:
    is_input = path not in TEXTS and path not in evaluation.game.tables
    return is_input and isinstance(evaluation.result(path)[0], Number)


def _is_filled(evaluation: Evaluation, path: str) -> bool:
    if path in TEXTS:
        return bool(str(evaluation.checked.character.get(path, "")).strip())
    if path in evaluation.game.tables:
        return bool(evaluation.rows(path))
    field, value = input_at(evaluation.checked, path), evaluation.result(path)[0]
    if isinstance(value, Unresolved) or value in ("", None):
        return False
    if field.type.kind != "number" or field.is_pointer:
        return True
    return is_entered(evaluation, path) or typed_value(evaluation, path) not in (field.default, 0)
