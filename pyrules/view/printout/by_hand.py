"""Trims rolls and steps to what a player does by hand, without the app's own bookkeeping."""

from collections.abc import Iterable

from pyrules.formula import nodes
from pyrules.formula.scope import Formula
from pyrules.game.definitions import (
    Assign,
    Game,
    Let,
    MoveStep,
    Roll,
    Say,
    StepEffect,
)

BRANCHES = (nodes.Choose, nodes.Lookup)


def for_paper(game: Game, reading: Roll) -> Roll:
    """Without what only the app's messages need."""
    outcomes = tuple(
        each._replace(text=_outline(each.text), steps=steps_by_hand(game, each.steps))
        for each in reading.outcomes
    )
    return reading._replace(outcomes=outcomes)


def steps_by_hand(game: Game, steps: Iterable[MoveStep]) -> tuple[MoveStep, ...]:
    """Without messages, and without the marks that only the app keeps."""
    kept = tuple(
        step for step in steps if _is_by_hand(game.refers_to.get(step.on, game), step.effect)
    )
    return () if all(isinstance(step.effect, Let) for step in kept) else kept


def _is_by_hand(game: Game, effect: StepEffect) -> bool:
    if isinstance(effect, Assign):
        return effect.place.key in game.shown or effect.relative
    return not isinstance(effect, Say)


def _outline(text: Formula | None) -> Formula | None:
    """A choice of words in a text would take longer to read than the text itself."""
    if not text or not isinstance(text.tree, nodes.Text):
        return text
    gap = nodes.Constant("…", "…")
    parts = tuple(
        (gap if isinstance(part, BRANCHES) else part, type) for part, type in text.tree.parts
    )
    return text._replace(tree=nodes.Text(parts))
