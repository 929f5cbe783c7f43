"""Checking arithmetic, comparisons and look-up tables."""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pyrules.errors import PyrulesError, quoted
from pyrules.formula import functions, nodes
from pyrules.formula.conversion import Typed, convert
from pyrules.formula.inspection import Inspection
from pyrules.formula.nodes import Node
from pyrules.formula.scope import Scope
from pyrules.formula.values import DICE, NUMBER, Type, number_text

Operator = tuple[str, Callable[[Any, Any], Any]]

ARITHMETIC: dict[type, Operator] = {
    ast.Add: ("+", functions.add_dice),
    ast.Sub: ("−", functions.subtract_dice),
    ast.Mult: ("×", functions.multiply),
    ast.Div: ("÷", functions.divide),
    ast.FloorDiv: ("//", functions.divide_down),
    ast.Mod: ("mod", functions.remainder),
}
_SIGNS = {"+": 1, "−": -1}
_ORDER: dict[type, Operator] = {
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("≤", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: ("≥", operator.ge),
}
_EQUALITY: dict[type, Operator] = {
    ast.Eq: ("is", operator.eq),
    ast.Is: ("is", operator.eq),
    ast.NotEq: ("is not", operator.ne),
    ast.IsNot: ("is not", operator.ne),
}


def check_sign(seen: Inspection, sign: ast.unaryop, operand: ast.expr, scope: Scope) -> Typed:
    node, type = _amount(seen, operand, scope)
    if isinstance(sign, ast.UAdd):
        return node, type
    if isinstance(node, nodes.Constant) and isinstance(node.value, int | Fraction):
        return nodes.Constant(-node.value, number_text(-node.value)), type
    return nodes.Negative(node), type


def check_arithmetic(
    seen: Inspection, source: ast.BinOp, scope: Scope, rounding: str = ""
) -> Typed:
    """`rounding` names the function around it, which dice need in order to be divided."""
    symbol, apply = ARITHMETIC[type(source.op)]
    left, left_type = _amount(seen, source.left, scope)
    right, right_type = _amount(seen, source.right, scope)
    rolls = DICE in (left_type, right_type)
    rounding = {"÷": rounding, "//": "floor"}.get(symbol, "")
    if rolls and rounding and right_type != DICE:
        return nodes.Call(functions.OF_DICE[rounding], (left, right)), DICE
    if rolls and symbol == "×":
        return nodes.Binary(symbol, functions.multiply_dice, left, right), DICE
    if rolls and symbol not in _SIGNS:
        raise PyrulesError("Divide dice by a number, and round that: floor(1d6 / 2).")
    if rolls or symbol not in _SIGNS:
        return nodes.Binary(symbol, apply, left, right), DICE if rolls else NUMBER
    earlier = left.terms if isinstance(left, nodes.Sum) else ((1, left),)
    return nodes.Sum((*earlier, (_SIGNS[symbol], right))), NUMBER


def check_comparison(
    seen: Inspection, left: ast.expr, op: ast.cmpop, right: ast.expr, scope: Scope
) -> Node:
    if type(op) in _ORDER:
        return nodes.Binary(*_ORDER[type(op)], *seen.alike([left, right], scope, NUMBER)[0])
    if type(op) in _EQUALITY:
        return nodes.Binary(*_EQUALITY[type(op)], *seen.alike([left, right], scope, None)[0])
    if not isinstance(right, ast.Tuple | ast.List | ast.Set):
        raise PyrulesError("After “in”, list the options in brackets: kind in ('a', 'b').")
    subject, *options = seen.alike([left, *right.elts], scope, None)[0]
    among = nodes.Among(subject, tuple(options))
    return among if isinstance(op, ast.In) else nodes.Not(among)


def check_lookup(
    seen: Inspection,
    subject: ast.expr,
    table: ast.Dict,
    scope: Scope,
    wanted: Type | None,
    *,
    steps: bool,
) -> Typed:
    node, type = seen.typed(subject, scope, NUMBER if steps else None)
    keys = [key and seen.expect(key, scope, type) for key in table.keys]
    constants = [key for key in keys if isinstance(key, nodes.Constant)]
    if not keys or len(constants) < len(keys) or type.kind not in ("number", "choice", "text"):
        raise PyrulesError("A table's keys are plain numbers or choices: {1: 2, 5: 3}.")
    distinct = {key.value for key in constants}
    if len(distinct) < len(constants):
        raise PyrulesError("The table has the same key twice.")
    if missing := type.options.keys() - distinct:
        raise PyrulesError(f"The table has no entry for {quoted(min(missing))}.")
    values, result = seen.alike(table.values, scope, wanted)
    entries: list[tuple[Any, Node]] = list(zip(constants, values, strict=True))
    if steps:
        entries.sort(key=lambda entry: entry[0].value)
    return nodes.Lookup(node, tuple(entries), steps), result


def _amount(seen: Inspection, source: ast.expr, scope: Scope) -> Typed:
    node, type = seen.typed(source, scope)
    if type.kind != "dice":
        return convert(source, node, type, NUMBER)
    seen.grow(functions.DICE_COST)
    return node, DICE
