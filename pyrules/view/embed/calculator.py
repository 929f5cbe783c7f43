"""Any rule as a calculator: its inputs are found from its formula."""

from collections.abc import Iterator

from pyrules.errors import PyrulesError, quoted
from pyrules.formula import nodes
from pyrules.formula.scope import Formula
from pyrules.game.definitions import Game, Input
from pyrules.paths import parse_path
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.explanation import inputs_behind
from pyrules.sheet.values.wording import label_of
from pyrules.view.embed.models import CalculatorInput, CalculatorView
from pyrules.view.why import why_view


def calculator_view(sheet: Sheet, path: str) -> CalculatorView:
    evaluation, game = sheet.evaluation, sheet.game
    near = keys_behind(sheet, parse_path(path).key, fully=False)
    read = [found for found in inputs_behind(evaluation, path) if parse_path(found).key in near]
    # A gap, or a branch not taken, hides what would be read next. The formulas tell what that is.
    direct = near - {
        o for key in near if _is_pointer(game, key) for o in game.cells[key].type.options
    }
    wanted = {
        *read,
        *(
            p
            for p in sheet
            if parse_path(p).key in direct and parse_path(p).row in ("", parse_path(path).row)
        ),
    }
    inputs = [p for p in sheet if p in wanted and _is_players(sheet, p, path)]
    # There is nothing to choose from a table with no rows, so offer to add one where that matters.
    chosen_from = {p: game.cells[parse_path(p).key].type.table for p in inputs}
    tables = {*_summed_tables(game, near), *(chosen_from[p] for p in inputs if p in direct)}
    inputs = [
        p for p, name in chosen_from.items() if not name or name in tables or evaluation.rows(name)
    ]
    return CalculatorView(
        inputs=[
            CalculatorInput(path=found, label=label_of(found, evaluation.checked))
            for found in inputs
        ],
        tables=[name for name, table in game.tables.items() if name in tables and not table.rows],
        grids=[name for name, grid in game.grids.items() if path in grid.formula.reads],
        why=why_view(sheet, path),
    )


def find_subject(sheet: Sheet, name: str) -> tuple[Sheet, str]:
    """The value that a path, a column's key or a grid's name stands for. It may take a new row."""
    game = sheet.game
    if name in game.grids:
        name = next((key for key in game.grids[name].formula.reads if key in game.cells), name)
    cell = game.cells.get(name)
    if cell and cell.table:
        if not sheet.evaluation.rows(cell.table):
            noun = game.tables[cell.table].singular
            sheet = sheet.apply(
                {"do": "add_row", "table": cell.table, "name": noun[:1].upper() + noun[1:]}
            ).sheet
        name = f"{sheet.evaluation.rows(cell.table)[0]}.{cell.name}"
    if isinstance(sheet.evaluation.checked.cell(name).origin, Input):
        raise PyrulesError(f"{quoted(name)} is typed in, not computed. Choose a rule.")
    return sheet, name


def narrow_character(sheet: Sheet, wanted: list[str]) -> Character:
    """The character, with only what the `wanted` definitions can depend on."""
    game, character = sheet.game, sheet.character.copy()
    # Any pick may grant another, on a condition.
    picked = sheet.evaluation.checked.picks.values()
    conditions = [grant.when for entry in picked for grant in entry.grants if grant.when]
    keys = keys_behind(sheet, *wanted, *(read for when in conditions for read in when.reads))
    names = {parse_path(key).parts[0] for key in keys} | set(_summed_tables(game, keys))
    names |= {game.cells[key].type.table for key in keys}
    names |= {entry.key.table for entry in picked}
    targets = keys | {tag for key in keys for tag in game.cells[key].tags}
    character["values"] = {n: v for n, v in character.get("values", {}).items() if n in names}
    modifiers, overrides = character.get("modifiers", {}), character.get("overrides", {})
    character["modifiers"] = {
        id: m for id, m in modifiers.items() if parse_path(m["to"]).key in targets
    }
    character["overrides"] = {p: o for p, o in overrides.items() if parse_path(p).key in keys}
    character["name"] = ""
    return character


def keys_behind(sheet: Sheet, *keys: str, fully: bool = True) -> set[str]:
    """The keys of some definitions, and of all that they can read, however indirectly.

    Unless `fully`, it leaves out what only modifies an input, or decides how a value is drawn.
    """
    game, found, waiting = sheet.game, set(), list(keys)
    from_picks: dict[str, list[Formula]] = {}
    for own in sheet.evaluation.checked.own_cells.values():
        from_picks.setdefault(own.key, []).extend(own.formulas())
    while waiting:
        if (key := waiting.pop()) in found or key not in game.cells:
            continue
        found.add(key)
        cell = game.cells[key]
        computed = fully or not isinstance(cell.origin, Input)
        formulas = cell.formulas() + from_picks.get(key, []) if computed else []
        formulas += filter(None, [cell.of, cell.shown] if fully else [])
        waiting += [read for formula in formulas for read in formula.reads]
        waiting += cell.type.options if _is_pointer(game, key) else ()
    return found


def _summed_tables(game: Game, keys: set[str]) -> list[str]:
    cells = [game.cells[key] for key in keys]
    found = {table for cell in cells for f in cell.formulas() for table in _loops(f.tree)}
    found |= {modifier.each.table for cell in cells for modifier in cell.modifiers if modifier.each}
    return [name for name in game.tables if name in found]


def _loops(node: object) -> Iterator[str]:
    if isinstance(node, nodes.Over):
        yield node.table
    if isinstance(node, tuple | list):  # Every node is a tuple of its parts.
        for part in node:
            yield from _loops(part)


def _is_input(game: Game, path: str) -> bool:
    return isinstance(game.cells[parse_path(path).key].origin, Input)


def _is_pointer(game: Game, key: str) -> bool:
    origin = game.cells[key].origin
    return isinstance(origin, Input) and origin.is_pointer


def _is_players(sheet: Sheet, path: str, result: str) -> bool:
    """Whether it is an input to try. What the game fills in is not, outside the result's row."""
    row = parse_path(path).row
    if not _is_input(sheet.game, path) or path == f"{row}.name":
        return False
    return path not in sheet.game.prefilled or row == parse_path(result).row
