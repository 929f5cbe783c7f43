import itertools
from collections import Counter
from fractions import Fraction
from math import ceil, comb, floor, prod

import pytest

from pyrules.dice import Bonus, dice, highest, parse
from pyrules.dice.mechanisms import explosion
from pyrules.dice.odds import odds
from pyrules.errors import PyrulesError
from pyrules.limits import RAREST_EXPLOSION

KEEPS = {
    "": lambda faces: faces,
    "kh0": lambda faces: [],
    "kh1": lambda faces: faces[-1:],
    "kh2": lambda faces: faces[-2:],
    "kh5": lambda faces: faces[-5:],
    "kl1": lambda faces: faces[:1],
    "kl2": lambda faces: faces[:2],
    "kl4": lambda faces: faces[:4],
    "dh1": lambda faces: faces[:-1],
    "dh4": lambda faces: faces[:-4],
    "dl1": lambda faces: faces[1:],
    "dl4": lambda faces: faces[4:],
    "dh1dl1": lambda faces: faces[1:-1],
}
SCORES = {
    "": lambda face: face,
    "cs>=3": lambda face: face >= 3,
    "cs=2": lambda face: face == 2,
    "cs>=3df=1": lambda face: (face >= 3) - (face == 1),
    "cs<=1": lambda face: face <= 1,
}
REROLLS = {"": set(), "ro<=2": {1, 2}, "ro4": {4}, "ro>=3": {3, 4}}


def chances(text):
    return odds(parse(text)).chances


def every_way(rerolled, explosions):
    """Each run of faces that one d4 can leave on the table, with its chance."""
    shown = Counter(b if a in rerolled else a for a in range(1, 5) for b in range(1, 5))
    chance = {face: Fraction(ways, 16) for face, ways in shown.items()}
    if explosions is None:
        return [([face], chance[face]) for face in chance]
    return [
        ([4] * n + [face], chance[4] ** n * chance[face] / (1 - chance[4] * (n == explosions)))
        for n in range(explosions + 1)
        for face in (1, 2, 3)
    ]


@pytest.mark.parametrize("explode", ["", "!"])
@pytest.mark.parametrize("reroll", REROLLS)
def test_every_combination_of_suffixes_matches_brute_force(monkeypatch, reroll, explode):
    monkeypatch.setattr(explosion, "RAREST_EXPLOSION", 4**3)  # Two explosions: few enough to list.
    tables = Counter()
    for ways in itertools.product(every_way(REROLLS[reroll], 2 if explode else None), repeat=3):
        faces = tuple(sorted(face for run, _ in ways for face in run))
        tables[faces] += prod(chance for _, chance in ways)
    for keep, score in itertools.product(KEEPS, SCORES):
        expected = Counter()
        for faces, chance in tables.items():
            expected[sum(map(SCORES[score], KEEPS[keep](faces)))] += chance
        text = f"3d4{reroll}{explode}{keep}{score}"
        assert chances(text) == dict(expected), text


def test_sums_and_differences_match_brute_force():
    ways = itertools.product(range(1, 7), range(1, 7), range(1, 5), (-1, 0, 1), (-1, 0, 1))
    totals = Counter(max(a, b) - c + d + e - 2 for a, b, c, d, e in ways)
    found = chances("2d6kh1 - 1d4 + 2dF - 2")
    assert list(found.items()) == [(t, Fraction(n, 1296)) for t, n in sorted(totals.items())]


def test_bonuses_count_in_the_odds():
    blessed = dice(1, 20).with_bonus(Bonus("bless", "Bless", dice(1, 4) + 1))
    assert odds(blessed).mean == 14


@pytest.mark.parametrize(("text", "total"), [("7", 7), ("0d6", 0), ("0d6!kh1-2", -2), ("3d1", 3)])
def test_a_roll_without_chance_has_one_outcome(text, total):
    assert chances(text) == {total: 1}


def test_mean_and_target_match_known_figures():
    assert odds(parse("4d6dl1")).mean == Fraction(15869, 1296)
    advantage = odds(parse("2d20kh1"))
    assert advantage.at_least(11) == Fraction(3, 4)
    assert (advantage.at_least(-5), advantage.at_least(1), advantage.at_least(21)) == (1, 1, 0)


def test_a_contest_matches_brute_force():
    ways = itertools.product(range(1, 11), range(1, 7), range(1, 7))
    margins = [a + 2 - b - c for a, b, c in ways]
    contest = odds(parse("1d10+2")).against(odds(parse("2d6")))
    assert contest.win == Fraction(sum(margin > 0 for margin in margins), 360)
    assert contest.tie == Fraction(margins.count(0), 360)
    assert contest.lose == Fraction(sum(margin < 0 for margin in margins), 360)


def test_exploding_odds_are_those_of_endless_dice_up_to_the_cut():
    exploding = odds(parse("1d6!"))
    for total in range(1, 66):
        endless = Fraction(1, 6 ** (total // 6 + 1)) if total % 6 else 0
        assert exploding.chances.get(total, 0) == endless
    assert max(exploding.chances) == 71
    assert sum(exploding.chances.values()) == 1
    assert exploding.cut == Fraction(1, 6**12) < Fraction(1, RAREST_EXPLOSION)
    assert odds(parse("3d6")).cut == 0


def test_large_rolls_are_exact():
    assert chances("100d6")[102] == Fraction(comb(101, 2), 6**100)
    fewer_than_five_tens = sum(comb(40, n) * 9 ** (40 - n) for n in range(5))
    assert chances("40d10kh5")[50] == 1 - Fraction(fewer_than_five_tens, 10**40)


@pytest.mark.parametrize("text", ["200d6", "10d100", "1d10000", "20d10!kh5", "300d6cs>=5"])
def test_the_documented_large_rolls_have_odds(text):
    assert sum(chances(text).values()) == 1


@pytest.mark.parametrize(
    "text",
    ["1000d6", "50d100", "1d1000000", "100d20kh50", "3d9000kh2", "1000d2!kh9", "1000d1000cs>=2"],
)
def test_a_roll_past_the_limit_is_refused_before_any_work(monkeypatch, text):
    monkeypatch.delattr("pyrules.dice.Pool.weights")
    with pytest.raises(PyrulesError, match="too large for exact odds"):
        odds(parse(text))


def test_the_best_of_unlike_dice_matches_known_figures():
    assert odds(highest(dice(1, 8) + dice(1, 6))).mean == Fraction(251, 48)
    wild = odds(parse("{1d8!!,1d6!!}kh1"))
    assert (wild.at_least(4), wild.at_least(8)) == (Fraction(13, 16), Fraction(71, 288))


def test_a_second_tens_die_matches_the_known_figure():
    assert 1 - odds(parse("(2d10kl1-1)*10+1d10")).at_least(51) == Fraction(3, 4)


def test_a_pushed_pool_matches_the_known_figure():
    pushed = odds(parse("5d6ro2ro3ro4ro5cs=6 + 2d6ro<=5cs=6"))
    assert round(float(pushed.at_least(1)), 4) == 0.9052


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("min(10, 1d12+2)", [12], lambda a: min(10, a + 2)),
        ("max(1d4-2, 0)", [4], lambda a: max(a - 2, 0)),
        ("5-(2d4+1)*3", [4, 4], lambda a, b: 5 - (a + b + 1) * 3),
        ("1d4*1d6", [4, 6], lambda a, b: a * b),
        ("floor((1d8-4)/3)", [8], lambda a: floor((a - 4) / 3)),
        ("ceil(1d8/1d4)", [8, 4], lambda a, b: ceil(a / b)),
        ("round(1d8/2+1d4/4)", [8, 4], lambda a, b: floor(a / 2 + b / 4 + 0.5)),
        ("floor(1d6*1.5)", [6], lambda a: floor(a * 1.5)),
        ("-1d6//2", [6], lambda a: -a // 2),
        ("abs(1d6-1d4)", [6, 4], lambda a, b: abs(a - b)),
        ("{1d8,2d4+1}kh1", [8, 4, 4], lambda a, b, c: max(a, b + c + 1)),
        ("{1d8,1d4,1d6,3}dl2", [8, 4, 6], lambda *dice: sum(sorted([*dice, 3])[2:])),
        ("{1d8,1d4,1d6}dh1dl1", [8, 4, 6], lambda *dice: sorted(dice)[1]),
        ("{1d8,1d4+2}cs>=5", [8, 4], lambda a, b: (a >= 5) + (b >= 3)),
        ("2d6min2max5", [6, 6], lambda *dice: sum(min(max(die, 2), 5) for die in dice)),
        ("d66", [6, 6], lambda a, b: 10 * a + b),
        ("1d6rr1rr2", [4], lambda a: a + 2),
        ("1d4xo>=3", [4, 4], lambda a, b: a + b * (a >= 3)),
    ],
)
def test_each_form_has_the_odds_of_what_it_says(text, sides, total):
    totals = Counter(total(*way) for way in itertools.product(*(range(1, n + 1) for n in sides)))
    assert chances(text) == {t: Fraction(n, prod(sides)) for t, n in totals.items()}


def test_a_penetrating_die_loses_one_on_each_added_throw():
    found = chances("1d4!p")
    assert [found[total] for total in (3, 4, 6, 7)] == [Fraction(1, n) for n in (4, 16, 16, 64)]
