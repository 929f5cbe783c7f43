"""What the odds keep track of: for part of a roll, its total and the tally of each reading."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, prod
from operator import call
from typing import Any, NamedTuple, TypeAlias

from pyrules.dice.expression import Dice
from pyrules.dice.odds.sums import add_sums
from pyrules.dice.pool import Pool
from pyrules.dice.readings import Reading, tally_for

Tallied: TypeAlias = tuple[Any, ...]
State: TypeAlias = tuple[int, Tallied]
Weights: TypeAlias = dict[State, int]
"""In how many equally likely ways each state comes about."""


class Tallies:
    """The tallies of several readings, side by side. The total needs none."""

    def __init__(self, readings: Sequence[Reading], pools: Sequence[Pool] = ()) -> None:
        self._readings = readings
        self._tallied = [reading for reading in readings if reading.kind != "total"]
        self._tallies = [tally_for(reading) for reading in self._tallied]
        self._mergers = [tally.merged for tally in self._tallies]
        kinds = {reading.kind for reading in self._tallied}
        self.empty: Tallied = tuple(tally.empty for tally in self._tallies)
        self.reads_natural = "natural" in kinds
        self.reads_dropped = any(reading.dropped for reading in self._tallied)
        # Matches among the dice of one pool can be settled face by face, which is far cheaper.
        self.settles = len(pools) == 1 and "matches" in kinds
        self._one_in = [
            min((_one_in(each, pool) for pool in pools), default=1) for each in self._tallied
        ]

    def of_die(self, value: int, score: int) -> Tallied:
        return tuple([tally.of_die(value, score) for tally in self._tallies])

    def merged(self, some: Tallied, others: Tallied) -> Tallied:
        return tuple(map(call, self._mergers, some, others))

    def dropped(self, tallied: Tallied) -> Tallied:
        """What is left of a tally when its dice are dropped."""
        if not self.reads_dropped:
            return self.empty
        each = zip(self._tallied, tallied, self.empty, strict=True)
        return tuple(tally if reading.dropped else empty for reading, tally, empty in each)

    def settled(self, tallied: Tallied) -> Tallied:
        return tuple(
            tally.settled(each) for tally, each in zip(self._tallies, tallied, strict=True)
        )

    def most(self, dice: int, faces: int) -> int:
        """How many different tallies there can be, leaving out the natural roll."""
        return prod(
            dice + 1
            if self.settles and reading.kind == "matches"
            else tally.size(ceil(dice / one_in), faces)
            for reading, tally, one_in in zip(
                self._tallied, self._tallies, self._one_in, strict=True
            )
        )

    def results(self, state: State) -> tuple[int, ...]:
        """The value of each reading."""
        total, tallied = state
        values = map(call, [tally.result for tally in self._tallies], tallied)
        return tuple([total if each.kind == "total" else next(values) for each in self._readings])

    def added(self, some: Weights, others: Weights) -> Weights:
        """Two independent parts together."""
        sums: defaultdict[Tallied, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        grouped = _by_tally(others).items()
        for tallied, totals in _by_tally(some).items():
            for other_tallied, other_totals in grouped:
                into = sums[self.merged(tallied, other_tallied)]
                add_sums(into, totals, other_totals)
        return {
            (total, tallied): weight
            for tallied, totals in sums.items()
            for total, weight in totals.items()
        }


class Reader(NamedTuple):
    """What is read of the dice at one place in a roll."""

    tallies: Tallies
    totals: bool = True
    """False where nothing reads their total, which then stays 0."""
    own: bool = True
    sign: int = 1

    @staticmethod
    def of(dice: Dice, readings: Sequence[Reading]) -> "Reader":
        tallies = Tallies(readings, dice.pools)
        return Reader(tallies, totals=any(reading.kind == "total" for reading in readings))

    def state(self, pool: Pool, value: int) -> State:
        """That of one kept die."""
        score = pool.sign * pool.score(value)
        tallied = self.tallies.of_die(value, self.sign * score) if self.own else self.tallies.empty
        return score if self.totals else 0, tallied


def _one_in(reading: Reading, pool: Pool) -> int:
    """Of the dice that `pool` may have, one in how many can matter to `reading`.

    Exploding tens add many dice, but a count of ones sees only the last of each run.
    """
    if reading.kind != "count" or not pool.adds_dice or pool.keep:
        return 1
    exploding = pool.telling_worths()[1]
    below = reading.high is not None and reading.high < min(exploding)
    above = reading.low is not None and reading.low > max(exploding)
    return 1 + pool.most_explosions if below or above else 1


def _by_tally(weights: Weights) -> dict[Tallied, list[tuple[int, int]]]:
    grouped = defaultdict(list)
    for (total, tallied), weight in weights.items():
        grouped[tallied].append((total, weight))
    return grouped
