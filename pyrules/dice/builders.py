"""The functions that formulas build rolls with. Each acts on its roll as it stands, or refuses."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

from pyrules.dice.expression import Dice, Term, as_roll, combine_rolls
from pyrules.dice.mechanisms.arithmetic import Arithmetic, Rounding
from pyrules.dice.mechanisms.condition import Condition
from pyrules.dice.mechanisms.explosion import Explosion
from pyrules.dice.mechanisms.group import Group
from pyrules.dice.mechanisms.keep import Keep
from pyrules.dice.mechanisms.reroll import Reroll
from pyrules.dice.mechanisms.successes import Successes
from pyrules.dice.pool import MECHANISMS, Pool
from pyrules.errors import PyrulesError, quoted

_ACTIONS = {
    "reroll": "reroll",
    "explosion": "explode",
    "clamp": "limit its faces",
    "keep": "keep or drop dice",
    "successes": "count successes",
}


@lru_cache(maxsize=256, typed=True)
def dice(count: int, sides: int) -> Dice:
    """`count` dice with faces from 1 to `sides`. No dice at all is a roll too."""
    return Dice.of(Pool(count, sides))


def fate(count: int) -> Dice:
    """`count` Fate dice, each −1, 0 or +1."""
    return Dice.of(Pool(count, 3, fate=True))


def tens(count: int) -> Dice:
    """`count` tens dice, each 0, 10 and so on to 90. One of them and a d10 make a d100."""
    return Dice.of(Pool(count, 100, tens=True))


def d66(count: int = 1) -> Dice:
    """`count` pairs of d6, each read as tens and units."""
    return Dice.of(Pool(count, 66, digits=True))


def highest(roll: Dice, keep: int = 1) -> Dice:
    """Count only the `keep` highest dice, like or unlike."""
    return _apply_keep(roll, Keep("kh", keep))


def lowest(roll: Dice, keep: int = 1) -> Dice:
    """Count only the `keep` lowest dice, like or unlike."""
    return _apply_keep(roll, Keep("kl", keep))


def successes(roll: Dice, target: int) -> Dice:
    """Count the dice that show `target` or more, instead of adding them."""
    return _on_each_pool(roll, "successes", Successes(Condition(">=", target)))


def explode(roll: Dice, at_least: int | None = None) -> Dice:
    """Each top face, or each of `at_least` or more, adds another die."""
    return _on_each_pool(roll, "explosion", Explosion(_from(at_least)))


def compound(roll: Dice, at_least: int | None = None) -> Dice:
    """Like `explode`, but the added throws are part of the die that set them off."""
    return _on_each_pool(roll, "explosion", Explosion(_from(at_least), compounds=True))


def reroll(roll: Dice, at_most: int) -> Dice:
    """Roll again, once, each die that shows `at_most` or less."""
    return _on_each_pool(roll, "reroll", Reroll((Condition("<=", at_most),)))


def reroll_faces(roll: Dice, faces: Iterable[int]) -> Dice:
    """Roll again, once, each die that shows one of `faces`."""
    conditions = [Condition("=", face) for face in sorted(set(faces))]
    lowest_face = min((pool.values[0] for pool in roll.pools), default=1)
    unbroken = sum(each.number == lowest_face + at for at, each in enumerate(conditions))
    if unbroken > 1 and conditions[0].number == lowest_face:
        conditions[:unbroken] = [Condition("<=", lowest_face + unbroken - 1)]
    return _on_each_pool(roll, "reroll", Reroll(tuple(conditions))) if conditions else roll


def faces(roll: Dice) -> Dice:
    """The same dice, to be read one by one rather than totalled."""
    return Dice(roll.terms, roll.constant, roll.bonuses, verdict=False)


def advantage(roll: Dice) -> Dice:
    """Throw the roll's own dice twice, and keep the higher total."""
    return _twice(roll, Keep("kh", 1))


def disadvantage(roll: Dice) -> Dice:
    """Throw the roll's own dice twice, and keep the lower total."""
    return _twice(roll, Keep("kl", 1))


def dice_of(roll: Dice) -> Dice:
    """Only the roll's dice and its modifiers' dice, without any arithmetic on their total."""
    terms: list[Term] = []
    for term in roll.all_terms:
        if isinstance(term, Arithmetic):
            inner = (each for part in term.parts for each in dice_of(part).terms)
            terms += (each._replace(sign=each.sign * term.sign) for each in inner)
        elif isinstance(term, Group):
            terms.append(term._replace(parts=tuple(map(dice_of, term.parts))))
        else:
            terms.append(term)
    return Dice(tuple(terms), verdict=roll.verdict)


def doubled(roll: Dice) -> Dice:
    """The roll with twice its dice, those of its modifiers included. All else stays as it is."""
    terms = tuple(each for term in roll.terms for each in _doubled_term(term))
    bonuses = tuple(
        bonus._replace(amount=doubled(bonus.amount)) if isinstance(bonus.amount, Dice) else bonus
        for bonus in roll.bonuses
    )
    return Dice(terms, roll.constant, bonuses, roll.verdict)


def _doubled_term(term: Term) -> tuple[Term, ...]:
    """Doubles one term. A “keep the highest” is thrown twice, so that twice as many are kept."""
    if isinstance(term, Arithmetic):
        return Dice.of(term._replace(parts=tuple(map(doubled, term.parts)))).terms
    if isinstance(term, Pool) and not term.keep:
        return (term._replace(count=2 * term.count),)
    return term, *dice_of(Dice((term,))).terms


def maximum(*values: int | Dice) -> Dice:
    """The highest total among rolls and numbers."""
    return _extreme("max", values)


def minimum(*values: int | Dice) -> Dice:
    """The lowest total among rolls and numbers."""
    return _extreme("min", values)


def divided(roll: int | Dice, by: int | Fraction | Dice, rounding: Rounding) -> Dice:
    """The total of `roll` over `by`, made whole. "round" takes a half up."""
    if isinstance(by, Fraction):
        return combine_rolls(rounding, roll * by.denominator, by.numerator)
    return combine_rolls(rounding, roll, by)


def _from(at_least: int | None) -> Condition | None:
    return None if at_least is None else Condition(">=", at_least)


def _extreme(which: Literal["min", "max"], values: Iterable[int | Dice]) -> Dice:
    """Rolls compete, so that the losers' dice are dropped. A number only limits the winner."""
    parts = list(map(as_roll, values))
    rolls = [part for part in parts if part.all_pools or part.bonuses]
    numbers = [part.constant for part in parts if not (part.all_pools or part.bonuses)]
    keep = Keep("kh" if which == "max" else "kl", 1)
    best = [Dice.of(Group(tuple(rolls), (keep,)))] if len(rolls) > 1 else rolls
    if not numbers:
        return best[0]
    limit = max(numbers) if which == "max" else min(numbers)
    return combine_rolls(which, limit, *best) if best else as_roll(limit)


def _twice(roll: Dice, keep: Keep) -> Dice:
    if not any(pool.count for pool in roll.pools):
        return roll
    match roll.terms:
        case [Pool(count=1, sign=1, keep=(), successes=None) as die] if not die.adds_dice:
            return roll.with_terms((die._replace(count=2, keep=(keep,)),))
    own = Dice(roll.terms)
    return roll.with_terms((Group((own, own), (keep,)),))


def _apply_keep(roll: Dice, keep: Keep) -> Dice:
    pools = _open_pools(roll, "keep")
    if len(pools) == 1:
        return _on_each_pool(roll, "keep", (keep,))
    if any(pool.sign < 0 for pool in pools):
        raise PyrulesError(f"{quoted(roll)} subtracts dice, so it has no highest or lowest die.")
    if any(pool.adds_dice for pool in pools):
        raise PyrulesError(
            f"Unlike dice that explode, as in {quoted(roll)}, can’t be kept one by one. "
            "Use compound(…) in place of explode(…), so that each stays one die."
        )
    each_die = tuple(Dice((pool._replace(count=1),)) for pool in pools for _ in range(pool.count))
    return roll.with_terms(Dice.of(Group(each_die, (keep,))).terms) if each_die else roll


def _on_each_pool(roll: Dice, mechanism: str, rule: Any) -> Dice:
    pools = [pool._replace(**{mechanism: rule}) for pool in _open_pools(roll, mechanism)]
    for pool in pools:
        pool.check()
    return roll.with_terms(tuple(pools))


def _open_pools(roll: Dice, mechanism: str) -> list[Pool]:
    """The roll's own terms, if they are all pools that `mechanism` can still act on."""
    action = _ACTIONS[mechanism]
    if not roll.terms:
        raise PyrulesError(f"{quoted(roll)} has no dice, so it can’t {action}.")
    return [_open_pool(roll, term, mechanism) for term in roll.terms]


def _open_pool(roll: Dice, term: Term, mechanism: str) -> Pool:
    action = _ACTIONS[mechanism]
    if not isinstance(term, Pool):
        raise PyrulesError(
            f"{quoted(roll)} is a total, so it can’t {action}. Do that to the dice inside it."
        )
    if getattr(term, mechanism):
        raise PyrulesError(f"{quoted(roll)} can’t {action} a second time.")
    for later in MECHANISMS[MECHANISMS.index(mechanism) :]:
        if getattr(term, later):
            raise PyrulesError(
                f"{quoted(roll)} can’t {action} now. "
                f"Have it {action} first, and then {_ACTIONS[later]}."
            )
    return term
