"""Filling things in, by hand or by a move."""

from pyrules.creation.chance import Allowed, RandomSource
from pyrules.creation.findings import Finding
from pyrules.creation.targets import is_entered, paths_of, typed_at, with_values
from pyrules.formula.values import Number, Unresolved, Value
from pyrules.game.creation_steps import TEXTS, Asking
from pyrules.sheet.edits import input_at
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of

_MAX_NAMED = 4


def missing(evaluation: Evaluation, work: Asking) -> list[str]:
    """Notes are never owed. Nor is a number that a move may have rolled, and left as it was."""
    paths = [path for path in paths_of(evaluation, work.targets) if path != "notes"]
    empty = [path for path in paths if not _is_filled(evaluation, path)]
    numbers = [path for path in paths if work.move and _is_number(evaluation, path)]
    rolled = numbers if any(is_entered(evaluation, path) for path in numbers) else []
    return [path for path in empty if path not in rolled]


def findings(evaluation: Evaluation, work: Asking) -> list[Finding]:
    names = [_label(evaluation, path) for path in missing(evaluation, work)]
    if not names:
        return []
    more = f" and {len(names) - _MAX_NAMED} more" if names[_MAX_NAMED:] else ""
    return [Finding(f"To fill in: {', '.join(names[:_MAX_NAMED])}{more}", "untyped")]


def at_random(sheet: Sheet, work: Asking, chance: RandomSource, allowed: Allowed) -> Sheet:
    """Without a move, chance makes only choices: it has no words or numbers of its own."""
    if work.move:
        is_open = is_left_to_chance(sheet.evaluation, work)
        return sheet.move(work.move, seed=chance.seed()).sheet if is_open else sheet
    for path in _unchosen(sheet.evaluation, work):
        options = chance.shuffled(_options(sheet.evaluation, path))
        chosen = (with_values(sheet, {path: option}) for option in options)
        sheet = next((each for each in chosen if allowed(sheet, each)), sheet)
    return sheet


def is_by_chance(evaluation: Evaluation, work: Asking) -> bool:
    return bool(work.move) or any(
        _options(evaluation, path) for path in paths_of(evaluation, work.targets)
    )


def is_left_to_chance(evaluation: Evaluation, work: Asking) -> bool:
    """A move may set all of its task's inputs, so it is not made over what the player entered."""
    unchosen = _unchosen(evaluation, work)
    if not work.move:
        return bool(unchosen)
    # A choice shows its default until one is made, and that is no entry.
    paths = paths_of(evaluation, work.targets)
    return all(path in unchosen or not _is_filled(evaluation, path) for path in paths)


def move_on_offer(evaluation: Evaluation, work: Asking) -> str:
    """A move that has added its rows would only add them again."""
    has_rows = any(
        path in evaluation.game.tables and evaluation.rows(path) for path in work.targets.paths
    )
    return "" if has_rows and not missing(evaluation, work) else work.move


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
    return is_entered(evaluation, path) or typed_at(evaluation, path) not in (field.default, 0)


def _label(evaluation: Evaluation, path: str) -> str:
    if path in evaluation.game.tables:
        return evaluation.game.tables[path].about.label
    return path.title() if path in TEXTS else label_of(path, evaluation.checked)
