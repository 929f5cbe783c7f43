"""How a group of dice comes about, kept so that one more modifier can join those that it has.

The tile, the explanation, the odds and the throw all take a roll's dice from here.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pyrules.dice import Dice
from pyrules.formula.nodes import Locals, Node, Place
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import ANY_ROLL, Cell, Roll
from pyrules.paths import parse_path
from pyrules.sheet.values.effects import Effect, aimed_effects
from pyrules.sheet.values.evaluation import Evaluation, Result, Workings


class Recipe(NamedTuple):
    """A definition's formula, modifiers and bounds, with `more` among the modifiers."""

    cell: Cell
    path: str
    local: Locals
    more: tuple[Effect, ...] = ()

    def with_more(self, effects: Iterable[Effect]) -> "Recipe":
        return self._replace(more=(*self.more, *effects))

    def workings(self, evaluation: Evaluation) -> Workings:
        return evaluation.workings(self.cell, self.path, self.local, self.more)


def recipe_at(evaluation: Evaluation, path: str) -> Recipe:
    """For a value that is dice. An override replaces its formula and modifiers, not its bounds."""
    cell, local = evaluation.checked.cell(path), parse_path(path).local
    if path not in evaluation.checked.overrides:
        return Recipe(cell, path, local)
    fixed = Cell.fixed(cell.key, evaluation.read(path))
    return Recipe(fixed._replace(low=cell.low, high=cell.high), "", local)


def recipe_of(evaluation: Evaluation, key: str, tree: Node, local: Locals, dice: Dice) -> Recipe:
    """For a formula of the rule or move `key`, which gave `dice`."""
    if isinstance(tree, Place):
        return recipe_at(evaluation, tree.path(evaluation, local))
    return Recipe(Cell.fixed(key, dice), "", local)


def any_roll_effects(evaluation: Evaluation, reading: Roll) -> list[Effect]:
    """The modifiers that are aimed at any roll, unless they could do nothing for this one."""
    if ANY_ROLL not in evaluation.checked.modifiers or reading.is_table or reading.ignores_total:
        return []
    return aimed_effects(evaluation, Cell.of_dice(""), ANY_ROLL, {})


def move_effects(evaluation: Evaluation, path: str, local: Locals) -> list[Effect]:
    """The modifiers that are aimed at the move at `path`, by its name or a tag."""
    key = parse_path(path).key
    cell = evaluation.checked.own_cells.get(key) or evaluation.game.move_cells.get(key)
    if not cell or key in evaluation.game.cells:
        return []
    return aimed_effects(evaluation, cell, path, local)


def shown_result(evaluation: Evaluation, path: str, more: Iterable[Effect] = ()) -> Result:
    """Like `Evaluation.result`, but dice are as they would be thrown now."""
    value, bits, _ = result = evaluation.result(path)
    if not isinstance(value, Dice):
        return result
    more = [*more, *any_roll_effects(evaluation, evaluation.game.reading(parse_path(path).key))]
    if not more:
        return result
    try:
        workings = recipe_at(evaluation, path).with_more(more).workings(evaluation)
    except Unresolved as reason:
        return reason, bits, ()
    return workings.clamped, bits, workings.effects
