"""A roll as a value: a sum of terms and a constant, and the named bonuses that it carries."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, NoReturn, TypeAlias

from pyrules.dice.mechanisms.arithmetic import Arithmetic, Operation
from pyrules.dice.mechanisms.group import Group
from pyrules.dice.numbers import check_number
from pyrules.dice.pool import Pool
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_BONUSES, MAX_DICE, MAX_POOLS, MAX_ROLL_DEPTH

Term: TypeAlias = Pool | Group | Arithmetic
"""Like dice, or a total made from other rolls, its `parts`."""


class Bonus(NamedTuple):
    """A named modifier. A roll carries each `id` once, however it was put together."""

    id: str
    label: str
    amount: "int | Dice"
    words: str = ""
    """Shown in place of the amount, for a modifier that did something other than add."""


class Placed(NamedTuple):
    """A pool as it stands in a whole roll."""

    pool: Pool
    own: bool
    """False for the dice of a bonus."""
    sign: int
    """Its own sign, times those of the terms around it."""


class Dice:
    """Something to roll. Immutable, and within the limits once it exists.

    `terms` and `constant` are the roll's own; `all_terms` and `modifier` include its bonuses.
    `all_pools` is every pool at any depth, in the order written.
    Without a `verdict`, the faces are the result and no total is shown.
    """

    __slots__ = (
        "all_pools",
        "all_terms",
        "bonuses",
        "constant",
        "depth",
        "modifier",
        "terms",
        "verdict",
    )

    terms: tuple[Term, ...]
    constant: int
    bonuses: tuple[Bonus, ...]
    verdict: bool
    all_terms: tuple[Term, ...]
    all_pools: tuple[Pool, ...]
    modifier: int
    depth: int

    def __init__(
        self,
        terms: tuple[Term, ...] = (),
        constant: int = 0,
        bonuses: tuple[Bonus, ...] = (),
        verdict: bool = True,
    ) -> None:
        all_terms, modifier = terms, constant
        for bonus in bonuses:
            if isinstance(bonus.amount, Dice):
                all_terms += bonus.amount.all_terms
                modifier += bonus.amount.modifier
            else:
                modifier += bonus.amount
        all_pools: list[Pool] = []
        depth = 0
        for term in all_terms:
            if isinstance(term, Pool):
                all_pools.append(term)
            else:
                all_pools += (pool for part in term.parts for pool in part.all_pools)
                depth = max(depth, *(part.depth + 1 for part in term.parts))
        fill = object.__setattr__
        fill(self, "terms", terms)
        fill(self, "constant", constant)
        fill(self, "bonuses", bonuses)
        fill(self, "verdict", verdict)
        fill(self, "all_terms", all_terms)
        fill(self, "all_pools", tuple(all_pools))
        fill(self, "modifier", modifier)
        fill(self, "depth", depth)
        self._check_size()

    @staticmethod
    def of(term: Term) -> "Dice":
        """The roll of one term. Every term is checked here, once, as it becomes a roll."""
        term.check()
        if isinstance(term, Pool):
            return Dice((term,))
        if not any(part.all_pools or part.bonuses for part in term.parts):
            return Dice((), term.sign * term.total([part.modifier for part in term.parts]))
        return Dice((term,), verdict=all(part.verdict for part in term.parts))

    def placed(self, own: bool = True, sign: int = 1) -> Iterator[Placed]:
        """Each of `all_pools`, with its place in the roll."""
        for at, term in enumerate(self.all_terms):
            is_own = own and at < len(self.terms)
            if isinstance(term, Pool):
                yield Placed(term, is_own, sign * term.sign)
            else:
                for part in term.parts:
                    yield from part.placed(is_own, sign * term.sign)

    @property
    def pools(self) -> tuple[Pool, ...]:
        """The roll's own pools, at any depth."""
        return tuple(pool for pool, own, _ in self.placed() if own)

    @property
    def bounds(self) -> tuple[int, int]:
        """No total is outside these."""
        least = most = self.modifier
        for term in self.all_terms:
            low, high = sorted(term.sign * end for end in term.bounds)
            least, most = least + low, most + high
        return least, most

    @property
    def all_bonuses(self) -> tuple[Bonus, ...]:
        """Its bonuses, after those of the rolls inside it, such as one that is capped."""
        if not self.depth:
            return self.bonuses
        parts = (part for term in self.terms if not isinstance(term, Pool) for part in term.parts)
        inner = (bonus for part in parts for bonus in part.all_bonuses)
        return tuple({bonus.id: bonus for bonus in (*inner, *self.bonuses)}.values())

    def carries(self, bonus_id: str) -> bool:
        return any(bonus.id == bonus_id for bonus in self.all_bonuses)

    def with_bonus(self, bonus: Bonus) -> "Dice":
        """This roll with `bonus`, unless it already carries one of that id."""
        if self.carries(bonus.id):
            return self
        return Dice(self.terms, self.constant, (*self.bonuses, bonus), self.verdict)

    def with_terms(self, terms: tuple[Term, ...]) -> "Dice":
        return Dice(terms, self.constant, self.bonuses, self.verdict)

    def _without(self, bonus_ids: Collection[str]) -> "Dice":
        if not bonus_ids:
            return self
        terms = tuple(
            term
            if isinstance(term, Pool)
            else term._replace(parts=tuple(part._without(bonus_ids) for part in term.parts))
            for term in self.terms
        )
        bonuses = tuple(bonus for bonus in self.bonuses if bonus.id not in bonus_ids)
        return Dice(terms, self.constant, bonuses, self.verdict)

    def __add__(self, other: "int | Dice") -> "Dice":
        if isinstance(other, int):
            return Dice(self.terms, self.constant + other, self.bonuses, self.verdict)
        if not isinstance(other, Dice):
            return NotImplemented
        other = other._without({bonus.id for bonus in self.all_bonuses})
        return Dice(
            self.terms + other.terms,
            self.constant + other.constant,
            self.bonuses + other.bonuses,
            self.verdict and other.verdict,
        )

    __radd__ = __add__

    def __neg__(self) -> "Dice":
        # A bonus that is taken away is no longer that bonus, so it becomes plain terms.
        terms = tuple(term._replace(sign=-term.sign) for term in self.all_terms)
        return Dice(terms, -self.modifier, (), self.verdict)

    def __sub__(self, other: "int | Dice") -> "Dice":
        return self + -other

    def __rsub__(self, other: int) -> "Dice":
        return -self + other

    def __mul__(self, other: "int | Dice") -> "Dice":
        return self if other == 1 else combine_rolls("*", self, other)

    def __rmul__(self, other: int) -> "Dice":
        return self * other

    def _identity(self) -> tuple[tuple[Term, ...], int, tuple[Bonus, ...], bool]:
        return self.terms, self.constant, self.bonuses, self.verdict

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[object, ...]:
        return Dice, self._identity()

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("Dice are immutable.")

    __delattr__ = __setattr__

    def text(self, show: Callable[[Pool], str] = str, space: str = "") -> str:
        """The notation, with each of `all_pools` in turn written by `show`."""
        pieces: list[tuple[int, str]] = []
        for term in self.all_terms:
            if not isinstance(term, Pool):
                piece = term.text([part.text(show, space) for part in term.parts], space)
            elif term.looks_like_a_critical and (self.modifier or len(self.all_terms) > 1):
                piece = f"({show(term)})"
            else:
                piece = show(term)
            pieces.append((term.sign, piece))
        if self.modifier or not pieces:
            pieces.append((self.modifier, str(abs(self.modifier))))
        (first_sign, first), *others = pieces
        rest = (f"{space}{'-' if sign < 0 else '+'}{space}{piece}" for sign, piece in others)
        return ("-" if first_sign < 0 else "") + first + "".join(rest)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Dice {self}>"

    def _check_size(self) -> None:
        check_number("A roll’s modifier", self.modifier)
        if len(self.bonuses) > MAX_BONUSES:
            raise PyrulesError(f"A roll can have at most {MAX_BONUSES} modifiers.")
        if max(len(self.all_pools), len(self.all_terms)) > MAX_POOLS:
            raise PyrulesError(f"A roll can have at most {MAX_POOLS} groups of dice.")
        if self.depth > MAX_ROLL_DEPTH:
            raise PyrulesError(f"A roll can be nested at most {MAX_ROLL_DEPTH} deep.")
        if (count := sum(pool.count for pool in self.all_pools)) > MAX_DICE:
            raise PyrulesError(
                f"A roll can have at most {MAX_DICE:,} dice; this one has {count:,}."
            )


def as_roll(value: int | Dice) -> Dice:
    if isinstance(value, Dice):
        return value
    check_number("A number in a roll", value)
    return Dice((), value)


def combine_rolls(operation: Operation, *parts: int | Dice) -> Dice:
    """The roll that applies `operation` to the totals of `parts`."""
    return Dice.of(Arithmetic(operation, tuple(map(as_roll, parts))))
