"""The numbers that a game reads off a roll: its total, its highest die, how many sixes.

Each kind of reading is a tally that is kept die by die. Dice that fell and exact odds use the same
tallies, so they can't disagree.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from math import comb
from operator import add
from typing import Any, Literal, NamedTuple

from pyrules.dice.expression import Dice
from pyrules.dice.numbers import check_number
from pyrules.dice.rolled import Rolled, needs_faces
from pyrules.limits import MAX_DICE


class Reading(NamedTuple):
    """All but the total read the roll's own kept dice, and none of a bonus."""

    kind: Literal["total", "natural", "highest", "lowest", "count", "matches"]
    rank: int = 1
    """For highest and lowest: 2 is the second highest or lowest. A missing die reads 0."""
    low: int | None = None
    high: int | None = None
    """For count: the least and the greatest face that counts."""
    dropped: bool = False
    """Whether dice that were dropped are read too."""


class Tally(NamedTuple):
    """How one reading is worked out. What it keeps on the way is hashable and small."""

    empty: Any
    of_die: Callable[[int, int], Any]
    """From a die's value, and what it adds to the roll."""
    merged: Callable[[Any, Any], Any]
    result: Callable[[Any], int]
    size: Callable[[int, int], int]
    """How many different tallies some dice can give, from their number and that of their faces."""
    settled: Callable[[Any], Any] = lambda tally: tally
    """The same, made smaller once no die still to come can equal one in it."""


def tally_for(reading: Reading) -> Tally:
    if reading.kind == "count":
        return _count(reading.low, reading.high)
    if reading.kind in ("highest", "lowest"):
        return _rank_tally(reading.rank, descending=reading.kind == "highest")
    return _MATCHES if reading.kind == "matches" else _NATURAL


def read(rolled: Rolled, reading: Reading) -> int:
    if reading.kind == "total":
        return rolled.total
    if rolled.typed_sum is not None:
        return _read_sum(rolled, rolled.typed_sum, reading)
    tally = tally_for(reading)
    so_far = tally.empty
    for (pool, own, sign), part in zip(rolled.dice.placed(), rolled.pools, strict=True):
        for value, kept in part.dice:
            if own and (kept or reading.dropped):
                so_far = tally.merged(so_far, tally.of_die(value, sign * pool.score(value)))
    return tally.result(so_far)


def sum_will_do(dice: Dice, readings: Iterable[Reading] = ()) -> bool:
    """Whether one number, the sum of real dice, settles the total of `dice` and all `readings`."""
    placed = [each for each in dice.placed() if each.pool.count]
    alike = len({(each.sign, each.pool.successes is None) for each in placed}) <= 1
    if not dice.verdict or not alike or (dice.depth and len(dice.all_pools) > 1):
        return False
    enough = [Reading("total"), *[Reading("natural")] * all(each.own for each in placed)]
    return all(reading in enough for reading in readings)


def _read_sum(rolled: Rolled, typed_sum: int, reading: Reading) -> int:
    placed = zip(rolled.dice.placed(), rolled.pools, strict=True)
    unseen = [each for each, part in placed if each.pool.count and not part.faces]
    if reading != Reading("natural") or not all(each.own for each in unseen):
        raise needs_faces(rolled.dice)
    return typed_sum * unseen[0].sign * unseen[0].pool.sign


def _count(low: int | None, high: int | None) -> Tally:
    def of_die(value: int, _: int) -> int:
        return int((low is None or value >= low) and (high is None or value <= high))

    return Tally(0, of_die, add, int, lambda dice, _: dice + 1)


def _rank_tally(rank: int, descending: bool) -> Tally:
    check_number("A die’s rank", rank, 1, MAX_DICE)
    return Tally(
        (),
        lambda value, _: (value,),
        lambda some, others: tuple(sorted(some + others, reverse=descending)[:rank]),
        lambda best: best[-1] if len(best) == rank else 0,
        lambda dice, faces: _hands(min(dice, rank), faces),
    )


def _hands(dice: int, faces: int) -> int:
    return comb(dice + faces, dice)


def _largest_set(tally: tuple[int, tuple[int, ...]]) -> int:
    largest, unsettled = tally
    return max(largest, *Counter(unsettled).values()) if unsettled else largest


# The estimate of cost bounds the natural roll by its range, so its size here is one.
_NATURAL = Tally(0, lambda _, score: score, add, int, lambda *_: 1)
_MATCHES = Tally(
    (0, ()),
    lambda value, _: (0, (value,)),
    lambda some, others: (max(some[0], others[0]), tuple(sorted(some[1] + others[1]))),
    _largest_set,
    _hands,
    lambda tally: (_largest_set(tally), ()),
)
