"""Work that has been costed but not yet done.

Costs are in microseconds of Pyodide, fitted to timings. They are counted rather than clocked, so
that the same rolls are refused on every device.
"""

from collections import defaultdict
from collections.abc import Callable
from math import comb
from typing import NamedTuple

from pyrules.dice.odds.states import State, Tallies, Weights
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_ODDS_BITS, MAX_ODDS_COST

PER_STATE = 3.0
PER_TALLY = 1.5
_PER_PAIR = 0.5
_PER_FRACTION = 14


class Shape(NamedTuple):
    """Upper bounds on a distribution, and the cost of all the steps that lead to it."""

    states: int = 1
    span: int = 0
    """From the lowest total to the highest."""
    natural_span: int = 0
    slack: int = 0
    """The span of the total minus the natural roll. At 0, either one determines the other."""
    dice: int = 0
    faces: int = 0
    bits: float = 0
    """Of the sum of the weights."""
    cost: float = 0

    def beside(self, other: "Shape") -> "Shape":
        """This and `other` together, before any cost of combining them."""
        return Shape(
            self.states * other.states,
            self.span + other.span,
            self.natural_span + other.natural_span,
            self.slack + other.slack,
            self.dice + other.dice,
            max(self.faces, other.faces),
            self.bits + other.bits,
            self.cost + other.cost,
        )

    def with_cost(self, more: float) -> "Shape":
        return self._replace(cost=self.cost + more)

    def most_tallies(self, tallies: Tallies) -> int:
        naturals = self.natural_span + 1 if tallies.reads_natural else 1
        return min(self.states, naturals * tallies.most(self.dice, self.faces))

    def tighten(self, tallies: Tallies) -> "Shape":
        naturals = min(self.natural_span, self.slack) + 1 if tallies.reads_natural else 1
        most = (self.span + 1) * naturals * tallies.most(self.dice, self.faces)
        return self._replace(states=min(self.states, most))


class Plan:
    """A distribution that can be afforded, and how to work it out."""

    def __init__(self, tallies: Tallies, shape: Shape, run: Callable[[], Weights]) -> None:
        self.tallies = tallies
        self.shape = shape = shape.tighten(tallies)
        self.run = run
        afford(shape.states)
        per_fraction = _PER_FRACTION + shape.bits / 20 + (shape.bits / 250) ** 2
        afford(shape.cost + shape.states * per_fraction)
        if shape.bits > MAX_ODDS_BITS:
            raise _too_large()

    @staticmethod
    def certain(tallies: Tallies, total: int = 0) -> "Plan":
        return Plan(tallies, Shape(), lambda: {(total, tallies.empty): 1})

    def __add__(self, other: "Plan") -> "Plan":
        shape = self._sum_shape(other.shape)
        return Plan(self.tallies, shape, lambda: self.tallies.added(self.run(), other.run()))

    def repeat(self, count: int) -> "Plan":
        """The sum of `count` of these, by doubling."""
        if count < 2:
            return self if count else Plan.certain(self.tallies)
        half = self.repeat(count // 2)

        def run() -> Weights:
            weights = half.run()
            return self.tallies.added(weights, weights)

        even, kinds = count - count % 2, self.shape.states
        shape = half._sum_shape(half.shape._replace(cost=0))
        # The order of like parts doesn't matter.
        shape = shape._replace(states=min(shape.states, comb(even + kinds - 1, even)))
        doubled = Plan(self.tallies, shape, run)
        return doubled + self if count % 2 else doubled

    def map_states(self, change: Callable[[State], State], shape: Shape | None = None) -> "Plan":
        def run() -> Weights:
            weights: Weights = defaultdict(int)
            for state, weight in self.run().items():
                weights[change(state)] += weight
            return weights

        cost = self.shape.cost + self.shape.states * PER_STATE
        return Plan(self.tallies, (shape or self.shape)._replace(cost=cost), run)

    def _sum_shape(self, other: Shape) -> Shape:
        mine, tallies = self.shape, self.tallies
        both = mine.beside(other)
        merges = mine.most_tallies(tallies) * other.most_tallies(tallies)
        cost = both.states * per_product(mine.bits, other.bits) + merges * per_merge(tallies)
        both = both.tighten(tallies)
        return both.with_cost(cost + both.states * PER_STATE)


def per_product(bits: float, other_bits: float) -> float:
    """The cost of multiplying two weights and adding the product to a third."""
    return _PER_PAIR + (bits + other_bits) / 4_000 + bits * other_bits / 500_000


def per_merge(tallies: Tallies) -> float:
    return PER_TALLY * (1 + len(tallies.empty))


def afford(cost: float) -> None:
    """Refuse a cost past the limit. A count goes through this too, before a float can overflow."""
    if cost > MAX_ODDS_COST:
        raise _too_large()


def _too_large() -> PyrulesError:
    return PyrulesError(
        "This roll is too large for exact odds, though it can still be rolled. "
        "Try fewer dice, smaller dice, or keeping fewer.",
        code="too_large",
    )
