import re

import pytest
from hypothesis import given

from pyrules.dice import added_words, dice_words, is_plain, parse
from tests.dice.strategies import rolls


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("2d6+3", "2d6+3"),
        ("1d8+1d4-1", "1d8+1d4−1"),
        ("4dF+1", "4dF+1"),
        ("3-1d6", "−1d6+3"),
        ("{1d8!!,1d6!!}kh1-1", "highest of d8 and d6, exploding, −1"),
        ("{1d20+3,1d20}kl1", "lowest of 1d20+3 and 1d20"),
        ("4d6cs>=5", "4d6, counting 5 or more"),
        ("max(0,1d8-2)", "1d8−2, at least 0"),
        ("min(6,4d6)", "4d6, at most 6"),
        ("floor((1d12+4)/2)", "1d12+4, halved and rounded down"),
        ("ceil(1d20/3)", "1d20, divided by 3 and rounded up"),
        ("2*(1d6+2)", "1d6+2, times 2"),
        ("1d6*(1d4+1)", "1d6, times (1d4+1)"),
        ("2d20kh1+3", "highest of 2d20, +3"),
        ("4d6dl1", "highest 3 of 4d6"),
        ("5d6dh1dl1", "5d6, dropping the highest 1, dropping the lowest 1"),
        ("2d6!+1d8!+2", "2d6+1d8, exploding, +2"),
        ("1d8+1d6!", "1d8+(1d6, exploding)"),
        ("4d6!kh3", "4d6, exploding into more dice, keeping the highest 3"),
        ("2d6ro<=2", "2d6, rerolling 2 or less once"),
        ("6d10cs>=8df=1", "6d10, counting 8 or more, taking one off for 1s"),
        ("2dTkl1+1d10", "lowest of 2 tens dice, +1d10"),
    ],
)
def test_a_roll_is_worded_as_a_player_would_say_it(notation, words):
    assert dice_words(parse(notation)) == words


def test_an_added_roll_keeps_its_clauses_to_itself():
    added = [added_words(parse(each)) for each in ("1d4", "-1d6!", "2d6kh1+1", "0")]
    assert added == ["+1d4", "−(1d6, exploding)", "+(highest of 2d6)+1", "+0"]


@given(rolls())
def test_no_roll_is_worded_with_a_rollers_signs(roll):
    words = dice_words(roll)
    assert not re.search(r"[{}!<>=*/]|\d(k[hl]|d[hlf]|cs|r[or]|xo|m[ia])|[a-z]\(", words)
    assert all(pool.die in words for pool in roll.all_pools)
    if is_plain(roll):
        assert parse(words).bounds == roll.bounds
