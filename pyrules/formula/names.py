"""Checking names and dotted paths."""

import ast
import re
from collections.abc import Callable

from pyrules.errors import PyrulesError, quoted, require, unknown
from pyrules.formula import nodes
from pyrules.formula.conversion import Typed, convert, notation, quote_source
from pyrules.formula.inspection import Inspection
from pyrules.formula.nodes import Node, Place
from pyrules.formula.rolled import READERS, group_named
from pyrules.formula.scope import TARGET, Scope
from pyrules.formula.values import FLAG, NUMBER, Row, Type
from pyrules.paths import key_of

_THIS_ROW = nodes.Local("row", "this")


def check_read(seen: Inspection, source: ast.Name | ast.Attribute, scope: Scope) -> Typed:
    """The value that a name stands for. An input that points to another reads as that one."""
    if sheet := sheet_named(source, scope):
        return check_elsewhere(seen, sheet, source, scope, check_read)
    node, type = _path(seen, source, scope)
    if isinstance(node, Place) and scope.vocabulary.symbol(node.key).is_pointer:
        seen.reads.update(dict.fromkeys(type.options))
        return nodes.Follow(node), NUMBER
    if isinstance(node, Place) and node == scope.setting and type.kind in ("number", "dice"):
        return nodes.Unmodified(node, as_typed=True), type
    return node, type


def check_input(seen: Inspection, source: ast.expr, scope: Scope) -> tuple[Place, Type]:
    """An expression that names an input, which `given` or a move may then set."""
    if sheet := sheet_named(source, scope):
        if sheet == TARGET:
            raise PyrulesError('A target changes by its own moves. Make one with on = "target".')
        raise PyrulesError(f'Leave out “{sheet}.” here, and give the step on = "{sheet}".')
    if isinstance(source, ast.Name | ast.Attribute):
        node, type = _path(seen, source, scope)
        if isinstance(node, Place) and scope.vocabulary.symbol(node.key).is_input:
            return node, type
    raise PyrulesError(f"{quote_source(source)} is not an input, so it can't be set.")


def sheet_named(source: ast.expr, scope: Scope) -> str:
    """The other sheet that a path begins with, if any."""
    source = _first_word(source)
    if not isinstance(source, ast.Name) or source.id not in scope.sheets:
        return ""
    words = scope.vocabulary
    own = (scope.local, words.names(scope.table), words.names(""), words.tables)
    return "" if any(source.id in names for names in own) else source.id


def check_elsewhere(
    seen: Inspection,
    name: str,
    source: ast.expr,
    scope: Scope,
    check: Callable[[Inspection, ast.Name | ast.Attribute, Scope], Typed],
) -> Typed:
    """`check` reads the rest of the path among that sheet's names.

    The sheet's name alone tells whether there is one. So does a row, which is of no use here.
    """
    label, vocabulary = scope.sheets[name]
    scope.mention(_first_word(source), "kind", name)
    if not isinstance(source, ast.Attribute):
        return nodes.Known(nodes.Elsewhere(name, label, nodes.Constant(True, ""), ())), FLAG
    own_reads = seen.reads, seen.fixed_reads
    seen.reads, seen.fixed_reads = {}, {}
    try:
        body, type = check(seen, _past_first_word(source), Scope(vocabulary, calls=scope.calls))
        keys = tuple(seen.reads)
    finally:
        seen.reads, seen.fixed_reads = own_reads
    if type.kind == "row":
        body, type = convert(source, body, type, FLAG)
    return nodes.Elsewhere(name, label, body, keys), type


def _first_word(path: ast.expr) -> ast.expr:
    return _first_word(path.value) if isinstance(path, ast.Attribute) else path


def _past_first_word(path: ast.Attribute) -> ast.Name | ast.Attribute:
    if isinstance(path.value, ast.Attribute):
        return ast.copy_location(ast.Attribute(_past_first_word(path.value), path.attr), path)
    return ast.copy_location(ast.Name(path.attr), path)


def _path(seen: Inspection, source: ast.Name | ast.Attribute, scope: Scope) -> Typed:
    words = scope.vocabulary
    match source:
        case ast.Name():
            return _name(seen, source, scope)
        case ast.Attribute(ast.Name("rulings"), name):
            require(name, words.rulings, "ruling")
            scope.mention(source, "ruling", name)
            seen.reads[f"rulings.{name}"] = None
            return nodes.Ruling(name), words.rulings[name]
        case ast.Attribute(ast.Attribute(ast.Name(table), id) as entry) if _means_entry(
            table, id, scope
        ):
            return _entry_column(seen, source, entry, Row.of(table, id), scope)
        case ast.Attribute(ast.Name(table), name) if _means_table(table, scope):
            require(name, words.tables[table], f"prefilled row of {table} called")
            row = Row(f"{table}.{name}")
            scope.mention(source.value, "table", table)
            scope.mention(source, "row", row)
            seen.rows[row] = None
            return nodes.Constant(row, words.tables[table][name]), Type("row", table=table)
    row_node, type = seen.typed(source.value, scope)
    if not type.table:
        raise PyrulesError(f"{quote_source(source.value)} is {type}, which has no columns.")
    require(source.attr, words.names(type.table), f"column of {type.table} called")
    scope.mention(source, "value", key_of(type.table, source.attr))
    return _column(seen, row_node, type.table, source.attr, scope)


def _means_table(name: str, scope: Scope) -> bool:
    return name in scope.vocabulary.tables and name not in scope.local


def _means_entry(table: str, id: str, scope: Scope) -> bool:
    words = scope.vocabulary
    is_table = _means_table(table, scope)
    return is_table and id in words.catalogs[table] and id not in words.tables[table]


def _entry_column(
    seen: Inspection, source: ast.Attribute, entry: ast.Attribute, row: Row, scope: Scope
) -> Typed:
    words, key = scope.vocabulary, key_of(row.table, source.attr)
    require(source.attr, words.names(row.table), f"column of {row.table} called")
    scope.mention(entry.value, "table", row.table)
    scope.mention(entry, "entry", row)
    scope.mention(source, "value", key)
    symbol = words.symbol(key)
    if symbol.type.kind != "number" or symbol.is_pointer:
        raise PyrulesError(
            f"Only a number can be read by an entry's id, and {quote_source(source)} isn't."
        )
    seen.reads[key] = None
    return nodes.EntryColumn(row, source.attr, key, words.catalogs[row.table][row.id]), symbol.type


def _name(seen: Inspection, source: ast.Name, scope: Scope) -> Typed:
    words, name = scope.vocabulary, source.id
    if name in scope.local:
        scope.mention(source, "local", name)
        node, type, size, depth = scope.local[name]
        seen.grow(size, depth)
        words.spend(size)
        return node, type
    if scope.table and name == "row":
        return _THIS_ROW, Type("row", table=scope.table)
    if scope.table and name in words.names(scope.table):
        scope.mention(source, "value", key_of(scope.table, name))
        return _column(seen, _THIS_ROW, scope.table, name, scope)
    if name in words.names(""):
        scope.mention(source, "value", name)
        seen.reads[name] = seen.fixed_reads[name] = None
        return nodes.Read(name), words.symbol(name).type
    if name in words.tables:
        raise PyrulesError(f"{quoted(name)} is a table. Try sum(r.column for r in {name}).")
    if name in words.rulings:
        raise PyrulesError(f"{quoted(name)} is a ruling. Write rulings.{name}.")
    if re.fullmatch(r"[dD](\d+|F)", name):  # Only now, since a game may call a value d6.
        return notation(name)
    if advice := scope.lacking.get(name) or words.unreadable_sheets.get(name):
        raise PyrulesError(advice)
    if (name, 1) in READERS and group_named(scope, "roll"):
        raise PyrulesError(f"{quoted(name)} reads a group of dice. Write {name}(roll).")
    if words.is_choice(name) or any(name in local.type.options for local in scope.local.values()):
        message = f"There is no value called {quoted(name)}. A choice goes in quotes: '{name}'."
        raise PyrulesError(message, code="unknown_name", subject=name)
    known = [*scope.local, *words.names(scope.table), *words.names(""), *words.tables]
    raise unknown(name, known, "value called")


def _column(seen: Inspection, row: Node, table: str, name: str, scope: Scope) -> Typed:
    key = key_of(table, name)
    seen.reads[key] = None
    if isinstance(row, nodes.Constant | nodes.Local):
        seen.fixed_reads[key] = None
    return nodes.Column(row, name, key), scope.vocabulary.symbol(key).type
