"""Letting dice that fell for one roll stand in another, which has more of them or fewer."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pyrules.dice.expression import Dice
from pyrules.dice.pool import Pool
from pyrules.dice.readings import sum_will_do
from pyrules.dice.rolled import Rolled, Run, judge


def left_to_throw(dice: Dice, fallen: Sequence[Rolled]) -> Dice | None:
    """What `dice` has beyond those that have `fallen`. None if it can't be made from them."""
    needed, there = _by_kind([dice]), _by_kind([each.dice for each in fallen])
    if not (needed and there and (needed <= there or there <= needed)):
        return None
    # A typed sum can't be taken apart.
    is_summed = any(each.typed_sum is not None for each in fallen)
    if is_summed and not (there <= needed and _goes_by_sum(dice, fallen)):
        return None
    pools = tuple(die._replace(count=count) for die, count in (needed - there).items())
    return Dice(pools, verdict=_goes_by_sum(dice, fallen))


def made_from(dice: Dice, fallen: Sequence[Rolled]) -> Rolled:
    """`dice` as a roll of the first such dice among those that have `fallen`."""
    if any(each.typed_sum is not None for each in fallen):
        return judge(dice, [()] * len(dice.all_pools), sum(map(_sum_of, fallen)))
    runs = defaultdict[Pool, list[Run]](list)
    for part in (part for each in fallen for part in each.pools):
        runs[part.pool.one_die] += part.runs
    taken = [[runs[pool.one_die].pop(0) for _ in range(pool.count)] for pool in dice.all_pools]
    return judge(dice, taken)


def _by_kind(rolls: Sequence[Dice]) -> Counter[Pool]:
    found = Counter[Pool]()
    for pool in (pool for dice in rolls for pool in dice.all_pools):
        found[pool.one_die] += pool.count
    return +found


def _goes_by_sum(dice: Dice, fallen: Sequence[Rolled]) -> bool:
    """Whether all these rolls just add their dice up."""
    rolls = [dice, *(each.dice for each in fallen)]
    pools = (pool for each in rolls for pool in each.all_pools)
    is_plain = all(pool._replace(count=1) == pool.one_die for pool in pools)
    return is_plain and all(map(sum_will_do, rolls))


def _sum_of(rolled: Rolled) -> int:
    return (rolled.typed_sum or 0) + sum(part.total for part in rolled.pools)
