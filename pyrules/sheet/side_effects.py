"""What an action does beyond what was asked, which the player is told in the same step."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from pyrules.errors import PyrulesError, quoted
from pyrules.formula.values import Cycle, OutOfRange, Unresolved
from pyrules.paths import parse_path
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State
from pyrules.sheet.values.wording import label_of, mention_of, reason_text, result_text

_MOST_NAMED = 4


def fallback_notes(before: Evaluation, after: Evaluation) -> Iterator[State]:
    """The grants that came or went, and what became of whatever referred to a row that is gone."""
    old, new = before.checked, after.checked
    yield from _grants(before, after)
    gone = old.all_rows - new.all_rows
    if not gone:
        return
    for path in (path for row, paths in old.pointers.items() if row in gone for path in paths):
        if parse_path(path).row not in gone:
            value, label = after.result(path)[0], mention_of(path, new)
            now = "is yet to be chosen" if isinstance(value, Unresolved) else ""
            yield State(
                f"{label} {now or f'is now {result_text(path, value, new)}'}.", "notice", path
            )
    for modifier in old.character.get("modifiers", {}).values():
        if parse_path(modifier["to"]).row in gone:
            label = f" {quoted(modifier['label'])}" if modifier["label"] else ""
            aim = mention_of(modifier["to"], old)
            yield State(f"Your modifier{label} on {aim} went too.", "notice")
    for path in old.character.get("overrides", {}):
        if parse_path(path).row in gone:
            yield State(f"Your override of {mention_of(path, old)} went too.", "notice")


def _grants(before: Evaluation, after: Evaluation) -> Iterator[State]:
    for word, evaluation, other in (("Gained", after, before), ("Lost", before, after)):
        rows = [
            row for row in evaluation.checked.grantors if evaluation.has(row) and not other.has(row)
        ]
        # Don't report a row that the player removed, or that a picked row replaces.
        rows = [row for row in rows if row not in other.checked.grantors or other.checked.has(row)]
        if rows := [row for row in rows if other.stand_in(row) == row]:
            yield State(f"{word} {', '.join(map(evaluation.checked.name_of, rows))}.")


def override_notes(before: Evaluation, after: Evaluation, paths: Iterable[str]) -> Iterator[State]:
    """The values among `paths` that would have changed, were they not overridden."""
    checked = after.checked
    for path in paths:
        if path in checked.overrides and path in before.checked.overrides:
            place = checked.cell(path), path, parse_path(path).local
            with suppress(Unresolved):
                old, new = before.workings(*place).clamped, after.workings(*place).clamped
                if old != new:
                    shown, hidden = (result_text(path, v, checked) for v in (after.read(path), new))
                    name = mention_of(path, checked)
                    words = f"{name} is overridden to {shown}, which hides this."
                    yield State(f"{words} Without the override it is now {hidden}.", "notice", path)


def refuse_unworkable(before: Evaluation, after: Evaluation, place: str) -> None:
    """Refuses a value that is valid itself, but makes some other value impossible to compute."""
    for path in after.changed_paths(before):
        value = after.result(path)[0]
        if not isinstance(value, OutOfRange | Cycle):
            continue
        if type(before.result(path)[0]) is not type(value):
            raise PyrulesError(_refusal(after, path, value), place, code="out_of_range")


def _refusal(evaluation: Evaluation, path: str, fault: Unresolved) -> str:
    checked = evaluation.checked
    if isinstance(fault, Cycle) and all(rows := [parse_path(step).row for step in fault.paths]):
        names = [checked.name_of(row) for row, _ in groupby(rows)]
        circle = [*(names[:-1][:8] or names), names[-1]]
        return f"That would go in a circle: {' → '.join(circle)}."
    cause = reason_text(fault, checked)
    return f"{mention_of(path, checked)} couldn't be worked out with that. {cause}"


def changed_values(before: Evaluation, after: Evaluation, edited: str = "") -> str:
    """What a step has moved besides the value that was `edited`, in one line."""
    moved = []
    for path in after.changed_paths(before):
        row = parse_path(path).row
        if path != edited and (not row or before.has(row)):
            old, new = before.result(path)[0], after.result(path)[0]
            if old != new and _is_news(after, path, old, new):
                moved.append((path, old, new))
    words = [
        f"{label_of(path, after.checked)} {result_text(path, old, before.checked)} → "
        f"{result_text(path, new, after.checked)}"
        for path, old, new in moved[:_MOST_NAMED]
    ]
    rest = len(moved) - len(words)
    return ", ".join(words) + (f", and {rest} more" if rest else "")


def _is_news(evaluation: Evaluation, path: str, old: object, new: object) -> bool:
    cell = evaluation.checked.cell(path)
    return (
        cell.type.kind in ("number", "dice")
        and cell.key in evaluation.game.shown
        and not (isinstance(old, Unresolved) or isinstance(new, Unresolved))
        and str(old) != str(new)
        and evaluation.attempt(cell.shown, parse_path(path).local) is not False
    )
