"""Every way in which a small roll can fall, for questions that no reading answers."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from pyrules.dice.expression import Dice
from pyrules.dice.pool import Pool
from pyrules.dice.rolled import Face, Rolled, Run, judge
from pyrules.errors import PyrulesError, quoted


def count_falls(dice: Dice) -> int:
    """An upper bound on the ways that the dice can fall, ignoring the order of equal dice."""
    return prod(comb(len(pool.values) + pool.count - 1, pool.count) for pool in dice.all_pools)


def falls(dice: Dice) -> Iterator[tuple[Rolled, Fraction]]:
    """Yields each way that the dice can fall, with its chance."""
    if any(pool.explosion for pool in dice.all_pools):
        message = f"{quoted(dice)} explodes, so these odds are known once it has fallen."
        raise PyrulesError(message, code="too_large")
    for fall in product(*map(_pool_falls, dice.all_pools)):
        yield judge(dice, [runs for runs, _ in fall]), Fraction(prod(share for _, share in fall))


def _pool_falls(pool: Pool) -> Iterator[tuple[list[Run], Fraction]]:
    weights = {face: weight for face, weight in pool.weights().items() if weight}
    whole = sum(weights.values()) ** pool.count
    for faces in combinations_with_replacement(weights, pool.count):
        orders = factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
        ways = orders * prod(weights[face] for face in faces)
        yield [[Face(face)] for face in faces], Fraction(ways, whole)
