"""A roll as a player would say it: “highest of d8 and d6, exploding, −1”.

A phrase is its dice and then clauses, each of which acts on all that comes before it.
A roll that only adds, such as 2d6+3, is its notation.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pyrules.dice.expression import Dice, Term
from pyrules.dice.mechanisms.arithmetic import Arithmetic
from pyrules.dice.mechanisms.condition import Condition
from pyrules.dice.mechanisms.group import Group
from pyrules.dice.mechanisms.keep import Keep, kept_ranks
from pyrules.dice.mechanisms.successes import Successes
from pyrules.dice.pool import Pool

_KEEPS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_ROUNDED = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded off"}


class _Phrase(NamedTuple):
    dice: str
    clauses: tuple[str, ...] = ()

    def then(self, *clauses: str) -> "_Phrase":
        return _Phrase(self.dice, (*self.clauses, *clauses))

    @property
    def text(self) -> str:
        return ", ".join((self.dice, *self.clauses))

    @property
    def is_plain(self) -> bool:
        return " " not in self.text

    @property
    def enclosed(self) -> str:
        """The roll in words, in brackets if its clauses might seem to cover what is around it."""
        return self.text if self.is_plain else f"({self.text})"


@lru_cache(maxsize=256)
def dice_words(roll: Dice) -> str:
    return _roll(roll).text.replace("-", "−")


def added_words(roll: Dice) -> str:
    """As an amount that is added to something else: “+1d4”, “−(1d6, exploding)”."""
    return "".join(_summands(roll.all_terms, roll.modifier)).replace("-", "−") or "+0"


def is_plain(roll: Dice) -> bool:
    """Whether its words are just its notation."""
    return _roll(roll).is_plain


def _roll(roll: Dice) -> _Phrase:
    terms = roll.all_terms
    if not terms:
        return _Phrase(str(roll.modifier))
    if (shared := _shared_clauses(terms)) is not None:
        pools = "".join(_sign(pool.sign) + _bare(pool) for pool in roll.all_pools)
        start, rest = _Phrase(pools.removeprefix("+"), shared), _summands((), roll.modifier)
    elif terms[0].sign > 0:
        start, rest = _term(terms[0]), _summands(terms[1:], roll.modifier)
    else:
        start, rest = _Phrase(""), _summands(terms, roll.modifier)
    added = "".join(rest)
    if start.is_plain:
        return _Phrase(start.dice + added)
    return start.then(added) if added else start


def _shared_clauses(terms: Sequence[Term]) -> tuple[str, ...] | None:
    """Where all the terms are pools under the same rules, those rules need saying only once."""
    found = {
        _pool(term).clauses if isinstance(term, Pool) and not (term.keep or term.tens) else None
        for term in terms
    }
    return found.pop() if len(found) == 1 else None


def _summands(terms: Sequence[Term], constant: int) -> Iterator[str]:
    for term in terms:
        yield _sign(term.sign) + _term(term).enclosed
    if constant:
        yield f"{constant:+}"


def _sign(sign: int) -> str:
    return "-" if sign < 0 else "+"


def _term(term: Term) -> _Phrase:
    if isinstance(term, Pool):
        return _pool(term)
    return _group(term) if isinstance(term, Group) else _arithmetic(term)


def _bare(pool: Pool) -> str:
    if pool.tens:
        return "a tens die" if pool.count == 1 else f"{pool.count} tens dice"
    return f"{pool.count}{pool.die}"


def _pool(pool: Pool) -> _Phrase:
    phrase = _Phrase(_bare(pool), tuple(_rules_of_each_die(pool)))
    # If explosions add dice, the number of dice to keep from is unknown.
    count = None if pool.adds_dice else pool.count
    return _keep_clause(phrase, pool.keep, count).then(*_count_clause(pool.successes))


def _rules_of_each_die(pool: Pool) -> Iterator[str]:
    if reroll := pool.reroll:
        faces = _join_words([_faces(each) for each in reroll.conditions])
        yield f"rerolling {faces}" if reroll.repeats else f"rerolling {faces} once"
    if explosion := pool.explosion:
        words = ["exploding once" if explosion.once else "exploding"]
        if explosion.on:
            words.append(f"on {_faces(explosion.on)}")
        if pool.adds_dice and (pool.keep or pool.successes):
            words.append("into more dice")
        if explosion.penetrates:
            words.append("at −1 a throw")
        yield " ".join(words)
    if pool.clamp and pool.clamp.least is not None:
        yield f"each at least {pool.clamp.least}"
    if pool.clamp and pool.clamp.most is not None:
        yield f"each at most {pool.clamp.most}"


def _keep_clause(phrase: _Phrase, keeps: Sequence[Keep], count: int | None) -> _Phrase:
    if count is not None:
        kept = kept_ranks(keeps, count)
        if len(kept) == count:
            return phrase
        if kept and (kept[0] == 0 or kept[-1] == count - 1):
            # Not “best”: where a roll must stay under a number, the highest is the worst.
            end = "lowest" if kept[0] == 0 else "highest"
            which = end if len(kept) == 1 else f"{end} {len(kept)}"
            return phrase._replace(dice=f"{which} of {phrase.dice}")
    return phrase.then(*(f"{_KEEPS[mode]} {number}" for mode, number in keeps))


def _count_clause(successes: Successes | None) -> Iterator[str]:
    if successes:
        yield f"counting {_faces(successes.success)}"
    if successes and successes.failure:
        yield f"taking one off for {_faces(successes.failure)}"


def _faces(condition: Condition) -> str:
    ending = {"=": "s", ">=": " or more", "<=": " or less"}[condition.comparison]
    return f"{condition.number}{ending}"


def _group(group: Group) -> _Phrase:
    lone_terms = [
        part.all_terms[0]
        for part in group.parts
        if len(part.all_terms) == 1 and part.all_terms[0].sign > 0 and not part.modifier
    ]
    shared = _shared_clauses(lone_terms) if len(lone_terms) == len(group.parts) else None
    if shared is None or any(isinstance(term, Pool) and term.successes for term in lone_terms):
        phrase = _Phrase(_join_words([_roll(part).enclosed for part in group.parts]))
    else:
        pools = (part.all_pools[0] for part in group.parts)
        phrase = _Phrase(_join_words([p.die if p.count == 1 else _bare(p) for p in pools]), shared)
    return _keep_clause(phrase, group.keep, len(group.parts)).then(*_count_clause(group.successes))


def _arithmetic(term: Arithmetic) -> _Phrase:
    operation, parts = term.operation, term.parts
    if operation == "abs":
        return _roll(parts[0]).then("without its sign")
    if operation in _ROUNDED:
        by = _operand(parts[1])
        division = "halved" if by == "2" else f"divided by {by}"
        return _roll(parts[0]).then(f"{division} and {_ROUNDED[operation]}")
    first, *others = sorted(parts, key=lambda part: not part.all_terms)
    lead = {"*": "times", "max": "at least", "min": "at most"}[operation]
    return _roll(first).then(*(f"{lead} {_operand(other)}" for other in others))


def _operand(roll: Dice) -> str:
    phrase = _roll(roll)
    is_sum = len(roll.all_terms) + bool(roll.modifier) > 1
    return f"({phrase.text})" if is_sum else phrase.enclosed


def _join_words(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
