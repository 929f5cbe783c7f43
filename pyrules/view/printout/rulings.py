"""Simplifies conditions for paper, by leaving out what the table's rulings have settled."""

from pyrules.formula import nodes
from pyrules.formula.scope import Formula
from pyrules.sheet.values.evaluation import Evaluation


def _conjuncts(when: Formula | None) -> tuple[nodes.Node, ...]:
    """The parts of a condition, which must all hold."""
    match when and when.tree:
        case nodes.Logic("and", operands):
            return tuple(operands)
    return (when.tree,) if when else ()


def _is_of_a_ruling(node: nodes.Node) -> bool:
    match node:
        case nodes.Binary(_, _, nodes.Ruling(), nodes.Constant()):
            return True
    return False


def is_ruled_out(evaluation: Evaluation, when: Formula | None) -> bool:
    return not all(
        node.evaluate(evaluation, {}) for node in _conjuncts(when) if _is_of_a_ruling(node)
    )


def without_ruling_tests(when: Formula | None) -> Formula | None:
    """A condition without what the table's rulings have settled."""
    rest = tuple(node for node in _conjuncts(when) if not _is_of_a_ruling(node))
    if not (when and rest):
        return None
    return when._replace(tree=nodes.Logic("and", rest) if rest[1:] else rest[0])
