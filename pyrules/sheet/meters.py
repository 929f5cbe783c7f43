"""Meters that stay full, such as health.

A full one holds no number, and so reads as its maximum. Any other is capped at its maximum when
it is read. So nothing is written when a maximum changes, whatever changes it. All that is left to
do here is to notice when a number that is written fills its meter.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from pyrules.formula.nodes import Locals
from pyrules.formula.values import Number, Unresolved, number_text
from pyrules.game.definitions import Cell, Input
from pyrules.game.typed import fit_number
from pyrules.paths import parse_path
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import result_text


def fill_meters(
    after: Evaluation, before: Evaluation | None = None, written: Collection[str] = ()
) -> Evaluation:
    """`after`, with each meter stored as full that has been given its maximum, or more.

    That is since `before`, or ever. The paths in `written` count even if their number is the same.
    """
    checked = after.checked
    character, earlier = checked.character, before.checked.typed if before else {}
    for path, field in meters(checked):
        if path not in checked.typed:
            continue
        is_new = path in written or path not in earlier or earlier[path] != checked.typed[path]
        if is_new and _is_full(after, path, field):
            # Only a null hides the number that an entry or a prefilled row supplies.
            nothing = None if path in checked.supplied else ABSENT
            character = put(character, ["values", *parse_path(path).parts], nothing)
    return after.of(character)


def meters(checked: CheckedCharacter) -> Iterator[tuple[str, Input]]:
    for cell in checked.game.cell_index.meters:
        assert isinstance(cell.origin, Input)
        yield from ((path, cell.origin) for path in checked.paths_of(cell))


def shown_maximum(evaluation: Evaluation, cell: Cell, local: Locals) -> Number | None:
    """What any value is shown to be out of. A maximum that caps nothing yet is not shown."""
    most: Number | None = evaluation.attempt(cell.of, local)
    if most == 0 and isinstance(cell.origin, Input) and cell.origin.stays_full:
        return evaluation.maximum(cell.origin, local)
    return most


def text_with_maximum(evaluation: Evaluation, path: str) -> str:
    """A value in words, and a meter as in "3/8"."""
    cell = evaluation.checked.cell(path)
    text = result_text(path, evaluation.result(path)[0], evaluation.checked)
    if not cell.of or (full := shown_maximum(evaluation, cell, parse_path(path).local)) is None:
        return text
    unit = cell.type.unit if text.endswith(cell.type.unit) else ""
    return f"{text.removesuffix(unit)}/{number_text(full)}{unit}"


def _is_full(evaluation: Evaluation, path: str, field: Input) -> bool:
    if evaluation.checked.typed[path] is None:
        return True
    with suppress(Unresolved):
        assert field.default_formula is not None
        most = evaluation.evaluate(field.default_formula, parse_path(path).local)
        return bool(evaluation.typed(path, field) == fit_number(field, most))
    return False
