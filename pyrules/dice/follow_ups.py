"""Changing a roll after it fell: throwing some dice again, setting one, or adding more."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeAlias

from pyrules.dice.expression import Dice
from pyrules.dice.rolled import Face, Rolled, Run, dice_in, judge, needs_faces


class DieAt(NamedTuple):
    """One die that was picked up, with any that its explosions added."""

    pool: int
    """An index into `all_pools`."""
    die: int


class HeldPool(NamedTuple):
    values: tuple[int, ...]
    """Of the dice that stay on the table."""
    thrown: int
    """How many dice are still to be thrown."""


Held: TypeAlias = tuple[HeldPool, ...]
"""What is known of each of a roll's `all_pools`."""


def showing(rolled: Rolled) -> dict[DieAt, int]:
    """The value of each of the roll's own dice, kept or dropped."""
    placed = zip(rolled.dice.placed(), _runs(rolled), strict=True)
    return {
        DieAt(at, die): dice_in(pool, run)[0]
        for at, ((pool, own, _), runs) in enumerate(placed)
        for die, run in enumerate(runs)
        if own
    }


def to_throw(rolled: Rolled, picked: Collection[DieAt]) -> Dice:
    """The `picked` dice as a roll of their own, whose faces `thrown_again` takes."""
    held = zip(rolled.dice.all_pools, holding(rolled, picked), strict=True)
    pools = (
        pool._replace(count=thrown, sign=1, keep=(), successes=None)
        for pool, (_, thrown) in held
        if thrown
    )
    return Dice(tuple(pools), verdict=False)


def thrown_again(rolled: Rolled, picked: Collection[DieAt], fresh: Rolled) -> Rolled:
    """`rolled`, with the `picked` dice replaced by `fresh`, a roll of `to_throw`."""
    runs = (run for pool in _runs(fresh) for run in pool)
    return _replace_runs(rolled, dict(zip(sorted(set(picked)), runs, strict=True)))


def holding(rolled: Rolled, picked: Collection[DieAt]) -> Held:
    """What stays as it is when the `picked` dice are thrown again, for the odds of doing so."""
    picked = set(picked)
    held = []
    for at, (pool, runs) in enumerate(zip(rolled.dice.all_pools, _runs(rolled), strict=True)):
        staying = [run for die, run in enumerate(runs) if DieAt(at, die) not in picked]
        values = sorted(value for run in staying for value in dice_in(pool, run))
        held.append(HeldPool(tuple(values), len(runs) - len(staying)))
    return tuple(held)


def with_face(rolled: Rolled, die: DieAt, face: int) -> Rolled:
    """`rolled`, with one die turned to `face`. It wasn't thrown, so it doesn't explode."""
    rolled.dice.all_pools[die.pool].check_face(face)
    return _replace_runs(rolled, {die: [Face(face)]})


def extended(rolled: Rolled, dice: Dice, fresh: Rolled | None = None) -> Rolled:
    """`rolled` as a roll of `dice`, which has the same pools and then those of `fresh`."""
    fallen = [part.runs for part in rolled.pools] + (_runs(fresh) if fresh else [])
    return judge(dice, fallen, rolled.typed_sum)


def _runs(rolled: Rolled) -> list[list[Run]]:
    if rolled.typed_sum is not None:
        raise needs_faces(rolled.dice)
    return [part.runs for part in rolled.pools]


def _replace_runs(rolled: Rolled, new: Mapping[DieAt, Run]) -> Rolled:
    fallen = _runs(rolled)
    for (pool, die), run in new.items():
        fallen[pool][die] = [*(face._replace(rerolled=True) for face in fallen[pool][die]), *run]
    return judge(rolled.dice, fallen)
