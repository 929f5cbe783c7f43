"""The odds of a pool. Where every die counts, they are those of one die, added up."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from math import log2

from pyrules.dice.follow_ups import HeldPool
from pyrules.dice.odds.plan import PER_STATE, Plan, Shape, per_merge
from pyrules.dice.odds.ranking import Bag, Draws, plan_ranked
from pyrules.dice.odds.states import Reader, Tallies, Weights
from pyrules.dice.pool import Pool


def plan_pool(pool: Pool, held: HeldPool, reader: Reader) -> Plan:
    tallies = reader.tallies
    if not held.values and not held.thrown:
        return Plan.certain(tallies)
    if pool.keep or (reader.own and tallies.settles):
        return _plan_kept_dice(pool, held, reader)
    plans = [_one_of(pool, reader, Shape(dice=1), [(value, 1)]) for value in held.values]
    if held.thrown:
        plans.append(_one_die(pool, reader).repeat(held.thrown))
    return reduce(Plan.__add__, plans)


def _one_die(pool: Pool, reader: Reader) -> Plan:
    """One die that is picked up, with any that it adds."""
    if pool.adds_dice:
        return _plan_exploding(pool, reader)
    if pool.explosion:
        values = _plan_compounding(pool)
        shape = _die_shape(pool, reader, values.shape.states, values.shape.span)
        shape = shape._replace(bits=values.shape.bits).with_cost(values.shape.cost)
        return Plan(reader.tallies, shape, lambda: _states(pool, reader, _totals(values)))
    return _throw(pool, reader, Bag())


def _plan_compounding(pool: Pool) -> Plan:
    """The value of one compounding die, as a total."""
    return _plan_compounding_die(pool.one_die)


@lru_cache(maxsize=16)
def _plan_compounding_die(die: Pool) -> Plan:
    """It is worked out once, since a game's rolls are made of the same few dice."""
    plan = _plan_exploding(die, Reader(Tallies(())))
    return Plan(plan.tallies, plan.shape, cache(plan.run))


def _totals(plan: Plan) -> list[tuple[int, int]]:
    return [(total, weight) for (total, _), weight in plan.run().items()]


def _plan_exploding(pool: Pool, reader: Reader) -> Plan:
    """Built from the last throw that a run can reach, back to its first."""
    tallies, depth = reader.tallies, pool.most_explosions
    throws = {
        bag: _throw(pool, reader, bag)
        for bag in (Bag(explodes, added) for explodes in (False, True) for added in (False, True))
    }
    going_on, throw = throws[Bag(True)].shape, _throw(pool, reader, Bag()).shape
    kinds = going_on.states
    # Each throw may move the total by a whole face, and not only by the span of the faces.
    reach = depth * (2 if pool.successes else pool.sides)
    shape = throw._replace(
        states=throw.states * (depth + 1) ** min(kinds, depth) * kinds ** min(kinds - 1, depth),
        span=throw.span + reach * reader.totals,
        natural_span=throw.natural_span + reach * reader.own,
        slack=throw.slack + (0 if reader.totals == reader.own else reach),
        dice=(depth + 1) * reader.own,
        bits=throw.bits * (depth + 1),
    ).tighten(tallies)
    per_state = PER_STATE + kinds * (per_merge(tallies) if tallies.empty else 0.5)
    shape = shape.with_cost(3 * throw.cost + depth * min(shape.states, 10**9) * per_state / 2)

    def run() -> Weights:
        weights = {bag: plan.run() for bag, plan in throws.items()}
        rest = weights[Bag(False, added=True)]
        for added in [True] * (depth - 1) + [False]:
            whole = sum(rest.values())
            rest = tallies.added(weights[Bag(True, added)], rest)
            for state, weight in weights[Bag(False, added)].items():
                rest[state] = rest.get(state, 0) + weight * whole
        return rest

    return Plan(tallies, shape, run)


def _throw(pool: Pool, reader: Reader, bag: Bag) -> Plan:
    size = len(pool.values)
    if bag.explodes and pool.explosion:
        size = pool.explosion.count_in(pool.values)
    spread = pool.values[-1] - pool.values[0] + (1 if pool.explosion else 0)
    shape = _die_shape(pool, reader, size, spread)
    shape = shape._replace(bits=_bits(pool)).with_cost(len(pool.values) * PER_STATE)
    return Plan(reader.tallies, shape, lambda: _states(pool, reader, bag.faces(pool)))


def _one_of(pool: Pool, reader: Reader, shape: Shape, faces: list[tuple[int, int]]) -> Plan:
    return Plan(reader.tallies, shape, lambda: _states(pool, reader, faces))


def _states(pool: Pool, reader: Reader, faces: Iterable[tuple[int, int]]) -> Weights:
    weights: Weights = defaultdict(int)
    for value, weight in faces:
        weights[reader.state(pool, value)] += weight
    return weights


def _bits(pool: Pool) -> float:
    return log2(len(pool.values)) * (2 if pool.reroll else 1)


def _die_shape(pool: Pool, reader: Reader, values: int, spread: int) -> Shape:
    """Of one die with so many `values`, the highest `spread` above the lowest."""
    scores = 1 - pool.successes.bounds[0] if pool.successes else spread
    return Shape(
        states=values,
        span=scores * reader.totals,
        natural_span=scores * reader.own,
        slack=0 if reader.totals == reader.own else scores,
        dice=int(reader.own),
        faces=spread + 1,
        cost=values * (PER_STATE + per_merge(reader.tallies)),
    )


def _plan_kept_dice(pool: Pool, held: HeldPool, reader: Reader) -> Plan:
    if pool.explosion and pool.explosion.compounds:
        values = _plan_compounding(pool)
        die = _one_die(pool, reader).shape._replace(faces=values.shape.states)
        return plan_ranked(pool, held, reader, die, lambda: Draws.of(_totals(values), held.thrown))
    die = _throw(pool, reader, Bag()).shape
    return plan_ranked(pool, held, reader, die, lambda: Draws.of_throws(pool, held.thrown))
