"""Checking calls: plain functions, and the forms that look like them but steer evaluation."""

import ast

from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula import nodes, syntax
from pyrules.formula.conversion import Typed, convert
from pyrules.formula.functions import FUNCTIONS, OF_DICE, Function
from pyrules.formula.inspection import Inspection
from pyrules.formula.names import check_elsewhere, check_input, sheet_named
from pyrules.formula.operators import check_arithmetic, check_lookup
from pyrules.formula.rolled import READERS, SOURCE, THROW, group_named
from pyrules.formula.scope import Binding, Scope
from pyrules.formula.values import DICE, FLAG, NUMBER, Type
from pyrules.paths import Row, key_of

USAGE = {
    "sum": "sum(item.weight for item in gear)",
    "count": "count(item for item in gear if item.weight > 1)",
    "any": "any(item.weight > 1 for item in gear)",
    "all": "all(item.weight > 1 for item in gear)",
    "given": "given(input=value, formula)",
    "without": "without(modifier, formula)",
    "known": "known(input)",
    "unmodified": "unmodified(value)",
    "has": "has(TABLE.ENTRY)",
    "tagged": "tagged(row, 'Fire')",
    "step": "step(level, {1: 2, 5: 3})",
    "showing": "showing(6) or showing(GROUP, 5, 6), where a roll has been made",
}


def check_call(
    seen: Inspection, name: str, arguments: list[ast.expr], scope: Scope, wanted: Type | None
) -> Typed:
    words = scope.vocabulary
    if name in words.shorthands:
        return _inline_function(seen, name, arguments, scope, wanted)
    if found := _about_dice(seen, name, arguments, scope):
        return found
    match name, arguments:
        case _, [ast.GeneratorExp(body, [loop])] if name in nodes.FOLDS:
            return _over(seen, name, body, loop, scope)
        case "count" | "has", [ast.Attribute() as path] if sheet := sheet_named(path, scope):
            return check_elsewhere(
                seen,
                sheet,
                path,
                scope,
                lambda seen, rest, theirs: check_call(seen, name, [rest], theirs, wanted),
            )
        case "count", [ast.Name() as table]:
            row = ast.copy_location(ast.Name("row"), table)
            return _over(seen, name, row, ast.comprehension(row, table, [], 0), scope)
        case "given", [*pairs, body] if pairs and len(pairs) % 2 == 0:
            inputs = tuple(
                _assignment(seen, place, value, scope)
                for place, value in zip(pairs[::2], pairs[1::2], strict=True)
            )
            node, type = seen.typed(body, scope, wanted)
            return nodes.Given(inputs, node), type
        case "without", [*modifiers, body] if modifiers:
            return _without(seen, modifiers, body, scope, wanted)
        case "min" | "max", [_, _, *_]:
            return _extreme(seen, name, arguments, scope)
        case "floor" | "ceil" | "round", [ast.BinOp(op=ast.Div()) as division]:
            seen.grow(2, 2)
            node, type = check_arithmetic(seen, division, scope, rounding=name)
            return node if type == DICE else nodes.Call(FUNCTIONS[name], (node,)), type
        case "known", [operand]:
            return nodes.Known(seen.typed(operand, scope)[0]), FLAG
        case "unmodified", [ast.Name() | ast.Attribute() as operand]:
            # A value's own modifiers may read it this way, so this is no cycle.
            fixed_reads = dict(seen.fixed_reads)
            node, type = seen.typed(operand, scope._replace(setting=None))
            seen.fixed_reads = fixed_reads
            if isinstance(node, nodes.Place | nodes.Follow):
                return nodes.Unmodified(node), type
        case "has", [ast.Attribute(ast.Name(table)) as entry]:
            found_entry = _entry(entry, scope)
            seen.reads[key_of(table, "name")] = None
            return nodes.Has(*found_entry), FLAG
        case "tagged", [row, ast.Constant(str(tag))]:
            node, type = seen.typed(row, scope)
            if type.table:
                return nodes.Tagged(node, tag), FLAG
        case "step", [subject, ast.Dict() as steps]:
            return check_lookup(seen, subject, steps, scope, wanted, steps=True)
    if name in USAGE:
        raise PyrulesError(f"Write it as {USAGE[name]}.")
    if name not in words.functions:
        require(name, [*words.functions, *words.shorthands, *USAGE], "function")
    return _plain(seen, words.functions[name], arguments, scope)


def _about_dice(
    seen: Inspection, name: str, arguments: list[ast.expr], scope: Scope
) -> Typed | None:
    """A reading of a group of dice that has fallen, or dice that a step throws."""
    first = arguments[0] if arguments else None
    subject = group_named(scope, first.id) if isinstance(first, ast.Name) else None
    if subject and isinstance(first, ast.Name):
        scope.mention(first, "local", first.id)
        function, arguments = READERS.get((name, len(arguments))), arguments[1:]
    elif name == "showing":
        function, subject = READERS.get((name, len(arguments) + 1)), group_named(scope, "roll")
    elif name == THROW.name and name not in scope.vocabulary.shorthands:
        if SOURCE not in scope.local:
            raise PyrulesError("Only a step, or the text of an outcome, can roll dice.")
        function, subject = THROW, scope.local[SOURCE].node
    else:
        return None
    if not (function and subject):
        return None
    rest = function._replace(parameters=function.parameters[1:])
    call, type = _plain(seen, rest, arguments, scope)
    assert isinstance(call, nodes.Call)
    return nodes.Call(function, (subject, *call.arguments)), type


def _inline_function(
    seen: Inspection, name: str, arguments: list[ast.expr], scope: Scope, wanted: Type | None
) -> Typed:
    parameters, formula = scope.vocabulary.shorthands[name]
    if name in scope.calls:
        raise PyrulesError(f"{quoted(name)} can't call itself.")
    if len(arguments) != len(parameters):
        raise PyrulesError(f"Write it as {name}({', '.join(parameters)}).")
    inner = Scope(scope.vocabulary, calls=(*scope.calls, name))
    for parameter, argument in zip(parameters, arguments, strict=True):
        size, depth, seen.depth = seen.size, seen.depth, seen.level
        node, type = seen.typed(argument, scope)
        binding = Binding(node, type, seen.size - size - 1, seen.depth - seen.level - 1)
        inner, seen.depth = inner.binding(parameter, binding), max(depth, seen.depth)
    scope.vocabulary.spend(len(formula) // 8)
    try:
        return seen.typed(syntax.parse(formula), inner, wanted)
    except PyrulesError as error:
        if scope.calls:
            raise
        raise PyrulesError(f"In the function {quoted(name)}: {error}") from None


def _plain(seen: Inspection, function: Function, arguments: list[ast.expr], scope: Scope) -> Typed:
    parameters = list(function.parameters)
    if function.repeats:
        parameters += parameters[-1:] * (len(arguments) - len(parameters))
    if not len(parameters) - function.optional <= len(arguments) <= len(parameters):
        takes = " and ".join(map(str, function.parameters)) or "nothing"
        raise PyrulesError(f"{function.name} takes {takes}.")
    pairs = zip(arguments, parameters, strict=False)
    operands = tuple(seen.expect(argument, scope, type) for argument, type in pairs)
    seen.grow(function.cost)
    return nodes.Call(function, operands), function.result


def _extreme(seen: Inspection, name: str, arguments: list[ast.expr], scope: Scope) -> Typed:
    """Of numbers or, if any is dice, of rolls."""
    typed = [seen.typed(argument, scope) for argument in arguments]
    rolls = any(type.kind == "dice" for _, type in typed)
    function = (OF_DICE if rolls else FUNCTIONS)[name]
    pairs = zip(arguments, typed, strict=True)
    operands = tuple(convert(source, *found, function.result)[0] for source, found in pairs)
    seen.grow(function.cost)
    return nodes.Call(function, operands), function.result


def _over(
    seen: Inspection, word: str, body: ast.expr, loop: ast.comprehension, scope: Scope
) -> Typed:
    if sheet := sheet_named(loop.iter, scope):
        raise PyrulesError(f"Give {sheet} a rule that goes over its own rows, and read that.")
    if not (isinstance(loop.target, ast.Name) and isinstance(loop.iter, ast.Name)) or loop.ifs[1:]:
        raise PyrulesError(f"Write it as {word}(… for row in table if …).")
    name, table = loop.target.id, loop.iter.id
    require(table, scope.vocabulary.tables, "table")
    scope.mention(loop.iter, "table", table)
    # Bare column names always read `row`, so a loop that takes that name takes them too.
    if name == "row" and not scope.calls:
        scope = scope._replace(table=table)
    # Prefix a function's loop variable, so that it can't capture a name in an argument.
    local = nodes.Local(".".join([*scope.calls, name]), name)
    inner = scope.binding(name, Binding(local, Type("row", table=table)))
    size_before = seen.size
    type = FLAG if word in ("any", "all") else NUMBER
    fixed_reads = dict(seen.fixed_reads)
    node, found = seen.typed(body, inner, None if word == "count" else type)
    if loop.ifs:
        # Which rows take part depends on the player, so reading them is not a fixed cycle.
        fixed_reads |= {key: None for key in seen.fixed_reads if not key.startswith(f"{table}.")}
        seen.fixed_reads = fixed_reads
    tests = [seen.expect(test, inner, FLAG) for test in loop.ifs]
    if word == "count" and found.kind == "flag":
        tests.append(node)  # Counting a test means counting where it holds.
    condition = nodes.Logic("and", tuple(tests)) if tests else None
    is_closed = _local_names((node, condition)) <= {local.name}
    joined = _join_condition(tests[0], local) if tests else None
    size = seen.size - size_before + 2
    return nodes.Over(word, node, local.name, table, condition, size, is_closed, joined), type


def _local_names(part: object) -> set[str]:
    """The local names that are read. Another sheet counts, since a target is passed as a local."""
    named = (
        inner for inner in nodes.parts(part) if isinstance(inner, nodes.Local | nodes.Elsewhere)
    )
    return {inner.name if isinstance(inner, nodes.Local) else inner.sheet for inner in named}


def _join_condition(test: nodes.Node, row: nodes.Local) -> tuple[nodes.Column, nodes.Node] | None:
    """The two sides of a condition that begins as `item.inside == row` does."""
    first = test.operands[0] if isinstance(test, nodes.Logic) and test.word == "and" else test
    if isinstance(first, nodes.Binary) and first.symbol == "is":
        for column, wanted in ((first.left, first.right), (first.right, first.left)):
            is_apart = row.name not in _local_names(wanted)
            if isinstance(column, nodes.Column) and column.row == row and is_apart:
                return column, wanted
    return None


def _assignment(
    seen: Inspection, place: ast.expr, value: ast.expr, scope: Scope
) -> tuple[nodes.Place, nodes.Node]:
    node, type = check_input(seen, place, scope)
    return node, seen.expect(value, scope._replace(setting=node), type)


def _without(
    seen: Inspection, modifiers: list[ast.expr], body: ast.expr, scope: Scope, wanted: Type | None
) -> Typed:
    labels = dict(_modifier_to_leave_out(modifier, scope) for modifier in modifiers)
    # Games use `without` to break a cycle, so what is read here doesn't count toward one.
    fixed_reads = dict(seen.fixed_reads)
    node, type = seen.typed(body, scope, wanted)
    seen.fixed_reads = fixed_reads
    text = " and ".join(dict.fromkeys(labels.values()))
    return nodes.Without(frozenset(labels), text, node), type


def _modifier_to_leave_out(name: ast.expr, scope: Scope) -> tuple[str, str]:
    """The id and label of a modifier, or of a catalog's entry, which stands for those it grants."""
    match name:
        case ast.Name(id):
            require(id, scope.vocabulary.modifiers, "modifier")
            scope.mention(name, "modifier", id)
            return id, scope.vocabulary.modifiers[id]
        case ast.Attribute(ast.Name()):
            return _entry(name, scope)
    raise PyrulesError(f"Write it as {USAGE['without']}.")


def _entry(name: ast.Attribute, scope: Scope) -> tuple[Row, str]:
    """The key and name of TABLE.ENTRY."""
    assert isinstance(name.value, ast.Name)
    catalogs, table, id = scope.vocabulary.catalogs, name.value.id, name.attr
    require(table, catalogs, "table")
    require(id, catalogs[table], f"entry of {table} called")
    scope.mention(name.value, "table", table)
    scope.mention(name, "entry", Row.of(table, id))
    return Row.of(table, id), catalogs[table][id]
