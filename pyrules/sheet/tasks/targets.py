"""The inputs that a task acts on: finding, reading and setting them."""

from collections.abc import Mapping
from typing import Any

from pyrules.formula.values import Value
from pyrules.game.creation_steps import Targets
from pyrules.game.typed import to_stored
from pyrules.paths import parse_path
from pyrules.sheet.changes import ABSENT, put, without_last_roll
from pyrules.sheet.edits import input_at
from pyrules.sheet.tasks.editable import AnySheet
from pyrules.sheet.values.evaluation import Evaluation


def paths_of(evaluation: Evaluation, targets: Targets) -> list[str]:
    if not targets.table:
        return list(targets.paths)
    return [
        f"{row}.{targets.column}"
        for row in evaluation.rows(targets.table)
        if targets.where is None or evaluation.attempt(targets.where, {"row": row})
    ]


def typed_value(evaluation: Evaluation, path: str) -> Any:
    """An input before modifiers, so that nothing that is granted counts as bought."""
    return evaluation.typed(path, input_at(evaluation.checked, path))


def is_entered(evaluation: Evaluation, path: str) -> bool:
    """Whether the character holds a value of its own there, though it may equal the default."""
    found: Any = evaluation.checked.character.get("values", {})
    for key in parse_path(path).parts:
        found = (found or {}).get(key)
    return found is not None


def with_values(sheet: AnySheet, values: Mapping[str, Value]) -> AnySheet:
    """The sheet with these inputs set, in one edit. None takes an entry back."""
    character = without_last_roll(sheet.character)
    for path, value in values.items():
        entry = ABSENT if value is None else to_stored(value)
        character = put(character, ["values", *parse_path(path).parts], entry)
    return sheet.edited(character, values)
