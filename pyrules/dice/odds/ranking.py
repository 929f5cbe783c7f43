"""The odds of a pool whose dice must be seen in order, because only some of them are kept.

The faces are visited from the best to the worst. At each, every case branches on how many dice
show it. A case is finished as soon as its kept dice are known.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import groupby
from math import comb, prod
from operator import add
from typing import NamedTuple, TypeAlias

from pyrules.dice.follow_ups import HeldPool
from pyrules.dice.mechanisms.explosion import Explosion
from pyrules.dice.mechanisms.keep import kept_ranks
from pyrules.dice.odds.plan import Plan, Shape, afford, per_merge, per_product
from pyrules.dice.odds.states import Reader, State, Weights
from pyrules.dice.pool import Pool

_PER_BRANCH = 12

_Faces: TypeAlias = list[tuple[int, int]]
"""Values with their weights."""
_Counts: TypeAlias = tuple[int, ...]


class Bag(NamedTuple):
    """Some of the faces that a throw can show."""

    explodes: bool | None = None
    """Those that explode, those that don't, or with None all."""
    added: bool = False
    """Of a throw that an explosion added."""

    def faces(self, pool: Pool) -> _Faces:
        return [
            (pool.worth(face, self.added), weight)
            for face, weight in pool.weights().items()
            if self.explodes in (None, pool.explodes_on(face, self.added))
        ]


class Draws(NamedTuple):
    """Dice drawn independently from some `bags` of faces.

    Each case says how many come from each bag, and by what its weights are multiplied.
    """

    bags: list[_Faces]
    cases: dict[_Counts, int]

    @staticmethod
    def of(faces: _Faces, count: int) -> "Draws":
        return Draws([faces], {(count,): 1})

    @staticmethod
    def of_throws(pool: Pool, count: int) -> "Draws":
        """A run is some throws that explode and one that doesn't, so each kind is a bag."""
        if not pool.explosion:
            return Draws.of(Bag().faces(pool), count)
        kinds = [Bag(explodes, added) for added in (False, True) for explodes in (False, True)]
        faces = [kind.faces(pool) for kind in kinds]
        bags = [each for at, each in enumerate(faces) if each not in faces[:at]]
        whole, last = sum(pool.weights().values()), sum(weight for _, weight in faces[2])
        depth = pool.most_explosions
        one_die: dict[_Counts, int] = {}
        for explosions in range(depth + 1):
            drawn = [0, 1, 1, explosions - 1] if explosions else [1, 0, 0, 0]
            counts = tuple(
                sum(number for number, each in zip(drawn, faces, strict=True) if each == bag)
                for bag in bags
            )
            # A shorter run is weighed as if its missing throws had been made.
            one_die[counts] = whole ** (depth - explosions - 1) * last if explosions < depth else 1
        cases = {(0,) * len(bags): 1}
        for _ in range(count):
            before, cases = cases, defaultdict(int)
            for counts, factor in before.items():
                for more, other_factor in one_die.items():
                    cases[tuple(map(add, counts, more))] += factor * other_factor
        return Draws(bags, cases)

    def with_held(self, values: tuple[int, ...]) -> "Draws":
        held = Counter(values)
        cases = {(*counts, *held.values()): factor for counts, factor in self.cases.items()}
        return Draws([*self.bags, *([(value, 1)] for value in held)], cases)


class _Case(NamedTuple):
    left: _Counts
    """How many dice of each bag show a face that is still to come."""
    skip: int
    """How many dice are dropped before the next is kept."""
    take: int


def plan_ranked(
    pool: Pool, held: HeldPool, reader: Reader, die: Shape, draws: Callable[[], Draws]
) -> Plan:
    """`die` is the shape of one of the pool's dice."""
    descending = not any(keep.mode == "kl" for keep in pool.keep)
    return Plan(
        reader.tallies,
        _shape(pool, held, reader, die, descending),
        lambda: _Ranking(pool, reader, draws().with_held(held.values), descending).run(),
    )


class _Ranking:
    def __init__(self, pool: Pool, reader: Reader, draws: Draws, descending: bool) -> None:
        self._pool, self._reader, self._tallies = pool, reader, reader.tallies
        self._sees_all = reader.own and reader.tallies.reads_dropped
        faces = (
            (value, bag, weight) for bag, each in enumerate(draws.bags) for value, weight in each
        )
        self._faces = sorted(faces, reverse=descending)
        self._to_come = [sum(weight for _, weight in bag) for bag in draws.bags]
        self._finished: Weights = defaultdict(int)
        self._cases: dict[_Case, Weights] = {}
        for counts, factor in draws.cases.items():
            count = sum(counts)
            kept = kept_ranks(pool.keep, count)
            skip = count - kept.stop if descending else kept.start
            case = _Case(counts, skip if kept else 0, len(kept))
            self._cases[case] = {(0, self._tallies.empty): factor}

    def run(self) -> Weights:
        for value, faces in groupby(self._faces, key=lambda face: face[0]):
            die = self._reader.state(self._pool, value)
            for _, bag, weight in faces:
                self._visit(die, bag, weight)
            if self._tallies.settles:
                self._cases = {
                    case: self._settle_weights(each) for case, each in self._cases.items()
                }
        return self._settle_weights(self._finished) if self._tallies.settles else self._finished

    def _visit(self, die: State, bag: int, weight: int) -> None:
        """Branch on how many dice of `bag` show the face that has this `weight`."""
        before, self._cases = self._cases, defaultdict(lambda: defaultdict(int))
        with_this = list(self._to_come)
        self._to_come[bag] -= weight
        kept, dropped = _Copies(self._reader, die), _Copies(self._reader, self._drop_die(die))
        for (left, skip, take), weights in before.items():
            enough = sum(left) if self._sees_all else skip + take
            unfinished = 0
            for showing in range(
                0 if self._to_come[bag] else left[bag], min(left[bag] + 1, enough)
            ):
                ways = comb(left[bag], showing) * weight**showing
                unfinished += ways * self._to_come[bag] ** (left[bag] - showing)
                taken = min(max(showing - skip, 0), take)
                rest = (*left[:bag], left[bag] - showing, *left[bag + 1 :])
                into = self._cases[_Case(rest, max(skip - showing, 0), take - taken)]
                self._add(into, weights, kept[taken], dropped[showing - taken], ways)
            if left[bag] >= enough:
                # However many more dice show this face, and whatever the others show.
                others = (with_this[at] ** count for at, count in enumerate(left) if at != bag)
                ways = (with_this[bag] ** left[bag] - unfinished) * prod(others)
                self._add(self._finished, weights, kept[take], dropped[enough - take], ways)

    def _add(self, into: Weights, weights: Weights, kept: State, dropped: State, ways: int) -> None:
        merged = self._tallies.merged
        more, tally = kept[0], merged(kept[1], dropped[1])
        if tally == self._tallies.empty:
            for (total, tallied), weight in weights.items():
                into[total + more, tallied] += weight * ways
        else:
            for (total, tallied), weight in weights.items():
                into[total + more, merged(tallied, tally)] += weight * ways

    def _drop_die(self, die: State) -> State:
        return 0, self._tallies.dropped(die[1])

    def _settle_weights(self, weights: Weights) -> Weights:
        settled: Weights = defaultdict(int)
        for (total, tallied), weight in weights.items():
            settled[total, self._tallies.settled(tallied)] += weight
        return settled


class _Copies:
    """The state of any number of dice that all have one state."""

    def __init__(self, reader: Reader, die: State) -> None:
        self._merged, self._die = reader.tallies.merged, die
        self._tallied = [reader.tallies.empty]

    def __getitem__(self, count: int) -> State:
        while len(self._tallied) <= count:
            self._tallied.append(self._merged(self._tallied[-1], self._die[1]))
        return count * self._die[0], self._tallied[count]


def _shape(pool: Pool, held: HeldPool, reader: Reader, die: Shape, descending: bool) -> Shape:
    tallies, explosion = reader.tallies, pool.explosion
    depth = pool.most_explosions if pool.adds_dice else 0
    fewest = held.thrown + len(held.values)
    most = fewest + held.thrown * depth
    sees_all = reader.own and tallies.reads_dropped
    bits = die.bits * held.thrown * (depth + 1)

    def of_dice(count: int, kept: int) -> Shape:
        # Where the number of dice varies, each may move the total by a whole face.
        reach = kept + (max(kept - fewest, 0) if depth else 0)
        seen = count if sees_all else kept
        hands = comb(seen + die.faces, seen) if seen < 50 else 10**30
        span, natural, slack = (reach * each for each in (die.span, die.natural_span, die.slack))
        shape = Shape(hands, span, natural, slack, seen * die.dice, die.faces, bits)
        return shape.tighten(tallies)

    cases = held.thrown * depth + 1
    if explosion and depth and explosion.penetrates:
        cases *= held.thrown + 1
    # Dice that explode on their top face are all placed at the first face, where the cases merge.
    merges = descending and (not depth or explosion == Explosion())
    count = fewest if merges else most
    ranks = kept_ranks(pool.keep, count)
    enough = count if sees_all else count - ranks.start if descending else ranks.stop
    result = of_dice(most, pool.kept_count(most))
    under_way = of_dice(max(count - 1, 0), max(len(ranks) - 1, 0)).states
    if merges and pool.kept_count(most) > len(ranks) + fewest:
        under_way *= cases
    afford(max(result.states, under_way))
    branches = (die.faces + len(set(held.values))) * (enough + 1) * (enough + 2) / 2
    branches *= 1 if merges else cases
    per_state = per_product(bits / 2, bits / 4) * 1.5 + (per_merge(tallies) if tallies.empty else 0)
    cost = branches * (_PER_BRANCH + (bits / 250) ** 2 + under_way * per_state / 5)
    cost += held.thrown * cases * depth * per_product(bits, 0) * 2
    return result.with_cost(die.cost + cost)
