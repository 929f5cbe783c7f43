"""Exact odds, as whole-number weights.

A roll first becomes a plan, which knows what it would cost without doing any of the work. That is
how a roll that would freeze the page is refused at once.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pyrules.dice.expression import Dice
from pyrules.dice.follow_ups import Held, HeldPool
from pyrules.dice.odds.distribution import Contest, Odds
from pyrules.dice.odds.plan import Plan
from pyrules.dice.odds.states import Reader
from pyrules.dice.odds.terms import plan_roll
from pyrules.dice.readings import Reading

__all__ = ["Contest", "Estimate", "Odds", "joint", "joint_cost", "odds"]

# The tiles of a sheet, and the targets of a move, ask about the same few small rolls.
_KEPT_ROLLS = 256
_KEPT_STATES = 500


class Estimate(NamedTuple):
    cost: float
    """In microseconds of a browser."""
    states: int
    """No more results than this."""


def odds(dice: Dice) -> Odds:
    """The exact distribution of the total of `dice`, as `roll` rolls it."""
    weights = joint(dice, [Reading("total")])
    return Odds({total: weight for (total,), weight in weights.items()}, dice.all_pools)


def joint(
    dice: Dice,
    readings: Sequence[Reading],
    held: Held | None = None,
    pay: Callable[[float], object] | None = None,
) -> dict[tuple[int, ...], int]:
    """In how many equally likely ways `readings` take each set of values, given the `held` dice.

    `pay` is told the cost before any of the work is done, and may refuse it by raising.
    """
    plan = _plan(dice, tuple(readings), held)
    if pay:
        pay(plan.shape.cost)
    return dict(_kept_weights(plan) if plan.shape.states <= _KEPT_STATES else _weights(plan))


def joint_cost(dice: Dice, readings: Sequence[Reading], held: Held | None = None) -> Estimate:
    """What `joint` would take. It refuses the same rolls."""
    shape = _plan(dice, tuple(readings), held).shape
    return Estimate(shape.cost, shape.states)


def _weights(plan: Plan) -> dict[tuple[int, ...], int]:
    weights: defaultdict[tuple[int, ...], int] = defaultdict(int)
    for state, weight in plan.run().items():
        weights[plan.tallies.results(state)] += weight
    return weights


_kept_weights = lru_cache(maxsize=_KEPT_ROLLS)(_weights)


@lru_cache(maxsize=_KEPT_ROLLS)
def _plan(dice: Dice, readings: tuple[Reading, ...], held: Held | None) -> Plan:
    held = held or tuple(HeldPool((), pool.count) for pool in dice.all_pools)
    return plan_roll(dice, Reader.of(dice, readings), iter(held))
