"""What the rules reference makes of moves at a target."""

import re


def test_the_rulebook_says_what_a_move_does_to_its_target(cli):
    text = re.sub(r"\[(.*?)\]\(.*?\)|\*", r"\1", cli("rulebook", "essence-energy").out)
    for words in (
        "Against: the target’s Defense",
        "The target makes the move: Take a hit (Damage: a roll of Damage",
        "Stops: the roll that it opposes",
        "1 unless you change it, and unknown if you empty it",
    ):
        assert words in text
