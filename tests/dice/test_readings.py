from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pyrules.dice import (
    Bonus,
    DieAt,
    Reading,
    dice,
    entered,
    extended,
    holding,
    parse,
    read,
    roll,
    showing,
    sum_will_do,
    thrown_again,
    to_throw,
    with_face,
)
from pyrules.dice.mechanisms import explosion
from pyrules.dice.odds import joint, joint_cost
from pyrules.errors import PyrulesError
from tests.dice.strategies import rolls

TOTAL, NATURAL, MATCHES = Reading("total"), Reading("natural"), Reading("matches")
HIGHEST, LOWEST = Reading("highest"), Reading("lowest")
ONES, SIXES = Reading("count", high=1), Reading("count", low=6)
READINGS = [
    *(TOTAL, NATURAL, HIGHEST, LOWEST, MATCHES, ONES, Reading("highest", 2)),
    *(Reading("count", low=3, dropped=True), Reading("matches", dropped=True)),
]
BLESSED = Bonus("blessed", "Blessed", dice(1, 2) + 1)


def chances(weights):
    return {key: Fraction(weight, sum(weights.values())) for key, weight in weights.items()}


def runs_of(pool, added=0):
    """Each list of faces that one die can leave, with its chance."""
    weights = pool.weights()
    if added and added == pool.most_explosions:
        weights = {face: n for face, n in weights.items() if not pool.explodes_on(face, True)}
    for face, chance in chances(weights).items():
        more = runs_of(pool, added + 1) if pool.explodes_on(face, added > 0) else [([], 1)]
        yield from (([face, *rest], chance * further) for rest, further in more)


def every_fall(roll):
    each_die = [list(runs_of(pool)) for pool in roll.all_pools for _ in range(pool.count)]
    assume(prod(map(len, each_die)) < 300)
    for way in product(*each_die):
        typed = " ".join(str(face) for run, _ in way for face in run)
        yield entered(roll, typed), prod(chance for _, chance in way)


@pytest.mark.parametrize(
    ("text", "typed", "reading", "expected"),
    [
        ("min(5,1d6+2)", "6", TOTAL, 5),
        ("min(5,1d6+2)", "6", NATURAL, 6),
        ("(2d6+1)*2", "7", NATURAL, 7),
        ("{1d8,1d6+3}kh1", "5 4", NATURAL, 4),
        ("2d20kl1", "20 3", HIGHEST, 3),
        ("2d20kl1", "20 3", Reading("highest", dropped=True), 20),
        ("3d6", "2 6 4", Reading("lowest", 2), 4),
        ("2d6", "2 6", Reading("highest", 3), 0),
        ("2d6+3d8", "2 6 2 7 2", MATCHES, 3),
        ("2d6!", "6 6 1 3", SIXES, 2),
        ("2d6!!", "6 6 1 3", HIGHEST, 13),
        ("d66", "3 5", NATURAL, 35),
    ],
)
def test_a_reading_means_what_it_says(text, typed, reading, expected):
    assert read(entered(parse(text), typed), reading) == expected


def test_the_dice_of_a_bonus_count_only_in_the_total():
    rolled = entered(dice(1, 6).with_bonus(BLESSED), "1 2")
    assert [read(rolled, each) for each in (TOTAL, NATURAL, HIGHEST)] == [4, 1, 1]


def test_a_typed_sum_does_only_where_no_face_is_read():
    two = dice(2, 6)
    assert sum_will_do(two, [TOTAL, NATURAL])
    assert not sum_will_do(two, [MATCHES])
    assert not sum_will_do(two.with_bonus(BLESSED), [NATURAL])
    with pytest.raises(PyrulesError, match="Type each face"):
        read(entered(two, "7"), MATCHES)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    rolls(dice=("1d3", "2d3", "3d3", "1d4", "2dF"), most_pools=2),
    st.lists(st.sampled_from(READINGS), min_size=1, max_size=3),
    st.booleans(),
    st.none() | st.integers(0, 99),
)
def test_joint_odds_match_reading_every_way_the_dice_can_fall(asked, readings, blessed, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(explosion, "MAX_EXPLOSIONS", 2)
        patch.setattr("pyrules.dice.odds.plan.MAX_ODDS_COST", 10**40)
        asked = asked.with_bonus(BLESSED) if blessed else asked
        held, falls = None, every_fall(asked)
        if seed is not None:
            first = roll(asked, seed)
            picked = [die for die, face in showing(first).items() if face != 2]
            held = holding(first, picked)
            fresh = every_fall(to_throw(first, picked))
            falls = ((thrown_again(first, picked, again), chance) for again, chance in fresh)
        expected = Counter()
        for rolled, chance in falls:
            assert asked.bounds[0] <= rolled.total <= asked.bounds[1]
            expected[tuple(read(rolled, reading) for reading in readings)] += chance
        assert chances(joint(asked, readings, held)) == dict(expected)


def test_ones_and_sixes_of_a_large_pushed_pool_are_exact_and_cheap():
    pool = parse("20d6ro2ro3ro4ro5")
    one, other = Fraction(10, 36), Fraction(16, 36)
    expected = comb(20, 3) * comb(17, 4) * one**7 * other**13
    assert chances(joint(pool, [ONES, SIXES]))[3, 4] == expected
    assert joint_cost(pool, [ONES, SIXES]).cost < 200_000


def test_ones_and_successes_of_an_exploding_pool_are_affordable():
    found = chances(joint(parse("6d10!"), [ONES, Reading("count", low=8)]))
    assert found[6, 0] == Fraction(1, 10**6)
    assert joint_cost(parse("10d10!"), [ONES, Reading("count", low=8)]).states < 2_000


def test_matches_in_a_large_pool_are_exact():
    assert chances(joint(dice(10, 10), [MATCHES]))[1,] == Fraction(prod(range(1, 11)), 10**10)


def test_dice_thrown_again_stay_visible():
    first = entered(parse("2d6!+1d8+1"), "6 2 1 3")
    picked = [DieAt(0, 0), DieAt(1, 0)]
    asked = to_throw(first, picked)
    assert str(asked) == "1d6!+1d8"
    pushed = thrown_again(first, picked, entered(asked, "4 8"))
    assert str(pushed) == "2d6! (~6~, ~2~, 4, 1) + 1d8 (~3~, 8) + 1 = 14"
    assert list(showing(pushed).values()) == [4, 1, 8]


def test_a_die_that_is_set_is_judged_again_but_does_not_explode():
    rolled = with_face(entered(parse("2d6!kh1"), "2 4"), DieAt(0, 0), 6)
    assert str(rolled) == "2d6!kh1 (~2~, 6, ~4~) = 6"
    with pytest.raises(PyrulesError, match="1 to 6"):
        with_face(rolled, DieAt(0, 0), 7)


def test_more_dice_join_a_roll_of_which_only_the_sum_is_known():
    fresh = entered(BLESSED.amount, "2")
    rolled = extended(entered(dice(2, 6), "7"), dice(2, 6).with_bonus(BLESSED), fresh)
    assert str(rolled) == "2d6 (sum 7) + 1d2 (2) + 1 = 10"
    assert read(rolled, NATURAL) == 7
