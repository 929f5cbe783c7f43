"""Checking modifiers, and attaching each to the definitions that it reaches."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula.nodes import Logic
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.values import NUMBER, TEXT, Type
from pyrules.game.checking.compiler import BrokenError, GameCompiler
from pyrules.game.checking.kinds import received_grants
from pyrules.game.definitions import OPERATIONS, About, Cell, Modifier, Operation, in_words
from pyrules.game.spec.moves import MoveSpec
from pyrules.game.spec.steps import Operations
from pyrules.game.spec.values import ModifierSpec
from pyrules.paths import as_written, key_of, key_written, parse_path

Targets = Mapping[str, list[Cell]]


def with_modifiers(compiler: GameCompiler, cells: Mapping[str, Cell]) -> dict[str, Cell]:
    targets = modifier_targets(compiler, cells)
    attached: dict[str, list[Modifier]] = {key: [] for key in cells}
    for name, spec in compiler.spec.get("modifiers", {}).items():
        about = compiler.about(f"modifiers.{name}", spec)
        with compiler.at(f"modifiers.{name}"):
            for cell, modifier in check_modifier(compiler, name, about, spec, targets):
                attached[cell.key].append(modifier)
    for path, about, spec, conditions, is_there in received_grants(compiler):
        is_granted = reduce(both, conditions)
        with compiler.at(path):
            for cell, modifier in check_modifier(compiler, path, about, spec, targets):
                when = both(is_granted, modifier.when)
                attached[cell.key].append(modifier._replace(when=when, granted_when=is_there))
    return {key: cell.with_more(attached[key]) for key, cell in cells.items()}


def both(first: Formula, second: Formula | None) -> Formula:
    """The condition that both hold."""
    if second is None:
        return first
    return second._replace(
        tree=Logic("and", (first.tree, second.tree)),
        size=first.size + second.size,
        depth=max(first.depth, second.depth) + 1,
        reads=(*first.reads, *second.reads),
    )


def move_cells(compiler: GameCompiler) -> dict[str, Cell]:
    """A cell for the roll of each move, by key, so that modifiers can be aimed at it."""
    cells = {}
    for table, prefix, part in compiler.parts():
        for path, name, spec in _moves_in(part, prefix):
            key, tags = key_of(table, name), spec.get("tags", ())
            with compiler.at(f"{path}.tags"):
                for tag in tags:
                    require(tag, compiler.spec.get("tags", {}), "entry in [tags] called")
                if tags and "roll" not in spec:
                    raise PyrulesError("This needs a “roll” for modifiers to act on.")
            if "roll" in spec:
                about = About(spec.get("label", in_words(name.rpartition(":")[2])))
                cells[key] = Cell.of_dice(key)._replace(about=about, tags=tuple(tags))
    return cells


def _moves_in(part: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str, MoveSpec]]:
    """Yields each move with its place in the file, and its name in a path."""
    for name, spec in part.get("moves", {}).items():
        yield f"{prefix}moves.{name}", name, spec
    for id, entry in part.get("catalog", {}).items():
        for name, spec in entry.get("moves", {}).items():
            yield f"{prefix}catalog.{id}.moves.{name}", f"{id}:{name}", spec


def modifier_targets(compiler: GameCompiler, cells: Mapping[str, Cell]) -> Targets:
    """The definitions behind each name that a modifier's `to` may have."""
    targets: dict[str, list[Cell]] = {tag: [] for tag in compiler.spec.get("tags", {})}
    for cell in cells.values():
        for name in (as_written(cell.key), *cell.tags):
            targets.setdefault(name, []).append(cell)
    return targets


def check_modifier(
    compiler: GameCompiler, name: str, about: About, spec: ModifierSpec, targets: Targets
) -> list[tuple[Cell, Modifier]]:
    """The modifier as it acts on each definition that it reaches."""
    reached, found = _reached_cells(compiler, spec, targets), []
    setbacks = compiler.setbacks
    for cell, rows in reached:
        found.append((cell, _modifier(compiler, name, about, spec, cell)._replace(rows=rows)))
        if compiler.setbacks > setbacks:
            break  # The other targets would only repeat its problems.
    return found


def check_operation(
    compiler: GameCompiler, spec: Operations, scope: Scope, type: Type
) -> tuple[Operation, Formula]:
    """What a modifier does to a value of this `type`, and by how much."""
    operations = [operation for operation in OPERATIONS if operation in spec]
    if len(operations) != 1:
        raise PyrulesError(f"A modifier has one of: {', '.join(OPERATIONS)}.")
    operation = operations[0]
    if operation == "advantage" or operation == "disadvantage":
        if type.kind != "dice":
            raise PyrulesError("Only a roll can have this, and it is aimed at a number.", operation)
        return operation, compiler.formula(1, operation, scope)
    if operation == "set" or operation == "replace":
        return operation, compiler.formula(spec[operation], operation, scope, type)
    if type.kind == "dice" and operation == "add":
        amount = compiler.formula(spec[operation], operation, scope)
        if amount.type.kind == "dice":
            return operation, amount
    return operation, compiler.formula(spec[operation], operation, scope, NUMBER)


def kinds_at(compiler: GameCompiler, target: str) -> set[str]:
    """The kinds of value that a tag or a path leads to."""
    moves = {
        key_of(table, name): spec
        for table, _, _ in compiler.parts()
        for name, spec in _rolling_moves(compiler, table).items()
    }
    if target not in compiler.spec.get("tags", {}):
        keys = [compiler.key_at(target, {*compiler.symbols, *compiler.broken, *moves})]
    else:
        keys = [
            key_of(table, name)
            for table, _, part in compiler.parts()
            for name, spec in (*part.get("inputs", {}).items(), *part.get("rules", {}).items())
            if target in spec.get("tags", ())
        ]
        keys += [key for key, spec in moves.items() if target in spec.get("tags", ())]
        compiler.spend(len(compiler.symbols) // 8)
    compiler.spend(len(moves) // 8)
    kinds: set[str] = {"dice" if key in moves else compiler.symbol(key).type.kind for key in keys}
    if kinds - {"number", "dice"}:
        raise PyrulesError("A modifier acts on a number or a roll.")
    return kinds


def _rolling_moves(compiler: GameCompiler, table: str) -> dict[str, MoveSpec]:
    moves = compiler.part(table).get("moves", {})
    return {name: spec for name, spec in moves.items() if "roll" in spec}


def _reached_cells(
    compiler: GameCompiler, spec: ModifierSpec, targets: Targets
) -> list[tuple[Cell, frozenset[str]]]:
    """Yields each definition that a modifier reaches, with its rows if it reaches only some."""
    names = [spec["to"]] if isinstance(spec["to"], str) else spec["to"]
    reached: dict[str, Cell] = {}
    rows: defaultdict[str, set[str]] = defaultdict(set)
    for name in names:
        with compiler.within("to"):
            table, row, column, _ = parse_path(name)
            if table in compiler.tables:
                columns = [*compiler.names(table), *_rolling_moves(compiler, table)]
                compiler.key_at(name, [key_of(table, each) for each in columns])
                name = f"{table}.{column}"
            if name not in targets and key_written(name) in compiler.broken:
                raise BrokenError
            require(name, targets, "tag, value or TABLE.COLUMN called")
            compiler.spend(len(targets[name]))
            for cell in targets[name]:
                reached[cell.key] = cell
                rows[cell.key].add(row)
    return [
        (cell, frozenset(() if "" in rows[key] else rows[key])) for key, cell in reached.items()
    ]


def _modifier(
    compiler: GameCompiler, name: str, about: About, spec: ModifierSpec, cell: Cell
) -> Modifier:
    takes_it = cell.type.kind in ("number", "dice") or "set" in spec or "replace" in spec
    if cell.type.kind == "row" or not takes_it:
        raise PyrulesError(f"{quoted(cell.name)} is {cell.type}, so nothing adds to it.", "to")
    each, scope = compiler.each(spec, Scope(compiler, cell.table))
    operation, amount = check_operation(compiler, spec, scope, cell.type)
    # Only the best modifier of a kind counts, and dice can't be compared to find it.
    if "kind" in spec and (operation != "add" or amount.type.kind == "dice"):
        compiler.object_to(operation, "A modifier with a “kind” adds a number, not dice.")
    when = compiler.optional(spec, "when", scope)
    reads = when.reads if when else ()
    named = {key.removeprefix("rulings.") for key in reads if key.startswith("rulings.")}
    return Modifier(
        name,
        about,
        operation,
        amount,
        when,
        compiler.template(spec, "otherwise", scope),
        each,
        compiler.optional(spec, "kind", scope, TEXT),
        sum(compiler.ruling_bits[name] for name in compiler.ruling_bits.keys() & named),
    )
