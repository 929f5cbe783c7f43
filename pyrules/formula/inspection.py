"""The state of checking one formula: how large it is so far, and what it reads."""

import ast
from collections.abc import Callable

from pyrules.errors import PyrulesError
from pyrules.formula.conversion import Typed, convert, widest
from pyrules.formula.nodes import Node
from pyrules.formula.scope import Formula, Referent, Scope
from pyrules.formula.values import Type
from pyrules.limits import MAX_EXPANDED_DEPTH, MAX_FORMULA_PARTS

Grammar = Callable[["Inspection", ast.expr, Scope, Type | None], Typed]


def _fit_type(source: ast.expr, scope: Scope, found: Typed, wanted: Type) -> Typed:
    if found[1].kind == "text" and wanted.kind == "choice":
        _mention_choices(source, scope, wanted)
    return convert(source, *found, wanted)


def _mention_choices(source: ast.expr, scope: Scope, type: Type) -> None:
    """A word in quotes turns out to be a choice only where a choice is needed."""
    match source:
        case ast.Constant(str(id)):
            scope.vocabulary.mention(source, scope, Referent("choice", id, type.options))
        case ast.IfExp(_, then, otherwise):
            _mention_choices(then, scope, type)
            _mention_choices(otherwise, scope, type)


class Inspection:
    """`grammar` checks one node, and comes back to `typed` for that node's parts."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.size = self.level = self.depth = 0
        self.reads: dict[str, None] = {}
        self.fixed_reads: dict[str, None] = {}
        self.rows: dict[str, None] = {}

    def typed(self, source: ast.expr, scope: Scope, wanted: Type | None = None) -> Typed:
        scope.vocabulary.spend(1)
        self.grow(1, 1)
        self.level += 1
        node, type = self._grammar(self, source, scope, wanted)
        self.level -= 1
        return (node, type) if wanted is None else _fit_type(source, scope, (node, type), wanted)

    def expect(self, source: ast.expr, scope: Scope, wanted: Type) -> Node:
        return self.typed(source, scope, wanted)[0]

    def alike(
        self, sources: list[ast.expr], scope: Scope, wanted: Type | None
    ) -> tuple[list[Node], Type]:
        """Several expressions that must share a type, such as the branches of an `if`."""
        typed = [self.typed(source, scope, wanted) for source in sources]
        shared = wanted or widest([type for _, type in typed])
        pairs = zip(sources, typed, strict=True)
        return [_fit_type(source, scope, found, shared)[0] for source, found in pairs], shared

    def grow(self, size: int, depth: int = 0) -> None:
        """Counts `size` more steps of evaluation, which reach `depth` levels below this one."""
        self.size += size
        self.depth = max(self.depth, self.level + depth)
        if self.depth > MAX_EXPANDED_DEPTH:
            raise PyrulesError(
                f"A formula can go {MAX_EXPANDED_DEPTH} operations deep, and each term of a sum "
                "is one. Split it into rules."
            )
        if self.size > MAX_FORMULA_PARTS:
            raise PyrulesError(
                f"A formula can have {MAX_FORMULA_PARTS:,} parts. Split it into rules."
            )

    def finish(self, text: str, tree: Node, type: Type) -> Formula:
        noted = tuple(self.reads), tuple(self.fixed_reads), tuple(self.rows)
        return Formula(tree, type, text, self.size + 1, self.depth + 1, *noted)
