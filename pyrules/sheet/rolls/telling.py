"""Where the numbers in what a step says come from, so that each can explain itself."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.dice import Dice
from pyrules.formula import nodes
from pyrules.formula.nodes import Locals, Node
from pyrules.formula.rolled import OUTCOME, THROW
from pyrules.formula.scope import Formula
from pyrules.sheet.values.evaluation import Evaluation


class Origin(NamedTuple):
    """A value of a sheet, as the sheet then stood."""

    evaluation: Evaluation
    path: str
    thrown: Dice | None = None
    """The dice that a step made from that value, as by doubling it."""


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
    match node := _branch_taken(evaluation, node, local):
        case nodes.Read(key):
            return Origin(evaluation, key)
        case nodes.Column(nodes.Local() | nodes.Constant() | nodes.Read()):
            return Origin(evaluation, node.path(evaluation, local))
        case nodes.Local(name):
            return local.get(_key(name))
        case nodes.Call(function, (_, dice)) if function.apply is THROW.apply:
            dice = _branch_taken(evaluation, dice, local)
            return _origin(evaluation, dice, local) or _made_from(evaluation, dice, local)
        case nodes.Elsewhere(sheet, _, body):
            return _origin(evaluation.other(sheet, local), body, {})
    return None


def _branch_taken(evaluation: Evaluation, node: Node, local: Locals) -> Node:
    # Any other condition might throw dice if it were evaluated again.
    while isinstance(node, nodes.Choose) and nodes.reads_only(node.condition, [OUTCOME]):
        node = node.then if node.condition.evaluate(evaluation, local) else node.otherwise
    return node


def _made_from(evaluation: Evaluation, dice: Node, local: Locals) -> Origin | None:
    """A value with dice that these are built on."""
    # Any other name might stand for a throw, which must not be made or decided again.
    if any(isinstance(part, nodes.Local) and part.name != "row" for part in nodes.parts(dice)):
        return None
    for part in nodes.parts_with_context(dice):
        origin = _origin(evaluation, part, local)
        if origin and isinstance(origin.evaluation.result(origin.path)[0], Dice):
            return origin._replace(thrown=dice.evaluate(evaluation, local))
    return None


def _key(name: str) -> str:
    # No id has a space, so no prompt can hide this.
    return f"origin of {name}"
