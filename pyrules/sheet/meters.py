"""Meters that stay full when their maximum changes, as health does while a character is built."""

from collections.abc import Iterator

from pyrules.game.definitions import Cell, Input
from pyrules.paths import parse_path
from pyrules.sheet import edits
from pyrules.sheet.character import Character
from pyrules.sheet.values.evaluation import Evaluation


def refilled(before: Evaluation | None, after: Evaluation) -> Character:
    """The character of `after`, with each such meter full that was full `before`, or is new.

    One that was within its maximum stays within it.
    """
    character = after.checked.character
    for path, cell, field in _meters(after):
        _, row, _, key = place = parse_path(path)
        most, typed = after.attempt(cell.of, place.local), after.checked.typed.get(path)
        if before is None or key not in before.game.cells or (row and not before.checked.has(row)):
            follows = typed is None
        else:
            earlier = before.attempt(before.game.cells[key].of, place.local)
            current = field.default if typed is None else typed
            full = None if earlier is None else edits.fitted(field, earlier)
            was_full = current == full or (typed is None and full is None)
            squeezed = None not in (most, current, earlier) and most < current <= earlier
            follows = most != earlier and (was_full or squeezed)
        if follows and most is not None and (typed is not None or most != field.default):
            character = edits.with_input(character, path, edits.fitted(field, most))
    return character


def _meters(evaluation: Evaluation) -> Iterator[tuple[str, Cell, Input]]:
    for cell in evaluation.game.cell_index.meters:
        assert isinstance(cell.origin, Input)
        yield from ((path, cell, cell.origin) for path in evaluation.checked.paths_of(cell))
