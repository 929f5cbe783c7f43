"""Creatures: characters that are entered from a printed stat block, not built.

A total that players type becomes that input. One that the game computes stands in for its formula,
so that modifiers still reach it.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count
from typing import Annotated, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.dice import Dice
from pyrules.errors import Problem, PyrulesError, quoted, refuse, require
from pyrules.game.definitions import Game, Input, Rows
from pyrules.game.typed import read_typed, to_stored
from pyrules.letters import free_id
from pyrules.paths import Row, key_of, parse_path
from pyrules.schema import Limit, closed
from pyrules.sheet import edits
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, Id, Label, Path
from pyrules.sheet.sheet import Sheet, start_sheet
from pyrules.sheet.upgrade.updating import game_of

# This leaves room in a name for its number.
_MAX_STEM = 190

Totals = Annotated[dict[Path, Label], Limit(max_length=100)]


@closed
class BlockRow(TypedDict):
    """A row of a table, such as an attack."""

    table: Id
    name: Label
    totals: Totals
    id: NotRequired[Id]
    """Left out for a new one."""


@closed
class StatBlock(TypedDict):
    """Totals are text as it was typed. An empty one is left to the rules."""

    name: Label
    totals: Totals
    rows: Annotated[list[BlockRow], Limit(max_length=50)]


def printed_paths(game: Game) -> list[str]:
    """What a stat block gives. A meter that stays full is not asked for, but its maximum is."""
    paths = (path for listed in _stat_block_paths(game) for path in _paths_asked_for(game, listed))
    return [path for path in dict.fromkeys(paths) if parse_path(path).key in game.cells]


def printed_columns(game: Game) -> dict[str, list[str]]:
    """For each table on the GM's screen, the totals that a row of it shows or rolls.

    Where `encounter.creature` names columns, it adds those, and only their tables count.
    """
    tables = {}
    for item in (item for section in game.layouts["party"] for item in section.items):
        if isinstance(item, Rows) and (keys := list(dict.fromkeys(_shown_keys(game, item)))):
            # A roll that is made from a pool follows from that pool.
            cells = [game.cells[key] for key in keys]
            tables[item.table] = [
                cell.name
                for cell in cells
                if not any(key in formula.reads for formula in cell.formulas() for key in keys)
            ]
    columns = {f"{cell.table}.{cell.name}": cell for cell in game.cells.values() if cell.table}
    named = [columns[path] for path in _stat_block_paths(game) if path in columns]
    for cell in named:
        if cell.name not in tables.setdefault(cell.table, []):
            tables[cell.table].append(cell.name)
    return {cell.table: tables[cell.table] for cell in named} or tables


def blank_like(character: Character) -> Sheet:
    """A new creature under the same rules."""
    game = game_of(character)
    rules = ("rulings", "confirmed", "campaign", "game_file")
    kept = {key: value for key, value in character.items() if key in rules}
    blank = cast(Character, {**edits.blank(game), **kept})
    for path in printed_paths(game):
        origin = game.cells[parse_path(path).key].origin
        if isinstance(origin, Input) and origin.clearable:
            blank = edits.with_input(blank, path, None)
    return start_sheet(blank, game)


def block_of(sheet: Sheet) -> StatBlock:
    checked, game = sheet.evaluation.checked, sheet.game

    def total(path: str) -> str:
        value = to_stored(
            checked.bases.get(path, checked.overrides.get(path, checked.typed.get(path)))
        )
        return "" if value is None else str(value)

    rows = [
        BlockRow(
            table=table,
            id=row.id,
            name=checked.name_of(row),
            totals={column: total(f"{row}.{column}") for column in columns},
        )
        for table, columns in printed_columns(game).items()
        for row in checked.rows[table]
        if row not in game.tables[table].rows
    ]
    totals = {path: total(path) for path in printed_paths(game)}
    return StatBlock(name=sheet.name, totals=totals, rows=rows)


def with_block(sheet: Sheet, block: StatBlock) -> Sheet:
    """The sheet with these totals. A problem's path is that of its total, or `rows.N.COLUMN`."""
    kept = {(row["table"], row.get("id")) for row in block["rows"]}
    for row in block_of(sheet)["rows"]:
        if (row["table"], row["id"]) not in kept:
            sheet = sheet.apply({"do": "remove_row", "table": row["table"], "row": row["id"]}).sheet
    totals = {path: (path, text) for path, text in block["totals"].items()}
    for index, row in enumerate(block["rows"]):
        sheet, place = _with_row(sheet, row, index)
        totals[f"rows.{index}.name"] = f"{place}.name", row["name"].strip()
        totals |= {f"rows.{index}.{c}": (f"{place}.{c}", t) for c, t in row["totals"].items()}
    character = sheet.character | {"name": block["name"].strip()}
    problems = [] if character["name"] else [Problem("Give it a name.", "name")]
    for field, (path, text) in totals.items():
        try:
            character = _with_total(sheet, character, path, text)
        except PyrulesError as error:
            problems.append(Problem(error.problems[0].message, field))
    refuse(problems)
    return sheet.edited(character)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name or, if that is taken, the first of "Wolf 2", "Wolf 3"… that is not."""
    stem = re.sub(r" \d+$", "", name)[:_MAX_STEM]
    names = chain([name], (f"{stem} {number}" for number in count(2)))
    return next(free for free in names if free not in taken)


def usual_dice(sheet: Sheet, path: str) -> str:
    """The dice that the game's own formula rolls at `path`, without what it adds to them."""
    plain = Sheet(put(sheet.character, ["overrides", path], ABSENT), sheet.game)[path]
    return str(Dice(plain.pools)) if isinstance(plain, Dice) and plain.pools else ""


def with_blank_row(sheet: Sheet, table: str) -> tuple[Sheet, Row]:
    added = sheet.apply({"do": "add_row", "table": table}).sheet
    [row] = set(added.evaluation.checked.rows[table]) - set(sheet.evaluation.checked.rows[table])
    return added, row


def _stat_block_paths(game: Game) -> list[str]:
    """A game that lists no stat block gets the numbers and rolls of its party layout."""
    shown = (item for section in game.layouts["party"] for item in section.items)
    cells = (
        (item, game.cells.get(parse_path(item).key)) for item in shown if isinstance(item, str)
    )
    usual = [path for path, cell in cells if cell and cell.type.kind in ("number", "dice")]
    return game.spec.get("encounter", {}).get("creature") or usual


def _paths_asked_for(game: Game, path: str) -> Iterable[str]:
    cell = game.cells.get(path)
    if cell and cell.of and isinstance(cell.origin, Input) and cell.origin.stays_full:
        return [read for read in cell.of.reads if read in game.cells and not parse_path(read).table]
    return [path]


def _shown_keys(game: Game, item: Rows) -> Iterator[str]:
    for key in (key_of(item.table, name) for name in item.show):
        move = game.moves.get(key)
        for read in (move.roll.reads if move.roll else ()) if move else (key,):
            cell = game.cells.get(read)
            if cell and cell.table == item.table and cell.type.kind in ("number", "dice"):
                yield read


def _with_row(sheet: Sheet, row: BlockRow, index: int) -> tuple[Sheet, Row]:
    table = row["table"]
    require(table, sheet.game.tables, "table called")
    if not row["name"].strip():
        raise PyrulesError("Give it a name.", f"rows.{index}.name")
    if (known := Row.of(table, row.get("id", ""))) in sheet.evaluation.checked.all_rows:
        return sheet, known
    # Add the row unnamed, or a wolf's "Bite" would become the catalog's entry of that name.
    trial, blank = with_blank_row(sheet, table)
    taken = (*sheet.game.tables[table].rows, *trial.evaluation.checked.rows[table])
    id = free_id(row["name"], [each.id for each in taken])
    character = put(
        sheet.character, ["values", table, id], trial.evaluation.checked.row_in_full(blank)
    )
    return Sheet(character, sheet.game), Row.of(table, id)


def _with_total(sheet: Sheet, character: Character, path: str, text: str) -> Character:
    checked = sheet.evaluation.checked
    origin = checked.cell(path).origin
    if isinstance(origin, Input):
        value = read_typed(text, origin) if text.strip() or origin.clearable else origin.default
        return edits.with_input(character, path, value)
    if not text.strip():
        return put(character, ["overrides", path], ABSENT)
    printed = checked.read_override(path, text)
    if isinstance(printed, Dice) and not printed.pools:
        # A printed "accuracy 3" is added to the usual dice, while "damage 3" is the whole value.
        usual = usual_dice(sheet, path)
        if usual or not text.strip().isdecimal():
            example = f"such as {usual}{printed.constant:+}" if usual else "dice and all"
            raise PyrulesError(
                f"{quoted(text.strip())} has no dice. Type the whole roll, {example}."
            )
    return put(character, ["overrides", path], {"value": to_stored(printed), "base": True})
