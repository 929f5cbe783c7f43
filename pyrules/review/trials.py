"""Finding the rules, rolls and moves that can never work, by trying them on varied characters."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from pyrules.errors import Problem, PyrulesError
from pyrules.formula import nodes
from pyrules.formula.rolled import groups_read
from pyrules.formula.values import DICE, Fault, Unresolved
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.definitions import Cell, FollowUp, Game, Input, Move
from pyrules.game.typed import within
from pyrules.game.whole_numbers import formulas_in
from pyrules.paths import file_key, parse_path
from pyrules.schema import FORMAT
from pyrules.sheet.rolls.attempts import attempt_at, attempt_of, plan_roll, rows_for
from pyrules.sheet.rolls.outcomes import outcome_local
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import reason_text

_ROW = "on trial"
_LEVELS = (2, 1, 6, 12, 60)

Trial = Callable[[Sheet], bool]
"""Whether something works on a sheet; false where that sheet can't tell. Or it raises a `Fault`."""


def never_working(game: Game, characters: Iterable[Sheet]) -> list[Problem]:
    """What fails on every character that gets as far as trying it, made up or given."""
    trials = dict(enumerate(_trials(game)))
    failed: dict[int, Problem] = {}
    for sheet in chain(_trial_characters(game), characters):
        for number, (path, trial) in list(trials.items()):
            try:
                if trial(sheet):
                    del trials[number]
                    failed.pop(number, None)
            except Fault as fault:
                cause = reason_text(fault, sheet.evaluation.checked)
                failed.setdefault(number, Problem(f"This can never work. {cause}", path))
            except (Unresolved, PyrulesError):
                continue
        if not trials:
            break
    return list({problem.path: problem for problem in failed.values()}.values())


def _trials(game: Game) -> Iterator[tuple[str, Trial]]:
    parts: dict[str, object] = {}
    for key, cell in game.cells.items():
        path = path_in_file(cell)
        parts[path] = cell._replace(modifiers=()), game.rolls.get(key)
        parts |= {f"modifiers.{modifier.id}": modifier for modifier in cell.modifiers}
        # A look-up table may well have no entry for any number that is made up.
        if not any(isinstance(node, nodes.Lookup) for node in _nodes(cell.formulas())):
            yield path, partial(_try_value, cell)
        if key in game.rolls:
            yield path, partial(_try_move, key, None)
            yield from _face_trials(path, key, game)
    for name, table in game.tables.items():
        parts[f"tables.{name}.warnings"] = table.warnings
        parts |= {f"tables.{name}.catalog.{id}": entry for id, entry in table.catalog.items()}
    for key, move in game.moves.items():
        if ":" not in key:
            path = file_key("moves", key)
            parts[path] = move
            yield path, partial(_try_move, key, move)
            yield from () if move.borrows else _face_trials(path, key, game)
    for path, part in (parts | {"warnings": game.warnings, "grids": game.grids}).items():
        for node in filter(_fails_by_its_form, _nodes(formulas_in(part))):
            yield path, partial(_try_part, node)


def _face_trials(path: str, key: str, game: Game) -> Iterator[tuple[str, Trial]]:
    for id, follow_up in game.reading(key).follow_ups.items():
        if follow_up.to and follow_up.reroll and not groups_read(follow_up.to):
            yield f"{path}.follow_ups.{id}.to", partial(_try_face, key, follow_up)


def _try_face(key: str, follow_up: FollowUp, sheet: Sheet) -> bool:
    """Whether any die that the follow-up may turn has the face that it is turned to."""
    evaluation = sheet.evaluation
    if not (path := _path(evaluation, key)):
        return False
    answers = _made_up_answers(evaluation, path, evaluation.game.moves.get(key))
    plan = plan_roll(evaluation, attempt_of(evaluation, path, answers=answers))
    face = evaluation.attempt(follow_up.to, {**plan.local, **outcome_local(None)})
    pools = [pool for group in follow_up.reroll for pool in plan.dice[group].pools]
    if pools and face is not None and not any(face in pool.values for pool in pools):
        raise Fault(f"A {pools[0].die} has no face {face}.")
    return bool(pools) and face is not None


def _try_value(cell: Cell, sheet: Sheet) -> bool:
    evaluation = sheet.evaluation
    if not (path := _path(evaluation, cell.key)):
        return False
    value = evaluation.result(path)[0]
    if isinstance(value, Fault) and not _has_spread(evaluation, value, cell):
        raise value
    return not isinstance(value, Unresolved)


def _has_spread(evaluation: Evaluation, fault: Fault, cell: Cell) -> bool:
    """Whether the fault came from a value that `cell` reads. It is then reported there."""
    keys = {key for formula in cell.formulas() for key in formula.reads} - {cell.key}
    paths = (_path(evaluation, key) for key in keys & evaluation.game.cells.keys())
    return any(evaluation.results.get(path, (None,))[0] is fault for path in paths)


def _made_up_answers(evaluation: Evaluation, path: str, move: Move | None) -> dict[str, object]:
    answers = {}
    for index, (name, prompt) in enumerate(move.prompts.items() if move else ()):
        rows = rows_for(evaluation, attempt_at(evaluation, path), name) if prompt.type.table else ()
        answers[name] = rows[-1].id if rows else _made_up_entry(prompt, 2, index)
    return answers


def _try_move(key: str, move: Move | None, sheet: Sheet) -> bool:
    evaluation = sheet.evaluation
    if not (path := _path(evaluation, key)):
        return False
    answers = _made_up_answers(evaluation, path, move)
    try:
        played = sheet.apply(
            {"do": "move", "path": path, "answers": answers, "seed": "trial"}
        ).played
    except PyrulesError as error:
        played, reasons = None, [error.__context__]
    reasons = list(played.skipped) if played else reasons
    known = [result[0] for result in evaluation.results.values()]
    for reason in reasons:
        if isinstance(reason, Fault) and not any(reason is value for value in known):
            raise reason
    return not reasons


def _try_part(node: nodes.Call | nodes.Binary, sheet: Sheet) -> bool:
    evaluation = sheet.evaluation
    columns = (part for part in nodes.parts(node) if isinstance(part, nodes.Column))
    local = {
        column.row.name: parse_path(_path(evaluation, column.key)).row
        for column in columns
        if isinstance(column.row, nodes.Local)
    }
    if not all(local.get(part.name) for part in nodes.parts(node) if isinstance(part, nodes.Local)):
        return False
    try:
        for operand in _operands(node):
            operand.evaluate(evaluation, local)
    except Unresolved:
        return False
    node.evaluate(evaluation, local)
    return True


def _fails_by_its_form(node: object) -> bool:
    """Whether a node that always fails is a mistake even if a condition guards it."""
    if isinstance(node, nodes.Call) and DICE in node.function.parameters:
        return True
    reads = (nodes.Place, nodes.Local, nodes.Ruling, nodes.Over, nodes.Has, nodes.EntryColumn)
    is_work = isinstance(node, nodes.Call | nodes.Binary)
    return is_work and not any(isinstance(part, reads) for part in nodes.parts(node))


def _operands(node: nodes.Call | nodes.Binary) -> tuple[nodes.Node, ...]:
    return node.arguments if isinstance(node, nodes.Call) else (node.left, node.right)


def _nodes(formulas: Iterable[Any]) -> Iterator[Any]:
    return (part for formula in formulas for part in nodes.parts(formula.tree))


def _path(evaluation: Evaluation, key: str) -> str:
    """Where a definition is tried: in a table, on its last row."""
    table, _, name, _ = parse_path(key)
    rows = evaluation.rows(table) if table else ()
    return f"{rows[-1]}.{name}" if rows else "" if table else key


def _trial_characters(game: Game) -> Iterator[Sheet]:
    """Characters with every input filled in, and a row of their own in each table."""
    for level in _LEVELS:
        values = _made_up_entries({k: c for k, c in game.cells.items() if not c.table}, level)
        for name, table in game.tables.items():
            values[name] = {_ROW: _made_up_entries(table.columns, level)}
        with suppress(PyrulesError):
            yield Sheet({"format": FORMAT, "game": game.id, "values": values}, game)


def _made_up_entries(cells: Mapping[str, Cell], level: int) -> dict[str, Any]:
    inputs = (cell for cell in cells.values() if isinstance(cell.origin, Input))
    return {cell.name: _made_up_entry(cell, level, index) for index, cell in enumerate(inputs)}


def _made_up_entry(cell: Cell, level: int, index: int) -> object:
    field, turn = cell.origin, _LEVELS.index(level)
    assert isinstance(field, Input)
    match field.type.kind:
        case "number":
            return within(field, level + 2 * (index % 3))
        case "flag":
            return bool((turn + (index if turn > 1 else 0)) % 2)
        case "choice":
            return list(field.type.options)[turn % len(field.type.options)]
        case "row":
            # A row that pointed into its own table would point to itself.
            return None if field.type.table == cell.table else _ROW
    return "2d6" if field.type.kind == "dice" else "Trial"
