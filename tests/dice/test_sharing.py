"""Dice that fell for one roll, standing in another."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pyrules.dice import doubled, entered, parse
from pyrules.dice.odds import odds
from pyrules.dice.sharing import left_to_throw, made_from


def every_fall(dice):
    faces = [pool.values for pool in dice.all_pools for _ in range(pool.count)]
    return [entered(dice, " ".join(map(str, fall))) for fall in product(*faces)]


@pytest.mark.parametrize(
    "text", ["1d4+2", "max(1d4-2,1)", "2d3kh1", "1d3-1d2", "{1d2,1d3}kh1", "2d3cs>=2"]
)
@pytest.mark.parametrize("is_larger_first", [False, True])
def test_a_roll_made_from_shared_dice_has_the_odds_of_its_own(text, is_larger_first):
    first, second = parse(text), doubled(parse(text))
    if is_larger_first:
        first, second = second, first
    totals = Counter()
    for fallen in every_fall(first):
        rest = left_to_throw(second, [fallen])
        assert bool(rest.terms) != is_larger_first
        totals.update(made_from(second, [fallen, more]).total for more in every_fall(rest))
    found = {total: Fraction(times, totals.total()) for total, times in totals.items()}
    assert found == odds(second).chances


def test_a_typed_sum_is_added_to_but_never_taken_apart():
    fallen = entered(parse("2d6+1"), "7")
    rest = left_to_throw(parse("4d6+1"), [fallen])
    assert made_from(parse("4d6+1"), [fallen, entered(rest, "9")]).total == 17
    assert left_to_throw(parse("1d6"), [fallen]) is None
    assert left_to_throw(parse("4d6kh3"), [fallen]) is None


def test_unlike_dice_are_not_shared():
    assert left_to_throw(parse("1d6+1d8"), [entered(parse("1d6+1d4"), "1 1")]) is None
