"""A game file's data → a checked game, or an error that lists all of its problems."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from pyrules.errors import Problem, require, under
from pyrules.formula.functions import Function
from pyrules.formula.scope import Scope
from pyrules.formula.values import Row, Value
from pyrules.game.checking.catalogs import CatalogChecker, check_grants
from pyrules.game.checking.cells import check_cells
from pyrules.game.checking.choices import with_choices
from pyrules.game.checking.compiler import BrokenError, GameCompiler, TooMuchError
from pyrules.game.checking.creation import keys_in, with_creation
from pyrules.game.checking.cycles import fixed_cycles, meter_in
from pyrules.game.checking.inputs import check_input
from pyrules.game.checking.kinds import declare_references, kinds_in_order
from pyrules.game.checking.layout import check_layouts, shown_keys
from pyrules.game.checking.modifiers import move_cells, with_modifiers
from pyrules.game.checking.moves import check_move, refuse_endless
from pyrules.game.checking.naming import check_names
from pyrules.game.checking.rolls import check_rule_rolls
from pyrules.game.checking.steps import check_warning
from pyrules.game.definitions import (
    About,
    Axis,
    Caution,
    Cell,
    CellIndex,
    Game,
    Grid,
    Input,
    Ladder,
    Move,
    Ruling,
    Table,
    in_words,
)
from pyrules.game.kinds import noun_of
from pyrules.game.spec import GameSpec
from pyrules.game.spec.layout import AxisSpec, GridSpec
from pyrules.game.typed import fold_name, read_typed
from pyrules.limits import MAX_GAME_PROBLEMS
from pyrules.paths import as_written, file_key, key_of
from pyrules.schema import validate


def assemble(
    data: Mapping[str, object],
    *,
    key: str = "",
    functions: Mapping[str, Function] = {},
    house_rules: Mapping[str, str] = {},
    damaged: Collection[str] = (),
) -> Game:
    """Checks a game's data, and returns the game.

    `house_rules` maps each key that a house rule touched to that rule's label. Only a stored game
    has a `key`; any other is being written, so its `flaws` are errors too. Definitions whose keys
    are in `damaged` are known to be incomplete, and cause no further problems.
    """
    compiler = GameCompiler(validate(GameSpec, data), functions, house_rules, damaged)
    return compile_game(compiler, key, functions)


def compile_game(compiler: GameCompiler, key: str, functions: Mapping[str, Function]) -> Game:
    with suppress(TooMuchError):
        game = _with_kinds(compiler, key or compiler.spec["id"], functions)
    if not key:
        compiler.problems += compiler.flaws[:MAX_GAME_PROBLEMS]
    compiler.finish()
    return game._replace(flaws=tuple(compiler.flaws))


def path_in_file(cell: Cell) -> str:
    """The key under which a game file defines `cell`."""
    kind = {Input: "inputs", Ladder: "ladders"}.get(type(cell.origin), "rules")
    return file_key(kind, cell.key)


def _with_kinds(whole: GameCompiler, key: str, functions: Mapping[str, Function]) -> Game:
    """A sheet is checked after those that it refers to, since its formulas need their types."""
    specs = whole.spec.get("kinds", {})
    compilers: dict[str, GameCompiler] = {}
    kinds: dict[str, Game] = {}

    def checked(compiler: GameCompiler, key: str) -> Game:
        check_names(compiler)
        declare_references(compiler, specs, compilers)
        game = _game(compiler, key, functions)
        return game._replace(refers_to={name: kinds[name] for name in compiler.sheets})

    for name in kinds_in_order(whole):
        compilers[name] = whole.of_kind(name)
        about = About(specs[name].get("label", in_words(name)), specs[name].get("note", ""))
        game = checked(compilers[name], f"{key}:{name}")
        kinds[name] = game._replace(
            kind=name, about=about, noun=noun_of(name, specs[name]), whole_spec=whole.spec
        )
    return checked(whole, key)._replace(kinds={name: kinds[name] for name in specs})


def _game(compiler: GameCompiler, key: str, functions: Mapping[str, Function]) -> Game:
    spec = compiler.spec
    values = check_cells(compiler)
    aims = with_modifiers(compiler, move_cells(compiler) | values)
    aims |= _check_cycles(compiler, {key: aims[key] for key in values})
    cells = {key: aims[key] for key in values}
    compiler.rolls = check_rule_rolls(compiler)
    prefilled: dict[str, Value] = {}
    catalogs = CatalogChecker(compiler, aims)
    tables = {name: _table(compiler, name, cells, prefilled, catalogs) for name in compiler.tables}
    check_grants(compiler, tables)
    moves = _moves(compiler, "")
    refuse_endless(compiler, moves)
    for name, table in tables.items():
        for own in (table.moves, *(entry.moves for entry in table.catalog.values())):
            moves |= {key_of(name, move): definition for move, definition in own.items()}
    grids = {}
    for name, grid in spec.get("grids", {}).items():
        with compiler.at(f"grids.{name}"):
            grids[name] = _grid(compiler, name, grid, cells)
    for name, chapter in spec.get("chapters", {}).items():
        if "source" in chapter:
            with compiler.at(f"chapters.{name}.source"):
                require(chapter["source"], spec.get("sources", {}), "source")
    if "bonus_to" in spec:
        with compiler.at("bonus_to"):
            require(spec["bonus_to"], spec.get("tags", {}), "entry in [tags] called")
    game = Game(
        id=spec["id"],
        title=spec["title"],
        version=spec.get("version", "1"),
        key=key,
        spec=spec,
        cells=cells,
        cell_index=CellIndex.of(cells, aims.values()),
        moves=moves,
        move_cells={key: cell for key, cell in aims.items() if key not in cells},
        rolls=compiler.rolls,
        tables=tables,
        warnings=_warnings(compiler, ""),
        rulings=_rulings(compiler),
        grids=grids,
        layouts={},
        shown=frozenset(),
        prefilled=prefilled,
        fixed_rows=frozenset(),
        house_rules=compiler.house_rules,
        functions=functions,
    )
    game = with_choices(compiler, game)
    game = with_creation(compiler, game._replace(layouts=check_layouts(compiler, game)))
    shown = {key for sections in game.layouts.values() for key in shown_keys(sections)}
    shown.update(keys_in(game.creation))
    return game._replace(shown=frozenset(shown), fixed_rows=frozenset(compiler.fixed_rows))


def _check_cycles(compiler: GameCompiler, cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """Reports each cycle, and gives the cells that a stored game can be played with.

    Release 0.2.0 let the maximum of a meter that stays full depend on that meter. Such a meter is
    a flaw, and is played as a plain input.
    """
    playable = dict(cells)
    while looped := [(c, m) for c in fixed_cycles(playable) if (m := meter_in(c, playable))]:
        for cycle, meter in looped:
            compiler.spend(len(cells))
            compiler.flaws.append(_cycle_problem(cycle, cells))
            field = check_input(compiler, compiler.part(meter.table)["inputs"][meter.name])
            playable[meter.key] = meter._replace(origin=field._replace(stays_full=False))
    for cycle in fixed_cycles(playable):
        problem = _cycle_problem(cycle, cells)
        compiler.report(problem.message, problem.path)
    return playable


def _cycle_problem(cycle: list[str], cells: Mapping[str, Cell]) -> Problem:
    steps = list(map(as_written, cycle))
    steps[12:-2] = ["…"] if steps[12:-2] else []
    return Problem(f"This depends on itself: {' → '.join(steps)}.", path_in_file(cells[cycle[0]]))


def _rulings(compiler: GameCompiler) -> dict[str, Ruling]:
    return {
        name: Ruling(
            compiler.about(f"rulings.{name}", spec),
            compiler.rulings[name],
            {choice: words.get("note", "") for choice, words in spec["choices"].items()},
            spec.get("ask", False),
            compiler.ruling_bits[name],
        )
        for name, spec in compiler.spec.get("rulings", {}).items()
    }


def _moves(compiler: GameCompiler, table: str) -> dict[str, Move]:
    moves = {}
    for name, spec in compiler.part(table).get("moves", {}).items():
        path = file_key("moves", key_of(table, name))
        with compiler.at(path):
            moves[name] = check_move(compiler, path, spec, Scope(compiler, table))
    return moves


def _warnings(compiler: GameCompiler, table: str) -> tuple[Caution, ...]:
    warnings = []
    for name, spec in compiler.part(table).get("warnings", {}).items():
        with compiler.at(file_key("warnings", key_of(table, name))):
            warnings.append(check_warning(compiler, spec, Scope(compiler, table)))
    return tuple(warnings)


def _table(
    compiler: GameCompiler,
    name: str,
    cells: Mapping[str, Cell],
    prefilled: dict[str, Value],
    catalogs: CatalogChecker,
) -> Table:
    spec, path = compiler.spec["tables"][name], f"tables.{name}"
    keys = {column: key_of(name, column) for column in compiler.names(name)}
    columns = {column: cells[key] for column, key in keys.items() if key in cells}
    for row, entries in spec.get("rows", {}).items():
        values = _row(compiler, f"{path}.rows.{row}", name, entries, columns)
        prefilled |= {f"{name}.{row}.{column}": value for column, value in values.items()}
    for row, entries in spec.get("former_rows", {}).items():
        _row(compiler, f"{path}.former_rows.{row}", name, entries, columns)
    with compiler.at(f"{path}.main"):
        require(spec.get("main", "name"), keys, "column called")
    return Table(
        about=compiler.about(path, spec),
        singular=spec.get("singular", "row"),
        main=spec.get("main", ""),
        columns=columns,
        moves=_moves(compiler, name),
        warnings=_warnings(compiler, name),
        rows=tuple(Row(f"{name}.{row}") for row in compiler.tables[name]),
        catalog=catalogs.catalog(name, columns),
        entry_ids={fold_name(words): id for id, words in compiler.catalogs[name].items()},
        single=spec.get("single", False),
    )


def _row(
    compiler: GameCompiler,
    path: str,
    table: str,
    entries: Mapping[str, object],
    cells: Mapping[str, Cell],
) -> dict[str, Value]:
    values = {}
    for column, entry in entries.items():
        with compiler.at(f"{path}.{column}"):
            require(
                column, ["name", *compiler.part(table).get("inputs", ())], "input column called"
            )
            compiler.spend(1)
            values[column] = value = read_typed(entry, _field(cells.get(column)))
            if isinstance(value, Row):
                require(value.id, compiler.tables[value.table], f"row of {value.table} called")
    return values


def _field(cell: Cell | None) -> Input:
    if cell is None or not isinstance(cell.origin, Input):
        raise BrokenError
    return cell.origin


def _grid(compiler: GameCompiler, name: str, spec: GridSpec, cells: Mapping[str, Cell]) -> Grid:
    def axis(key: str, axis_spec: AxisSpec) -> Axis:
        path = str(axis_spec["input"])
        with compiler.within(key):
            place, _ = compiler.place(path, "input", scope)
            compiler.key_at(path, [place.key])
            field = _field(cells.get(place.key))
            with under("values"):
                return Axis(path, tuple(read_typed(value, field) for value in axis_spec["values"]))
        return Axis(path, ())

    scope = Scope(compiler)
    return Grid(
        compiler.about(f"grids.{name}", spec),
        compiler.formula(spec["formula"], "formula", scope),
        axis("rows", spec["rows"]),
        axis("columns", spec["columns"]),
        compiler.optional(spec, "emphasize", scope),
    )
