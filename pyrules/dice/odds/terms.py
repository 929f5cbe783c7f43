"""The odds of a whole roll, from those of its pools."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import product
from math import comb, prod
from typing import TypeAlias

from pyrules.dice.expression import Dice, Term
from pyrules.dice.follow_ups import HeldPool
from pyrules.dice.mechanisms.arithmetic import Arithmetic
from pyrules.dice.mechanisms.group import Group
from pyrules.dice.mechanisms.keep import kept_ranks
from pyrules.dice.odds.plan import PER_STATE, Plan, Shape, afford, per_merge, per_product
from pyrules.dice.odds.pools import plan_pool
from pyrules.dice.odds.states import Reader, State, Tallied, Tallies, Weights
from pyrules.dice.pool import Pool

_Hand: TypeAlias = tuple[tuple[State, ...], Tallied]
"""The parts of a group that may still be kept, from low to high, and the tally of the others."""


def plan_roll(dice: Dice, reader: Reader, held: Iterator[HeldPool]) -> Plan:
    """`held` gives what is known of each pool in turn."""
    plans = [
        _plan_term(term, reader._replace(own=reader.own and at < len(dice.terms)), held)
        for at, term in enumerate(dice.all_terms)
    ]
    if not plans or (dice.modifier and reader.totals):
        plans.insert(0, Plan.certain(reader.tallies, dice.modifier))
    return reduce(Plan.__add__, plans)


def _plan_term(term: Term, reader: Reader, held: Iterator[HeldPool]) -> Plan:
    if isinstance(term, Pool):
        return plan_pool(term, next(held), reader)
    inner = reader._replace(totals=True, sign=reader.sign * term.sign)
    parts = [plan_roll(part, inner, held) for part in term.parts]
    least, most = term.bounds
    shape = reduce(Shape.beside, (part.shape for part in parts))
    shape = shape._replace(span=most - least, slack=most - least + shape.natural_span)
    if isinstance(term, Arithmetic):
        plan = _arithmetic(term, parts, shape)
    elif len(kept_ranks(term.keep, len(parts))) == 1 and len(term.keep) == 1:
        plan = _best(term, parts, shape)
    else:
        plan = _hands(term, parts, shape)
    factor = term.sign * reader.totals
    if factor == 1:
        return plan
    shape = plan.shape._replace(span=plan.shape.span * reader.totals)
    return plan.map_states(lambda state: (factor * state[0], state[1]), shape)


def _arithmetic(term: Arithmetic, parts: list[Plan], shape: Shape) -> Plan:
    tallies = parts[0].tallies

    def run() -> Weights:
        weights: Weights = defaultdict(int)
        for way in product(*(part.run().items() for part in parts)):
            total = term.total([total for (total, _), _ in way])
            tallied = reduce(tallies.merged, [tallied for (_, tallied), _ in way])
            weights[total, tallied] += prod([weight for _, weight in way])
        return weights

    return Plan(tallies, shape.with_cost(shape.states * _per_step(tallies, shape)), run)


def _keeps_high(group: Group) -> bool:
    return not group.keep or group.keep[0].mode in ("kh", "dl")


def _best(group: Group, parts: list[Plan], shape: Shape) -> Plan:
    """Where one part is kept, each of its states is weighed against all that it beats at once."""
    tallies, high = parts[0].tallies, _keeps_high(group)

    def better(earlier: Weights, later: Weights) -> Weights:
        contest = [
            (total, side, tallied, weight)
            for side, states in enumerate((earlier, later))
            for (total, tallied), weight in states.items()
        ]
        contest.sort(key=lambda entry: entry[:2], reverse=not high)
        beaten: list[dict[Tallied, int]] = [defaultdict(int), defaultdict(int)]
        weights: Weights = defaultdict(int)
        for total, side, tallied, weight in contest:
            for other, other_weight in beaten[1 - side].items():
                weights[total, tallies.merged(tallied, other)] += weight * other_weight
            beaten[side][tallies.dropped(tallied)] += weight
        return weights

    steps = sum(part.shape.states for part in parts)
    if tallies.reads_dropped:
        steps *= shape.most_tallies(tallies)
    afford(steps)
    shape = shape._replace(states=steps).with_cost(steps * len(parts) * _per_step(tallies, shape))
    best = Plan(tallies, shape, lambda: reduce(better, (part.run() for part in parts)))
    return best.map_states(lambda state: (group.score(state[0]), state[1]))


def _hands(group: Group, parts: list[Plan], shape: Shape) -> Plan:
    """The parts join a hand one by one, and any that can no longer be kept leaves it."""
    tallies, high = parts[0].tallies, _keeps_high(group)
    ranks = kept_ranks(group.keep, len(parts))
    size = len(parts) - ranks.start if high else ranks.stop

    def joined(hand: _Hand, state: State) -> _Hand:
        held = sorted([*hand[0], state], key=lambda each: each[0])
        if len(held) <= size:
            return tuple(held), hand[1]
        _, leaving = held.pop(0 if high else -1)
        return tuple(held), tallies.merged(hand[1], tallies.dropped(leaving))

    def scored(hand: _Hand) -> State:
        total, tallied = 0, hand[1]
        for rank, (part_total, part) in enumerate(hand[0], ranks.start if high else 0):
            total += group.score(part_total) if rank in ranks else 0
            tallied = tallies.merged(tallied, part if rank in ranks else tallies.dropped(part))
        return total, tallied

    def run() -> Weights:
        hands: dict[_Hand, int] = {((), tallies.empty): 1}
        for part in parts:
            before, hands = hands, defaultdict(int)
            for state, weight in part.run().items():
                for hand, hand_weight in before.items():
                    hands[joined(hand, state)] += hand_weight * weight
        weights: Weights = defaultdict(int)
        for hand, weight in hands.items():
            weights[scored(hand)] += weight
        return weights

    ends = [end for part in group.parts for end in part.bounds]
    kinds = sum(part.shape.states for part in parts)
    if not tallies.empty:
        kinds = min(kinds, max(ends) - min(ends) + 1)
    most_hands = comb(kinds + size, size) * (
        shape.most_tallies(tallies) if tallies.reads_dropped else 1
    )
    hands, steps = 1, 0
    for part in parts:
        steps += hands * part.shape.states
        hands = min(hands * part.shape.states, most_hands)
    afford(steps)
    shape = shape._replace(states=hands)
    return Plan(tallies, shape.with_cost((steps + hands * size) * _per_step(tallies, shape)), run)


def _per_step(tallies: Tallies, shape: Shape) -> float:
    return 2 * PER_STATE + per_merge(tallies) + per_product(shape.bits / 2, shape.bits / 2)
