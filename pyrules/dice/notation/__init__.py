"""Dice notation, as users of Roll20, Foundry, Avrae and rpg-dice-roller type it.

A form is read where the rollers that have it agree on it. Any other is refused with the clear form.
"""

from functools import lru_cache

from pyrules.dice.expression import Dice
from pyrules.dice.notation.advice import Unclear
from pyrules.dice.notation.grammar import EXAMPLE, Parser
from pyrules.dice.notation.markup import without_markup
from pyrules.dice.typed_text import plain
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_NOTATION, MAX_POOLS

__all__ = ["parse"]


def parse(text: str) -> Dice:
    """The roll that `text` describes. A plain number is a roll without dice."""
    return _parse_plain(plain(text, MAX_NOTATION))


# A sheet has the same few rolls in many rows, and is read many times.
@lru_cache(maxsize=256)
def _parse_plain(text: str) -> Dice:
    text = without_markup(text)
    if not text:
        raise PyrulesError(f"Type a roll, {EXAMPLE}.")
    try:
        return Parser(text).roll()
    except Unclear as unclear:
        options = (
            f"{_fix_unclear_forms(form)} {purpose}".strip() for form, purpose in unclear.forms(text)
        )
        raise PyrulesError(f"{unclear.reason} Write {', or '.join(options)}.") from None


def _fix_unclear_forms(text: str) -> str:
    """`text` with its other unclear forms put right too, so that advice can be typed as it is."""
    for _ in range(MAX_POOLS):
        try:
            Parser(text).roll()
            break
        except Unclear as unclear:
            text, _purpose = unclear.forms(text)[0]
        except PyrulesError:
            break
    return text
