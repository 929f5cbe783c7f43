"""Literals, and where a value of one type may stand for another."""

import ast
import operator
import re
from fractions import Fraction

from pyrules import dice
from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula import functions, nodes
from pyrules.formula.nodes import Node
from pyrules.formula.syntax import NOTATION
from pyrules.formula.values import (
    DICE,
    FLAG,
    NUMBER,
    TEXT,
    Fault,
    Type,
    dice_text,
    exact,
    number_text,
)

Typed = tuple[Node, Type]


def widest(types: list[Type]) -> Type:
    """The type that the others may convert to: dice over numbers, choices over quoted words."""
    telling = (type for type in types if type.kind in ("dice", "choice") or type.table)
    return next(telling, types[0]._replace(unit=""))


def quote_source(source: ast.expr) -> str:
    # Unparsing recurses, so a tree is quoted only while it is small.
    if sum(1 for _ in ast.walk(source)) >= 40:
        return "This"
    return quoted(re.sub(rf"{NOTATION}\('(.*?)'\)", r"\1", ast.unparse(source)))


def constant(value: object) -> Typed:
    match value:
        case None:
            return nodes.Constant(None, "none"), Type("row")
        case bool():
            return nodes.Constant(value, "yes" if value else "no"), FLAG
        case str():
            return nodes.Constant(value, f"“{value}”"), TEXT
        case int() | float():
            try:
                number = exact(value if isinstance(value, int) else Fraction(str(value)))
            except (Fault, ValueError):
                raise PyrulesError("A number can have 15 digits.") from None
            return nodes.Constant(number, number_text(number)), NUMBER
    raise PyrulesError(f"{quoted(value)} is not part of the formula language.")


def notation(text: str) -> Typed:
    rolled = dice.parse(text)
    return nodes.Constant(rolled, dice_text(rolled)), DICE


def convert(source: ast.expr, node: Node, found: Type, wanted: Type) -> Typed:
    match found.kind, wanted.kind:
        case "text", "choice" if isinstance(node, nodes.Constant):
            require(str(node.value), wanted.options, "choice")
            return nodes.Constant(node.value, wanted.options[str(node.value)]), wanted
        case "text", "choice" if isinstance(node, nodes.Choose):
            then = convert(source, node.then, TEXT, wanted)[0]
            otherwise = convert(source, node.otherwise, TEXT, wanted)[0]
            return nodes.Choose(node.condition, then, otherwise), wanted
        case "choice", "choice" if strays := found.options.keys() - wanted.options.keys():
            raise PyrulesError(
                f"{quote_source(source)} can be {quoted(min(strays))}, which doesn't fit."
            )
        case "choice", "text":
            return node, wanted
        case "number", "dice":
            return nodes.Call(functions.AS_DICE, (node,)), wanted
        case "row", "flag":
            return nodes.Binary("is not", operator.ne, node, constant(None)[0]), wanted
        case found_kind, kind if found_kind == kind and found.table in ("", wanted.table):
            return node, wanted
    hint = {
        ("number", "flag"): " Compare it, as in “x > 0”.",
        ("flag", "number"): " Write “1 if x else 0”.",
        ("dice", "number"): " Dice become a number only when a move rolls them.",
    }.get((found.kind, wanted.kind), "")
    raise PyrulesError(f"{quote_source(source)} is {found}, but {wanted} is needed here.{hint}")
