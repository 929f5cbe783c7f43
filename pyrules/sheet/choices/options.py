"""What a choice offers as the sheet stands, and what taking one option does to the character."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.formula.values import Number, Value, number_text
from pyrules.game.definitions import CatalogEntry, Input
from pyrules.game.typed import fit_number
from pyrules.paths import Row, parse_path
from pyrules.sheet import edits
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.choices.asked import AskedChoice
from pyrules.sheet.values.chosen import raise_id
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import open_entries
from pyrules.sheet.values.wording import label_of


class Option(NamedTuple):
    id: str
    label: str
    note: str = ""
    cost: Number = 1
    entry: CatalogEntry | None = None
    """The entry that it would add."""


def options_of(evaluation: Evaluation, asked: AskedChoice) -> Iterator[Option]:
    """All of the options, including those that the character can't afford."""
    choice = asked.choice
    match choice.kind:
        case "options":
            for id, option in choice.options.items():
                if option.when is None or evaluation.attempt(option.when):
                    yield Option(id, option.label, option.note)
        case "pick":
            yield from _entries(evaluation, asked)
        case "tick":
            for row in _rows(evaluation, asked, choice.targets.table):
                if evaluation.result(choice.path_of(row.id))[0] is not True:
                    cost = _cost(evaluation, asked, row)
                    yield Option(row.id, evaluation.checked.name_of(row), cost=cost)
        case "spend":
            yield from _raises(evaluation, asked)
        case "ask":
            type = edits.input_at(evaluation.checked, asked.input).type
            ids = [row.id for row in _rows(evaluation, asked, type.table)] if type.table else None
            for id in type.options if ids is None else ids:
                yield Option(id, option_label(evaluation, asked, id))


def option_label(evaluation: Evaluation, asked: AskedChoice, id: str) -> str:
    choice, checked = asked.choice, evaluation.checked
    table = choice.targets.table
    match choice.kind:
        case "options":
            return choice.options[id].label
        case "pick":
            return evaluation.game.tables[table].catalog[id].name
        case "ask":
            type = edits.input_at(checked, asked.input).type
            return checked.name_of(Row.of(type.table, id)) if type.table else type.options[id]
    return checked.name_of(Row.of(table, id)) if table else label_of(id, checked)


def with_option(evaluation: Evaluation, asked: AskedChoice, option: Option) -> Character:
    """A written option's steps wait until the choice is settled, since they may roll."""
    choice, checked = asked.choice, evaluation.checked
    character = checked.character
    if choice.kind == "ask":
        # The input holds the answer.
        rest = {id: taken for id, taken in checked.chosen.items() if id != asked.id}
        return put(edits.set_value(checked, asked.input, option.id)[0], ["chosen"], rest or ABSENT)
    if asked.grantor:
        return put(character, ["chosen", asked.id], [*checked.chosen.get(asked.id, ()), option.id])
    if option.entry:
        values: dict[str, Value] = {"entry": option.id, "name": option.label}
        if choice.kind == "spend":
            values[choice.targets.column] = 1
        return edits.with_row(checked, character, choice.targets.table, values)
    if choice.kind == "options":
        return character
    path = choice.path_of(option.id)
    value = choice.kind == "tick" or edits.input_after_change(evaluation, path, 1)
    return edits.with_input(character, path, value)


def _entries(evaluation: Evaluation, asked: AskedChoice) -> Iterator[Option]:
    for entry in open_entries(evaluation, asked.choice.targets.table, asked.choice.tags):
        cost = _entry_cost(evaluation, asked, entry)
        yield Option(entry.key.id, entry.name, cost=cost, entry=entry)


def _entry_cost(evaluation: Evaluation, asked: AskedChoice, entry: CatalogEntry) -> Number:
    """A cost that is worked out needs the entry on a sheet, before its first step up."""
    choice, checked = asked.choice, evaluation.checked
    if not choice.cost:
        return 1
    table = evaluation.game.tables[entry.key.table]
    if isinstance(field := table.columns[choice.cost].origin, Input):
        written = entry.values.get(choice.cost, field.default)
        if isinstance(written, Number):
            return written
    values: dict[str, Value] = {"entry": entry.key.id, "name": entry.name}
    supposed = evaluation.of(edits.with_row(checked, checked.character, entry.key.table, values))
    row = supposed.rows_of(entry.key)[-1]
    if choice.kind == "spend":
        supposed = supposed.given({choice.path_of(row.id): 0})
    return _cost(supposed, asked, row)


def _raises(evaluation: Evaluation, asked: AskedChoice) -> Iterator[Option]:
    choice = asked.choice
    paths, table, _, _ = choice.targets
    for id in [row.id for row in _rows(evaluation, asked, table)] if table else paths:
        path = choice.path_of(id)
        now, place = evaluation.result(path)[0], parse_path(path)
        most = evaluation.attempt(choice.most, place.local)
        if not isinstance(now, Number) or (most is not None and now + 1 > most):
            continue
        if _can_raise(evaluation, path, id):
            note = f"{number_text(now)} → {number_text(now + 1)}"
            cost = _cost(evaluation, asked, place.row) if table else 1
            yield Option(id, option_label(evaluation, asked, id), note, cost)
    # Where a table holds one row, a new one would replace it, and that is no step up.
    has_room = table and not (evaluation.game.tables[table].single and evaluation.rows(table))
    if has_room and not asked.grantor:
        for option in _entries(evaluation, asked):
            if not evaluation.checked.has(Row.of(table, option.id)):
                yield option


def _can_raise(evaluation: Evaluation, path: str, option: str) -> bool:
    """An input's `max` bounds what was typed and what grants' choices raised it by, together."""
    checked = evaluation.checked
    typed, effects, _, _ = evaluation.workings(checked.cell(path), path, parse_path(path).local)
    ids = {raise_id(choice, option) for choice in checked.chosen}
    held = typed + sum(each.amount for each in effects if each.id in ids and not each.reason)
    has_room: bool = fit_number(edits.input_at(checked, path), held + 1) > held
    return has_room and edits.input_after_change(evaluation, path, 1) is not None


def _rows(evaluation: Evaluation, asked: AskedChoice, table: str) -> list[Row]:
    where, rows = asked.choice.targets.where, evaluation.rows(table)
    return [row for row in rows if where is None or evaluation.attempt(where, {"row": row})]


def _cost(evaluation: Evaluation, asked: AskedChoice, row: Row) -> Number:
    cost = evaluation.result(f"{row}.{asked.choice.cost}")[0] if asked.choice.cost else 1
    return cost if isinstance(cost, Number) else 1
