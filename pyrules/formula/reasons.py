"""Why a condition holds or fails on a sheet: the facts that decide it, as a sentence."""

from typing import NamedTuple

from pyrules.formula import nodes
from pyrules.formula.nodes import Context, Locals, Node
from pyrules.formula.printing import Labels, Piece, as_text, print_formula
from pyrules.formula.values import NUMBER, Needs, NeedsElsewhere, Row, Unresolved

# How the left side stands to the right, where the comparison holds and where it fails.
_RELATIONS = {
    "<": ("less than", "not less than"),
    "≤": ("at most", "more than"),
    ">": ("more than", "not more than"),
    "≥": ("at least", "less than"),
    "is": ("as is", "not"),
    "is not": ("not", "as is"),
}


def reasons(condition: Node, labels: Labels, context: Context, local: Locals) -> list[Piece]:
    try:
        first, *rest = _Reasoner(labels, context, local).facts(condition)
    except NeedsElsewhere as gap:
        return [Piece(gap.words)]
    except Needs as gap:
        needed = labels.of_path(gap.path, context, bare=False)._replace(value="")
        return [needed, Piece(" is not filled in yet.")]
    except Unresolved:
        return [Piece("Its condition can't be worked out.")]
    return [first._replace(text=first.text[:1].upper() + first.text[1:]), *rest, Piece(".")]


class _Reasoner(NamedTuple):
    labels: Labels
    context: Context
    local: Locals

    def facts(self, node: Node) -> list[Piece]:
        context, local = self.context, self.local
        holds = bool(node.evaluate(context, local))
        context.spend(10)
        match node:
            case nodes.Not(operand):
                return self.facts(operand)
            case nodes.Logic(word, operands):
                # Past the operand that settles it, the next may have no value at all.
                if holds == (word == "or"):
                    return self.facts(
                        next(o for o in operands if o.evaluate(context, local) is holds)
                    )
                return [piece for o in operands for piece in (Piece(", and "), *self.facts(o))][1:]
            case nodes.Given() | nodes.Without():
                return self._replace(context=node.supposed(context, local)).facts(node.body)
            case nodes.Read() | nodes.Column():
                return [self.labels.of_flag(node.path(context, local), holds=holds)]
            case nodes.Known(nodes.Elsewhere(_, label, nodes.Constant())):
                return [Piece(f"{label} is {'known' if holds else 'not known'}")]
            case nodes.Elsewhere(_, label, nodes.Has(_, name)):
                return [Piece(f"{label} {'has' if holds else 'lacks'} {name}")]
            case nodes.Has(_, name):
                return [Piece(f"you have {name}" if holds else f"you don't have {name}")]
            case nodes.Tagged(row, tag):
                return [*self._print_name(row), Piece(f" is {'' if holds else 'not '}tagged {tag}")]
            case nodes.Over("any" | "all" as word, body):
                return self._rows(node, body, decisive=word == "any")
            case nodes.Known(operand):
                return [
                    *self._print_name(operand),
                    Piece(" is filled in" if holds else " is not filled in"),
                ]
            case nodes.Binary(symbol, _, left, right) if symbol in _RELATIONS:
                relation = _RELATIONS[symbol][0 if holds else 1]
                is_plain = isinstance(right, nodes.Constant)
                bound = right.evaluate(context, local)
                if is_plain and bound == "":
                    state = "filled in" if left.evaluate(context, local) else "empty"
                    return [*self._print_name(left), Piece(f" is {state}")]
                if is_plain and (bound is None or bound == left.evaluate(context, local)):
                    return self._state_value(left)
                return [*self._state_value(left), Piece(f", {relation} "), *self._print_node(right)]
            case nodes.Among(subject, options):
                others = " or ".join(as_text(self._print_node(option)) for option in options)
                return [*self._state_value(subject), *([] if holds else [Piece(f", not {others}")])]
        return [Piece("it is so that " if holds else "it is not so that "), *self._print_node(node)]

    def _rows(self, node: nodes.Over, body: Node, *, decisive: bool) -> list[Piece]:
        """The first row that settles `any` or `all`; or that none does."""
        for local in node.matches(self.context, self.local):
            if body.evaluate(self.context, local) is decisive:
                return self._replace(local=local).facts(body)
        table = self.labels.of_table(node.table)
        return [Piece(f"{'nothing' if decisive else 'everything'} in {table} qualifies")]

    def _state_value(self, node: Node) -> list[Piece]:
        """As in: Might is 3."""
        if isinstance(node, nodes.Local) and isinstance(self.local.get(node.name), Row):
            return [Piece("this is "), *self._print_node(node)]
        match self._print_node(node):
            case [Piece(value=value) as piece] if value:
                shown = value[1:-1] if value.startswith("(") else value
                return [piece._replace(value=""), Piece(f" is {shown}")]
            case pieces:
                value = node.evaluate(self.context, self.local)
                return [*pieces, Piece(f" is {self.context.show(value, NUMBER)}")]

    def _print_name(self, node: Node) -> list[Piece]:
        return [piece._replace(value="") for piece in self._print_node(node)]

    def _print_node(self, node: Node) -> list[Piece]:
        return print_formula(node, self.labels, self.context, self.local)
