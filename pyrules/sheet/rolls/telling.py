"""Where the numbers in what a step says come from, so that each can explain itself."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.formula import nodes
from pyrules.formula.nodes import Locals, Node
from pyrules.formula.rolled import OUTCOME, THROW
from pyrules.formula.scope import Formula
from pyrules.sheet.values.evaluation import Evaluation


class Origin(NamedTuple):
    """A value of a sheet, as the sheet then stood."""

    evaluation: Evaluation
    path: str


class Words(NamedTuple):
    text: str
    origin: Origin | None = None


def message_parts(evaluation: Evaluation, message: Formula, local: Locals) -> list[Words]:
    """A message, part by part."""
    evaluation.spend(message.size)
    assert isinstance(message.tree, nodes.Text)
    return [
        Words(
            evaluation.show(part.evaluate(evaluation, local), type),
            _origin(evaluation, part, local) if type.kind == "number" else None,
        )
        for part, type in message.tree.parts
    ]


def origins(evaluation: Evaluation, formulas: Mapping[str, Formula], local: Locals) -> Locals:
    """The local names that go with these answers or kept results, and say where each is from."""
    return {_key(name): _origin(evaluation, f.tree, local) for name, f in formulas.items()}


def _origin(evaluation: Evaluation, node: Node, local: Locals) -> Origin | None:
    match node:
        case nodes.Read(key):
            return Origin(evaluation, key)
        case nodes.Column(nodes.Local() | nodes.Constant() | nodes.Read()):
            return Origin(evaluation, node.path(evaluation, local))
        case nodes.Local(name):
            return local.get(_key(name))
        case nodes.Call(function, (_, dice)) if function.apply is THROW.apply:
            return _origin(evaluation, dice, local)
        # Any other condition might throw dice if it were evaluated again.
        case nodes.Choose(condition, then, otherwise) if nodes.reads_only(condition, [OUTCOME]):
            branch = then if condition.evaluate(evaluation, local) else otherwise
            return _origin(evaluation, branch, local)
        case nodes.Elsewhere(sheet, _, body):
            return _origin(evaluation.other(sheet, local), body, {})
    return None


def _key(name: str) -> str:
    # No id has a space, so no prompt can hide this.
    return f"origin of {name}"
