import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.dice import Reading, entered, parse, roll
from pyrules.dice.odds import joint_cost
from pyrules.errors import PyrulesError
from tests.dice.strategies import rolls

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)
PIECES = [
    *"0126d%f+-*/(){}[]!<>= kxeps#,.−²٣\x1b",
    *("2d6", "4dF", "d20", "d66", "kh", "dl", "ro", "rr", "cs", "df", "xo", "min", "max("),
    *("floor(", "/r", "9" * 12, "1000d", " fire"),
]
texts = st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d10", "1d10"),
        ("D%", "1d100"),
        ("4df + 1", "4dF+1"),
        (" 2 D 20 KH + 5\n", "2d20kh1+5"),
        ("2d20kl", "2d20kl1"),
        ("4d6dh1", "4d6dh1"),
        ("4d6d1", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("1d6!-1", "1d6!-1"),
        ("1d6x", "1d6!"),
        ("1d6e6", "1d6!"),
        ("1d20ro1-1", "1d20ro1-1"),
        ("2d6 ro <= 2", "2d6ro<=2"),
        ("5d6 CS ≥ 5", "5d6cs>=5"),
        ("5d6cs>4", "5d6cs>=5"),
        ("5d6cs<3", "5d6cs<=2"),
        ("5d6cs6", "5d6cs=6"),
        ("1d8\u00a0−\u00a01", "1d8-1"),
        ("\ufeff\uff12\uff44\uff16 – 1", "2d6-1"),
        ("1d20 + -1", "1d20-1"),
        ("10 - (1d4 - (2 + d6))", "-1d4+1d6+12"),
        ("/r 1d20+5", "1d20+5"),
        ("/roll d20", "1d20"),
        ("!r2d6", "2d6"),
        ("[[1d20+5]]", "1d20+5"),
        ("2d6[fire] + 1d4 [cold, 2 rounds] # Frost brand", "2d6+1d4"),
        ("1d20+5 Roll for initiative", "1d20+5"),
        ("1d20 rogue, vs AC 15", "1d20"),
        ("2d6 red", "2d6"),
        ("4d6 // strength", "4d6"),
        ("2d6 × 10", "2d6*10"),
        ("(2+1)d(2*3)", "3d6"),
        ("1d6+4/2", "1d6+2"),
        ("2d6mi2ma5", "2d6min2max5"),
        ("(1d8, 2d4+1)kh1", "{1d8,2d4+1}kh1"),
        ("{1d8, 1d6}", "1d8+1d6"),
        ("5d10x10", "5d10!"),
        ("5d10x>8", "5d10!>=9"),
        ("5d6!!5", "5d6!!=5"),
        ("5d6!pl1", "5d6!dl1"),
        ("1d20rr<3", "1d20rr<=2"),
        ("5d10cs>=6df1", "5d10cs>=6df=1"),
        ("5d10cf<3", "5d10cs<=2"),
        ("8d6sd", "8d6"),
        ("2d20khcs>=15", "2d20kh1cs>=15"),
        ("2d10 klcs6", "2d10kl1cs=6"),
        ("4d6xklcs>=5", "4d6!kl1cs>=5"),
        ("4d6 xkh2", "4d6!kh2"),
        ("4d6khsd", "4d6kh1"),
        ("7", "7"),
        ("1-1", "0"),
    ],
)
def test_what_people_type_is_read(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "clear"),
    [
        ("6d6>5", "6d6cs>=5"),
        ("6d6>=5", "6d6cs>=5"),
        ("2d6r1", "2d6ro1"),
        ("4d6r<2", "4d6ro<=2"),
        ("4dFro-1", "4dfro=-1"),
        ("4d6k3", "4d6kh3"),
        ("2d6ro<3", "2d6ro<=2"),
        ("4d6kh3!", "4d6!kh3"),
        ("2d20kh1ro1", "2d20ro1kh1"),
        ("4d6e6ro1", "4d6ro1!"),
        ("4d6ro1e6", "4d6ro1!"),
        ("1d20cs>19", "1d20cs>=20"),
        ("4d6k3+2", "4d6kh3+2"),
        ("1d4+4d6r1k3+2d6k1-2", "1d4+4d6ro1kh3+2d6kh1-2"),
        ("1d20cs>=19+5", "1d20+5"),
        ("1d20cs>=19+5", "(1d20cs>=19)+5"),
        ("3d6!>4+1", "3d6!>=5+1"),
        ("3d6x5", "3d6*5"),
        ("2d6 x 10", "2d6*10"),
        ("5d10>6f1", "5d10cs>=6df=1"),
        ("5d10cs>=6cf=1", "5d10cs>=6df=1"),
        ("1d6/2+1", "floor(1d6/2)+1"),
        ("3+(2d6+1)/2", "3+floor((2d6+1)/2)"),
    ],
)
def test_a_form_that_dialects_disagree_on_is_refused_with_the_clear_one(typed, clear):
    with pytest.raises(PyrulesError, match=f"(Write|or) {re.escape(clear)}[ .]"):
        parse(typed)
    parse(clear)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a roll"),
        ("3D", "which die.*3d6"),
        ("3D+2", "which die"),
        ("1d6+", "ends too soon"),
        ("1d6 2", r"Put a \+"),
        ("8d6 d4", r"Put a \+"),
        ("1d6+1.5", "whole numbers"),
        ("(1d6", "never closed"),
        ("1d6)", "has no"),
        ("1d20 adv", "2d20kh1"),
        ("1d20 with advantage", "2d20kh1"),
        ("1d6 fire + 1d4 cold", "more of the roll"),
        ("4d6 drop lowest", "more of the roll"),
        ("4d6u", "suffix “u”"),
        ("4d6 mt", "suffix “mt”"),
        ("4d6sf<3", "suffix “sf”"),
        ("4d6zz", "no suffix “zz”"),
        ("4d6+2 kh3", "straight after its dice"),
        ("{4d6+3d8}kh1", "ambiguous"),
        ("2d6ro1min2", "which comes first"),
        ("1d6rr<=6", "for ever"),
        ("1d6!>=1", "for ever"),
        ("1d6!7", "never explode"),
        ("(1d4)d6", "can’t itself be rolled"),
        ("sqrt(1d6)", "no function"),
        ("1d6**2", "no “\\*\\*”"),
        ("(" * 400 + "1d6" + ")" * 400, "nested at most"),
        ("1d6" + "*2" * 400, "nested at most"),
        ("1d20+[[1d4]]", "parentheses"),
        ("(1d6+1d8)kh1", "straight after its dice"),
        ("4d6kh3dl1", "already keeps"),
        ("5d6cs", "needs a target"),
        ("5d6cs>=", "needs a number"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(PyrulesError, match=cause):
        parse(typed)


@SEEDED
@given(rolls())
def test_notation_reads_back_as_the_same_roll(dice):
    assert parse(str(dice)) == dice


@SEEDED
@given(st.sampled_from(["", "3d6"]), texts, texts)
def test_any_text_gives_a_roll_or_a_printable_refusal(start, notation, typed):
    try:
        dice = parse(start + notation)
        shown = f"{roll(dice, 1)} {joint_cost(dice, [Reading('total')])} {entered(dice, typed)}"
    except PyrulesError as error:
        shown = str(error)
    assert shown.isprintable()


@SEEDED
@given(rolls(), st.integers())
def test_typing_the_faces_of_a_roll_gives_its_total(dice, seed):
    rolled = roll(dice, seed)
    shown = [face.value for part in rolled.pools for face in part.faces if not face.rerolled]
    assert entered(dice, " ".join(map(str, shown))).total == rolled.total
