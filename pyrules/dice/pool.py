"""Like dice, and the mechanisms that act on them."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.dice.mechanisms.clamp import Clamp
from pyrules.dice.mechanisms.explosion import Explosion
from pyrules.dice.mechanisms.keep import Keep, kept_ranks
from pyrules.dice.mechanisms.reroll import Reroll
from pyrules.dice.mechanisms.successes import Successes
from pyrules.dice.numbers import check_number
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_DICE, MAX_SIDES

MECHANISMS = ("reroll", "explosion", "clamp", "keep", "successes")
"""The fields of a pool that act on its dice, in the order in which they act."""

_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Pool(NamedTuple):
    count: int  # type: ignore[assignment]  # Hides tuple.count, which a pool has no use for.
    sides: int
    fate: bool = False
    sign: int = 1
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    clamp: Clamp | None = None
    keep: tuple[Keep, ...] = ()
    successes: Successes | None = None
    digits: bool = False
    """A d66: two d6, read as tens and units."""
    tens: bool = False
    """The tens die of a percentile pair, which shows 0 to 90."""

    @property
    def values(self) -> Sequence[int]:
        """What one die can show, from low to high."""
        if self.tens:
            return range(0, 100, 10)
        return range(-1, 2) if self.fate else _D66 if self.digits else range(1, self.sides + 1)

    @property
    def die(self) -> str:
        if self.fate or self.tens:
            return "dF" if self.fate else "dT"
        return "d066" if self.sides == 66 and not self.digits else f"d{self.sides}"

    @property
    def one_die(self) -> "Pool":
        """Without what the pool makes of its dice once they have fallen."""
        return self._replace(count=1, sign=1, keep=(), successes=None)

    @property
    def most_explosions(self) -> int:
        return self.explosion.depth(self.values) if self.explosion else 0

    @property
    def adds_dice(self) -> bool:
        """Whether more dice may count than were picked up."""
        return self.explosion is not None and not self.explosion.compounds

    @property
    def looks_like_a_critical(self) -> bool:
        """Whether this counts successes on one d20, which elsewhere marks critical hits."""
        return bool(self.successes) and self.sides == 20 and self.kept_count(self.count) == 1

    def weights(self) -> dict[int, int]:
        """In how many equally likely ways one throw, once rerolled, shows each face."""
        return self.reroll.weights(self.values) if self.reroll else dict.fromkeys(self.values, 1)

    def can_stand(self, face: int) -> bool:
        """Whether a throw can end on `face`."""
        rerolled = self.reroll and self.reroll.repeats and self.reroll.holds(face)
        return face in self.values and not rerolled

    def explodes_on(self, face: int, added: bool = False) -> bool:
        """Whether `face` adds a throw. `added` says that an explosion added this one."""
        if self.explosion is None or (added and self.explosion.once):
            return False
        return self.explosion.holds(face, self.values)

    def worth(self, face: int, added: bool = False) -> int:
        """What a throw counts for."""
        if added and self.explosion and self.explosion.penetrates:
            return face - 1
        return self.clamp.applied(face) if self.clamp else face

    def dice_in(self, run: Sequence[int]) -> list[int]:
        """The values of the dice that one throw, with those that it added, leaves to be kept."""
        worths = [self.worth(face, at > 0) for at, face in enumerate(run)]
        return worths if self.adds_dice else [sum(worths)]

    def kept_count(self, rolled: int) -> int:
        return len(kept_ranks(self.keep, rolled))

    def score(self, value: int) -> int:
        """What a kept die adds to its pool."""
        return self.successes.score(value) if self.successes else value

    @property
    def bounds(self) -> tuple[int, int]:
        """No total is outside these. The sign is left out."""
        last, exploding = self.telling_worths()
        depth, count = self.most_explosions, self.count
        if not self.adds_dice:
            ends = [min(last), max(last) + depth * max(exploding, default=0)]
            compounded = self.successes.bounds if self.successes else ends
            scores = compounded if self.explosion else [self.score(value) for value in last]
            return self.kept_count(count) * min(scores), self.kept_count(count) * max(scores)
        keeps_low = any(mode == "kl" and number <= count for mode, number in self.keep)
        if keeps_low and min(exploding) > max(last):
            exploding = last
        ending, adding = ([self.score(value) for value in each] for each in (last, exploding))
        kept = self.kept_count(count), self.kept_count(count * (1 + depth))
        totals = [number * score for number in kept for score in ending + adding]
        unkept_most = count * (max(*ending, 0) + depth * max(*adding, 0))
        return min(totals), min(max(totals), unkept_most)

    def telling_worths(self) -> tuple[list[int], list[int]]:
        """The worths at which a rule changes: of throws that end a run, and that add to it."""
        conditions = [
            *(self.reroll.conditions if self.reroll else ()),
            *(self.successes or ()),
            self.explosion.on if self.explosion else None,
        ]
        edges = [self.values[0], self.values[-1], *(each.number for each in conditions if each)]
        # The faces of a tens die are ten apart.
        near = {edge + step for edge in edges for step in range(-10, 11)}
        last: list[int] = []
        exploding: list[int] = []
        for face in filter(self.can_stand, near):
            for added in (False, True):
                (exploding if self.explodes_on(face, added) else last).append(
                    self.worth(face, added)
                )
        return last, exploding

    def check(self) -> None:
        """Refuse a pool that can't be rolled."""
        check_number("The number of dice", self.count, 0, MAX_DICE)
        check_number("The number of sides", self.sides, 1, MAX_SIDES)
        if self.explosion and (self.fate or self.tens):
            raise PyrulesError(f"{'Fate' if self.fate else 'Tens'} dice don’t explode.")
        if self.explosion and self.reroll and self.reroll.repeats:
            raise PyrulesError("Dice that explode can be rerolled only once, with “ro”.")
        if self.clamp and (self.explosion or self.reroll):
            raise PyrulesError(
                "Dice with “min” or “max” can’t also reroll or explode: "
                "rollers differ on which comes first."
            )
        if self.reroll:
            self.reroll.check(self.values)
        if self.explosion:
            self.explosion.check(self.values)
        for rule in filter(None, (self.clamp, *self.keep, self.successes)):
            rule.check()

    def check_face(self, number: int) -> None:
        if number not in self.values:
            shows = f"1 to {self.sides}"
            if self.fate or self.digits:
                shows = "-, 0 or +" if self.fate else "two digits from 1 to 6"
            shows = "00, 10, 20 and so on, to 90" if self.tens else shows
            zero = number == 0 and self.sides in (10, 100)
            hint = f" If yours shows 0, type {self.sides}." if zero else ""
            raise PyrulesError(f"A {self.die} shows {shows}, not {number}.{hint}")

    def __str__(self) -> str:
        """The notation, without the sign."""
        rules = (self.reroll, self.explosion, self.clamp, *self.keep, self.successes)
        return f"{self.count}{self.die}" + "".join(map(str, filter(None, rules)))
