"""Picking entries of a catalog, or ticking rows, up to a count or a budget."""

from collections.abc import Iterator

from pyrules.errors import require
from pyrules.game.creation_steps import Picking
from pyrules.game.definitions import CatalogEntry
from pyrules.paths import Row, parse_path
from pyrules.sheet.actions import Action
from pyrules.sheet.tasks.chance import Allowed, RandomSource
from pyrules.sheet.tasks.editable import AnySheet, Editable
from pyrules.sheet.tasks.findings import Budget, Finding
from pyrules.sheet.tasks.targets import paths_of, typed_value, with_values
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import unmet_requirements


def picked_rows(evaluation: Evaluation, work: Picking) -> list[Row]:
    """The rows that the player chose. What a pick grants is free."""
    if work.targets.column:
        ticked = (
            path for path in paths_of(evaluation, work.targets) if typed_value(evaluation, path)
        )
        return [parse_path(path).row for path in ticked]
    rows = (
        row for row in evaluation.rows(work.targets.table) if row not in evaluation.checked.grantors
    )
    return [row for row in rows if work.tags.issubset(evaluation.tags(row))]


def on_offer(evaluation: Evaluation, work: Picking) -> Iterator[CatalogEntry]:
    catalog = evaluation.game.tables[work.targets.table].catalog
    return (entry for entry in catalog.values() if work.tags.issubset(entry.tags))


def pick_actions(evaluation: Evaluation, work: Picking, entry: str, *, taken: bool) -> list[Action]:
    """What takes an entry or gives it back. Where only one is allowed, it replaces the last."""
    table = work.targets.table
    catalog = evaluation.game.tables[table].catalog
    require(entry, catalog, "entry called")
    rows = picked_rows(evaluation, work)
    same = [row for row in rows if evaluation.checked.entry_of(row) is catalog[entry]]

    def removals(rows: list[Row]) -> list[Action]:
        return [{"do": "remove_row", "table": table, "row": row.id} for row in rows]

    if not taken:
        return removals(same)
    if same:
        return []
    replaced = rows if _takes_one(evaluation, work) else []
    return [*removals(replaced), {"do": "add_row", "table": table, "entry": entry}]


def _takes_one(evaluation: Evaluation, work: Picking) -> bool:
    return not work.cost and (work.budget is None or evaluation.attempt(work.budget) == 1)


def budget(evaluation: Evaluation, work: Picking) -> Budget:
    rows = picked_rows(evaluation, work)
    spent = sum(evaluation.read(f"{row}.{work.cost}") for row in rows) if work.cost else len(rows)
    most = evaluation.evaluate(work.budget) if work.budget else 1
    least = evaluation.evaluate(work.least) if work.least else most
    return Budget(spent, least, most, in_points=bool(work.cost))


def findings(evaluation: Evaluation, label: str, work: Picking) -> list[Finding]:
    found = budget(evaluation, work).findings(label)
    if not (work.targets.column or any(on_offer(evaluation, work))):
        # With no catalog to pick from, only the player can type the rows in.
        found = [
            each._replace(kind="untyped") if each.kind == "unfinished" else each for each in found
        ]
    for row in () if work.targets.column else picked_rows(evaluation, work):
        entry, name = evaluation.checked.entry_of(row), evaluation.checked.name_of(row)
        reasons = unmet_requirements(evaluation, entry) if entry else []
        found += [Finding(f"{name}: {reason}", "warning") for reason in reasons]
    return found


def at_random(sheet: AnySheet, work: Picking, chance: RandomSource, allowed: Allowed) -> AnySheet:
    warnings = _warnings(sheet, work)
    for option in chance.shuffle(_untaken(sheet.evaluation, work)):
        if budget(sheet.evaluation, work).left <= 0:
            break
        taken = _with(sheet, work, option)
        if taken and (now := _warnings(taken, work)) <= warnings and allowed(sheet, taken):
            sheet, warnings = taken, now
    return sheet


def _untaken(evaluation: Evaluation, work: Picking) -> Iterator[str]:
    """The paths of flags, or the ids of entries."""
    if work.targets.column:
        return (
            path
            for path in paths_of(evaluation, work.targets)
            if evaluation.result(path)[0] is not True
        )
    return (
        entry.key.id for entry in on_offer(evaluation, work) if not evaluation.rows_of(entry.key)
    )


def _with(sheet: AnySheet, work: Picking, option: str) -> AnySheet | None:
    if work.targets.column:
        return with_values(sheet, {option: True})
    evaluation, table = sheet.evaluation, work.targets.table
    entry = evaluation.game.tables[table].catalog[option]
    if unmet_requirements(evaluation, entry):
        return None
    return sheet.after({"do": "add_row", "table": table, "entry": option})


def _warnings(sheet: Editable, work: Picking) -> int:
    return sum(finding.kind == "warning" for finding in findings(sheet.evaluation, "", work))
