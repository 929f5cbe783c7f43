"""A formula's text → our nodes, with every name resolved and every type checked."""

import ast

from pyrules.errors import PyrulesError
from pyrules.formula import nodes, operators, syntax
from pyrules.formula.calls import check_call
from pyrules.formula.conversion import Typed, constant, notation, quote_source
from pyrules.formula.inspection import Inspection
from pyrules.formula.names import check_input, check_read
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.values import FLAG, TEXT, Type


def check(text: str, scope: Scope, wanted: Type | None = None) -> Formula:
    """The formula in `text`, which must give `wanted` if that is stated."""
    seen = Inspection(_node)
    return seen.finish(text, *seen.typed(syntax.parse(text), scope, wanted))


def check_place(text: str, scope: Scope) -> Formula:
    """A formula that names an input, so that its tree is a `Read` or a `Column`."""
    seen = Inspection(_node)
    return seen.finish(text, *check_input(seen, syntax.parse(text), scope))


def check_template(text: str, scope: Scope) -> Formula:
    """Words with `{formulas}` in them, as a formula that gives text."""
    seen = Inspection(_node)
    parts: list[Typed] = []
    for words, formula in syntax.split_template(text):
        if words:
            seen.grow(1)
            parts.append((nodes.Constant(words, words), TEXT))
        if formula:
            parts.append(seen.typed(syntax.parse(formula), scope))
    return seen.finish(text, nodes.Text(tuple(parts)), TEXT)


def _node(seen: Inspection, source: ast.expr, scope: Scope, wanted: Type | None) -> Typed:
    """The whole grammar: whatever is not listed here is refused."""
    match source:
        case ast.Constant(value):
            return constant(value)
        case ast.Name("true" | "false" as word):
            return constant(word == "true")
        case ast.Name() | ast.Attribute():
            return check_read(seen, source, scope)
        case ast.BinOp(op=op) if op.__class__ in operators.ARITHMETIC:
            return operators.check_arithmetic(seen, source, scope)
        case ast.UnaryOp(ast.Not(), operand):
            return nodes.Not(seen.expect(operand, scope, FLAG)), FLAG
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return operators.check_sign(seen, sign, operand, scope)
        case ast.BoolOp(op, values):
            operands = [seen.expect(value, scope, FLAG) for value in values]
            return nodes.Logic("or" if isinstance(op, ast.Or) else "and", tuple(operands)), FLAG
        case ast.Compare(left, ops, rights):
            links = zip([left, *rights], ops, rights, strict=False)
            tests = [operators.check_comparison(seen, *link, scope) for link in links]
            return tests[0] if len(tests) == 1 else nodes.Logic("and", tuple(tests)), FLAG
        case ast.IfExp(test, then, otherwise):
            branches, type = seen.alike([then, otherwise], scope, wanted)
            return nodes.Choose(seen.expect(test, scope, FLAG), *branches), type
        case ast.Subscript(ast.Dict() as table, subject):
            return operators.check_lookup(seen, subject, table, scope, wanted, steps=False)
        case ast.Call(ast.Name(syntax.NOTATION), [ast.Constant(str(text))]):
            return notation(text)
        case ast.Call(ast.Name("IF" | "If")):
            raise PyrulesError(syntax.CHOICE_ADVICE)
        case ast.Call(ast.Name(name) as function, arguments, []):
            scope.mention(function, "function", name)
            return check_call(seen, name, arguments, scope, wanted)
        case ast.Call(ast.Constant(int() | float()) | ast.BinOp()):
            raise PyrulesError("Write * to multiply.")
        case ast.Set([ast.Name() | ast.Attribute()]):
            raise PyrulesError("In a formula, names take no braces.")
    raise PyrulesError(f"{quote_source(source)} is not part of the formula language.")
