"""What someone typed after rolling real dice: each face, or the dice's sum before modifiers."""

import re
from collections import deque

from pyrules.dice.expression import Dice
from pyrules.dice.mechanisms.explosion import Explosion
from pyrules.dice.pool import Pool
from pyrules.dice.readings import sum_will_do
from pyrules.dice.rolled import (
    FATE_SYMBOLS,
    Face,
    Rolled,
    Run,
    judge,
    needs_faces,
)
from pyrules.dice.typed_text import plain
from pyrules.errors import PyrulesError, quoted
from pyrules.limits import MAX_ENTERED_TEXT


def entered(dice: Dice, text: str) -> Rolled:
    """Read `text` as the faces of `dice` in order or, if it is one number, as their sum.

    A rerolled die is typed as it ended up. An exploding die is followed by the dice it added.
    """
    pools = [pool for pool in dice.all_pools if pool.count]
    numbers = _numbers(plain(text, MAX_ENTERED_TEXT), fate=any(pool.fate for pool in pools))
    if not pools and numbers not in ([], [0]):
        raise PyrulesError(f"{dice} rolls no dice, so there is nothing to type.")
    if pools and len(numbers) == 1 and not _is_lone_face(pools, numbers[0]):
        return _from_sum(dice, pools, numbers[0])
    return _from_faces(dice, numbers if pools else [])


def _numbers(text: str, fate: bool) -> list[int]:
    symbols = {symbol: value for value, symbol in FATE_SYMBOLS.items()}
    numbers: list[int] = []
    # A plus is a face of a Fate die. Between other dice it is only how people list them.
    for word in re.findall(r"[^ ,;]+" if fate else r"[^ ,;+]+", text):
        if fate and set(word) <= symbols.keys():
            numbers += (symbols[symbol] for symbol in word)
        elif re.fullmatch(r"[+-]?\d{1,10}", word):
            numbers.append(int(word))
        else:
            example = "+ - 0 +" if fate else "3 5"
            raise PyrulesError(
                f"{quoted(word)} is not a face of a die. Type the faces, such as “{example}”."
            )
    return numbers


def _is_lone_face(pools: list[Pool], number: int) -> bool:
    """With a single die, one number is its face, unless it is the sum of an explosion."""
    first = pools[0]
    summed = first.explosion and first.successes is None and number > first.sides
    return len(pools) == 1 and first.count == 1 and not summed


def _from_faces(dice: Dice, numbers: list[int]) -> Rolled:
    left = deque(numbers)
    fallen = [[_next_run(pool, left) for _ in range(pool.count)] for pool in dice.all_pools]
    missing = sum(run is None for runs in fallen for run in runs)
    if missing or left:
        needed = len(numbers) + missing - len(left)
        exploding = any(pool.explosion for pool in dice.all_pools)
        raise PyrulesError(
            f"{dice} needs {needed} {'face' if needed == 1 else 'faces'}, "
            f"and you typed {len(numbers) or 'none'}."
            + (" Each face that explodes adds another die." if exploding else "")
            + (" Leave out the modifier: it is added for you." if dice.modifier else "")
        )
    return judge(dice, [list(filter(None, runs)) for runs in fallen])


def _next_run(pool: Pool, left: deque[int]) -> Run | None:
    """Takes one die's throws from `left`. None if they run out first."""
    run: list[Face] = []
    while left:
        face = left.popleft()
        if pool.digits and face < 10 and left:
            face = 10 * face + left.popleft()
        pool.check_face(face)
        if not pool.can_stand(face):
            raise PyrulesError(f"{pool} rerolls every {face}. Type the face that it ended on.")
        explodes = pool.explodes_on(face, added=bool(run))
        run.append(Face(face))
        if not explodes:
            return run
    return None


def _from_sum(dice: Dice, pools: list[Pool], number: int) -> Rolled:
    if not sum_will_do(dice):
        raise needs_faces(dice)
    least, most = map(sum, zip(*(pool.bounds for pool in pools), strict=True))
    if not least <= number <= most or _is_skipped(pools, number):
        raise PyrulesError(
            f"The dice of {dice} can’t come to {number}"
            + ("" if least <= number <= most else f": they give {least} to {most}")
            + ". Type each face, or "
            + ("the number of successes." if pools[0].successes else "their sum before modifiers.")
        )
    return judge(dice, [()] * len(dice.all_pools), pools[0].sign * number)


def _is_skipped(pools: list[Pool], number: int) -> bool:
    """Whether exploding dice jump over `number`, as 1d6! does over 6 and 12."""
    first = pools[0]
    on_top_face = first.explosion in (Explosion(), Explosion(compounds=True))
    if len(pools) > 1 or not on_top_face or first.keep or first.successes or first.digits:
        return False
    return (number - first.count) % first.sides > first.count * (first.sides - 2)
