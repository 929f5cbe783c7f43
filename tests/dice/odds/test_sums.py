"""Sums of two totals, against a count of every pair."""

import random
from collections import Counter, defaultdict

import pytest

from pyrules.dice.odds.sums import add_sums


@pytest.mark.parametrize("seed", range(30))
def test_every_pair_counts_once_whatever_the_gaps_and_the_size_of_the_weights(seed):
    chance = random.Random(seed)
    bits = chance.choice([1, 8, 60, 200])
    some, others = (
        [(total, chance.randint(1, 2**bits)) for total in chance.sample(range(-20, 30), size)]
        for size in chance.choices([3, 17, 40, 50, 50], k=2)
    )
    expected, found = Counter({0: 5}), defaultdict(int, {0: 5})
    for total, weight in some:
        expected.update({total + other: weight * times for other, times in others})
    add_sums(found, some, others)
    assert found == expected
