"""The view of a sheet: every value, row, button and state, as they stand."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pyrules.formula.nodes import Locals
from pyrules.formula.values import Row, Unresolved, Value
from pyrules.game.definitions import Axis, Game, Grid, Input, Move, Rows, outside_tables
from pyrules.paths import parse_path
from pyrules.sheet.bonus import waiting_bonus
from pyrules.sheet.choices.asked import waiting_choices
from pyrules.sheet.choices.levels import Level, levels_of
from pyrules.sheet.rolls.attempts import rolled_path
from pyrules.sheet.rolls.play import on_offer
from pyrules.sheet.rolls.prices import as_paid, shortfalls
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import effect_text, grants_on
from pyrules.sheet.values.picks import unmet_requirements
from pyrules.sheet.values.states import State, cautions, states, worst_first
from pyrules.sheet.values.wording import label_of, own_modifier_text, result_text
from pyrules.view.cells import cell_view
from pyrules.view.chances import effects_on_move, follow_up_view, tile_chances
from pyrules.view.game import non_empty
from pyrules.view.models.sheet import (
    CellView,
    ChoiceLink,
    GridCell,
    GridView,
    LevelView,
    MoveState,
    RowView,
    SheetView,
    StateView,
)
from pyrules.view.other_sheets import other_sheet_views
from pyrules.view.row_groups import row_groups

# Cells are cached in batches of this size, so that an edit can skip most of a large game.
_BATCH = 64


def sheet_view(sheet: Sheet) -> SheetView:
    """Builds the view. Its parts are cached and reused between edits, so don't change them."""
    evaluation, game = sheet.evaluation, sheet.game
    cells: dict[str, CellView] = {}
    for start in range(0, len(game.cell_index.outside_tables), _BATCH):
        cells |= evaluation.derived(f":cells {start}", _batch, start)
    moves = {
        key: evaluation.derived(f":move {key}", _move, key, move, {})
        for key, move in outside_tables(game.moves)
    }
    rows: dict[str, list[RowView]] = {name: [] for name in game.tables}
    for name, listed in rows.items():
        for row in evaluation.rows(name):
            row_view, row_cells, row_moves = evaluation.derived(f":row {row}", _row, row)
            listed.append(row_view)
            cells |= row_cells
            moves |= row_moves
    items = (item for layout in game.layouts for item in _items(game, layout))
    return _view_with(evaluation, cells, rows, moves, items, game.grids)


def summary_view(sheet: Sheet) -> SheetView:
    """For a line on the GM's screen: its card's values, but of each list only the first column."""
    evaluation, game = sheet.evaluation, sheet.game
    items = _items(game, "party")
    paths = [item for item in items if not isinstance(item, Rows)]
    for item in items:
        if isinstance(item, Rows):
            listed = evaluation.rows(item.table)
            paths += [f"{row}.{column}" for row in listed for column in item.show[:1]]
    cells = {
        path: evaluation.derived(f":cell {path}", _cell, path, place.local)
        for path in paths
        if (place := parse_path(path)).key in game.cells
    }
    rows = {
        name: [
            RowView(id=row.id, name=evaluation.checked.name_of(row))
            for row in evaluation.rows(name)
        ]
        for name in game.tables
    }
    return _view_with(evaluation, cells, rows, {}, items, ())


def _items(game: Game, layout: str) -> list[str | Rows]:
    return [item for section in game.layouts[layout] for item in section.items]


def _view_with(
    evaluation: Evaluation,
    cells: dict[str, CellView],
    rows: dict[str, list[RowView]],
    moves: dict[str, MoveState],
    items: Iterable[str | Rows],
    grids: Iterable[str],
) -> SheetView:
    """Adds the lists among these items, these grids, and what belongs to the whole sheet."""
    character, game = evaluation.checked.character, evaluation.game
    confirmed = character.get("confirmed", ())
    campaign = character.get("campaign")
    settled = {*confirmed, *(campaign.get("rulings", ()) if campaign else ())}
    view = SheetView(
        cells=cells,
        rows=rows,
        lists={
            item.key: evaluation.derived(f":list {item.key}", row_groups, item)
            for item in items
            if isinstance(item, Rows)
        },
        moves=moves,
        grids={
            name: evaluation.derived(f":grid {name}", grid_view, game.grids[name]) for name in grids
        },
        states=state_views(states(evaluation)),
        ask=[name for name, ruling in game.rulings.items() if ruling.ask and name not in settled],
        modifiers={
            id: own_modifier_text(modifier, evaluation.checked)
            for id, modifier in character.get("modifiers", {}).items()
        },
        follow_ups=[follow_up_view(id, offer) for id, offer in on_offer(evaluation).items()],
        choices=[ChoiceLink(id=each.id, label=each.label) for each in waiting_choices(evaluation)],
        bonus=waiting_bonus(character),
    )
    view.update(non_empty(sheets=other_sheet_views(evaluation)))
    return view


def _batch(evaluation: Evaluation, start: int) -> dict[str, CellView]:
    keys = evaluation.game.cell_index.outside_tables[start : start + _BATCH]
    return {key: evaluation.derived(f":cell {key}", _cell, key, {}) for key in keys}


def state_views(found: Iterable[State]) -> list[StateView]:
    views = []
    for text, severity, path in found:
        views.append(StateView(text=text, severity=severity))
        views[-1].update(non_empty(path=path))
    return views


def grid_view(evaluation: Evaluation, grid: Grid) -> GridView:
    here = _current(evaluation, grid.rows), _current(evaluation, grid.columns)

    def cell(down: Value, across: Value) -> GridCell:
        try:
            supposed = evaluation.given({grid.rows.path: down, grid.columns.path: across})
            text = evaluation.show(supposed.evaluate(grid.formula), grid.formula.type)
            emphasized = bool(supposed.attempt(grid.emphasize))
        except Unresolved:
            text, emphasized = "?", False
        return GridCell(text=text, current=(down, across) == here, emphasized=emphasized)

    checked = evaluation.checked
    return GridView(
        label=grid.about.label,
        note=grid.about.note,
        row_title=label_of(grid.rows.path, checked),
        column_title=label_of(grid.columns.path, checked),
        rows=[result_text(grid.rows.path, value, checked) for value in grid.rows.values],
        columns=[result_text(grid.columns.path, value, checked) for value in grid.columns.values],
        cells=[[cell(down, across) for across in grid.columns.values] for down in grid.rows.values],
    )


def _current(evaluation: Evaluation, axis: Axis) -> Any:
    """Where the character stands on an axis; for a number, the highest value reached."""
    field = evaluation.game.cells[parse_path(axis.path).key].origin
    assert isinstance(field, Input)
    typed = evaluation.checked.overrides.get(axis.path, evaluation.typed(axis.path, field))
    if field.type.kind != "number" or typed is None:
        return typed
    numbers: Iterable[Any] = axis.values
    return max((n for n in numbers if n is not None and n <= typed), default=None)


def _row(
    evaluation: Evaluation, row: Row
) -> tuple[RowView, dict[str, CellView], dict[str, MoveState]]:
    table, local = evaluation.game.tables[row.table], {"row": row}
    view = RowView(id=row.id, name=evaluation.checked.name_of(row))
    warnings, own_moves = list(cautions(evaluation, table.warnings, local)), {**table.moves}
    if entry := evaluation.checked.entry_of(row):
        own_moves |= entry.moves
        view.update(non_empty(entry=entry.key.id, moves=list(entry.moves)))
        view.update(non_empty(levels=list(map(_level, levels_of(evaluation, row)))))
        if row in evaluation.checked.grantors and (grantor := evaluation.grantor(row)):
            view["granted_by"] = evaluation.checked.name_of(grantor)
        else:
            warnings += [
                State(f"Requirement not met. {why}", "notice")
                for why in unmet_requirements(evaluation, entry)
            ]
    view.update(non_empty(fixed=row in evaluation.game.fixed_rows, warnings=state_views(warnings)))
    paths = [f"{row}.{name}" for name in table.columns]
    # An edit elsewhere often reaches a row's rules, but seldom its inputs.
    inputs = evaluation.derived(f":inputs {row}", _inputs, row)
    cells = {path: inputs.get(path) or _cell(evaluation, path, local) for path in paths}
    modified = (path for path in paths if "modified" in cells[path])
    view.update(non_empty(grants=_grants(evaluation, modified)))
    moves = {
        f"{row}.{name}": _move(evaluation, f"{row}.{name}", move, local)
        for name, move in own_moves.items()
    }
    return view, cells, moves


def _inputs(evaluation: Evaluation, row: Row) -> dict[str, CellView]:
    columns, local = evaluation.game.tables[row.table].columns, {"row": row}
    paths = (f"{row}.{name}" for name, cell in columns.items() if isinstance(cell.origin, Input))
    return {path: _cell(evaluation, path, local) for path in paths}


def _cell(evaluation: Evaluation, path: str, local: Locals) -> CellView:
    return cell_view(evaluation, evaluation.checked.cell(path), path, local)


def _grants(evaluation: Evaluation, paths: Iterable[str]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for path in paths:
        cell = evaluation.checked.cell(path)
        for effect in grants_on(evaluation, path):
            found.setdefault(effect.label, []).append(effect_text(cell.about.label, effect, cell))
    return {name: ", ".join(effects) for name, effects in found.items()}


def _level(level: Level) -> LevelView:
    choices = [
        ChoiceLink(id=asked.id, label=asked.choice.about.label, answer=answer)
        for asked, answer in level.choices
    ]
    return LevelView(title=level.title, gains=", ".join(level.gains), choices=choices)


def _move(evaluation: Evaluation, path: str, move: Move, local: Locals) -> MoveState:
    if move.shown and evaluation.attempt(move.shown, local) is False:
        return MoveState(hidden=True)
    view: MoveState = non_empty(hint=evaluation.attempt(move.hint, local))
    # A move with prompts gives its warnings once it has the answers.
    if not move.prompts:
        warnings = worst_first(cautions(evaluation, move.warnings, local))
        for warning in (warnings or shortfalls(evaluation, move, local))[:1]:
            view.update({"warning": warning.text, "severity": warning.severity})
    if move.roll:
        rolled = rolled_path(evaluation, move, local)
        view.update(non_empty(roll=rolled, chances=tile_chances(evaluation, path)))
        paid = evaluation
        with suppress(Unresolved):
            paid = evaluation if move.prompts else as_paid(evaluation, move, local)
        if rolled and ((more := effects_on_move(paid, path)) or paid is not evaluation):
            cell = evaluation.checked.cell(rolled)
            view["dice"] = cell_view(paid, cell, rolled, parse_path(rolled).local, more)
    return view
