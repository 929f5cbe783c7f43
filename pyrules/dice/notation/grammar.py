"""Sums, products, functions, groups and dice, read by recursive descent."""

import re
from fractions import Fraction
from typing import NamedTuple, NoReturn, cast

from pyrules.dice.builders import maximum, minimum
from pyrules.dice.expression import Dice, as_roll, combine_rolls
from pyrules.dice.mechanisms.arithmetic import ROUNDINGS, Rounding
from pyrules.dice.mechanisms.group import Group
from pyrules.dice.notation.advice import Unclear
from pyrules.dice.notation.markup import check_words
from pyrules.dice.notation.suffixes import read_suffixes, starts_with_suffix
from pyrules.dice.pool import Pool
from pyrules.errors import PyrulesError, quoted
from pyrules.limits import MAX_NOTATION_DEPTH

EXAMPLE = "such as 2d6+3 or 4d6kh3"
_DIE = r"d(?![a-eg-su-z])"
_CLOSERS = {"(": ")", "{": "}"}


class _Value(NamedTuple):
    """What `text[start:end]` comes to: a roll, over another until the division is rounded."""

    start: int
    end: int
    above: Dice
    below: Dice | None = None


class Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._depth = 0

    def roll(self) -> Dice:
        value = self._sum()
        if rest := self._text[self._at :].lstrip():
            is_words = re.match(r" (?!d ?[\d%])[^\W\d]", self._text[self._at :])
            if not is_words or starts_with_suffix(rest):
                self._unreadable(rest)
            check_words(rest)
        return self._whole(value)

    def _take(self, pattern: str) -> str:
        """The next text, if it matches. A space before it is skipped."""
        match = re.compile(f" ?({pattern})").match(self._text, self._at)
        if not match:
            return ""
        self._at = match.end()
        return match[1]

    def _next(self) -> int:
        """Where the next thing starts."""
        return self._at + self._text.startswith(" ", self._at)

    def _sum(self) -> _Value:
        start = self._next()
        values = [self._product(leading=True)]
        while re.match(r" ?[-+]", self._text[self._at : self._at + 2]):
            values.append(self._product(leading=False))
        if len(values) == 1:
            return values[0]
        for value in values:
            self._check_not_a_critical(value)
        total = values[0]
        for value in values[1:]:
            total = self._add_values(total, value)
        # Where one term has the only fraction, advice rounds just that term.
        fractions = [value for value in values if value.below]
        start, end = fractions[0][:2] if len(fractions) == 1 else (start, self._at)
        return total._replace(start=start, end=end)

    def _add_values(self, left: _Value, right: _Value) -> _Value:
        if left.below is None and right.below is None:
            return left._replace(above=left.above + right.above)
        # Over a common divisor, dice that divide would be rolled twice.
        for value in (left, right):
            if value.below and value.below.all_pools:
                self._whole(value)
        mine, theirs = (value.below.modifier if value.below else 1 for value in (left, right))
        above = left.above * theirs + right.above * mine
        return left._replace(above=above, below=as_roll(mine * theirs))

    def _signs(self) -> int:
        sign = 1
        while written := self._take("[-+]"):
            sign = -sign if written == "-" else sign
        return sign

    def _product(self, leading: bool) -> _Value:
        sign = self._signs()
        start, _, above, below = self._atom()
        while operator := self._take(r"\*(?!\*)|×|//|/|÷"):
            factor_sign, factor = self._signs(), self._atom()
            over, under = factor.above if factor_sign > 0 else -factor.above, factor.below
            if operator in ("*", "×"):
                above, below = _times(above, over), _times(below, under) if below else under
                continue
            above, below = _times(above, under), _times(below, over) if below else over
            if operator == "//":
                # A minus that starts a roll belongs to what is divided, and is rounded with it.
                if leading and sign < 0:
                    above, sign = -above, 1
                above, below = combine_rolls("floor", above, below), None
        if below and not (above.all_pools or below.all_pools or above.modifier % _divisor(below)):
            above, below = combine_rolls("floor", above, below), None
        return _Value(start, self._at, above if sign > 0 else -above, below)

    def _atom(self) -> _Value:
        start = self._next()
        if name := self._take(r"[a-z]{3,}(?= ?\()"):
            called = self._call(name)
            return _Value(start, self._at, called)
        if opener := self._take(r"[({]"):
            parts = self._parts(opener)
            if opener == "{" or len(parts) > 1:
                group = self._group(start, parts)
                return _Value(start, self._at, group)
            if not self._take(_DIE + r"(?= ?[\d%ft(])"):
                return parts[0]._replace(start=start, end=self._at)
            count = self._fixed_number(parts[0], "The number of dice")
        elif decimal := self._take(r"\d{0,10}\.\d{1,10}"):
            ratio = Fraction(decimal)
            below = None if ratio.denominator == 1 else as_roll(ratio.denominator)
            return _Value(start, self._at, as_roll(ratio.numerator), below)
        else:
            number = self._take(r"\d+")
            if not self._take(_DIE):
                if not number:
                    self._no_term()
                return _Value(start, self._at, as_roll(int(number)))
            count = int(number or 1)
        bare = self._pool(start, count)
        pool, self._at = read_suffixes(bare, self._text, start, self._at)
        return _Value(start, self._at, Dice.of(pool))

    def _pool(self, start: int, count: int) -> Pool:
        if self._take(r"\("):
            sides, *others = self._parts("(")
            if others:
                raise PyrulesError("A die has one number of sides.")
            pool = Pool(count, self._fixed_number(sides, "The number of sides"))
        elif not (written := self._take(r"\d+|%|t|f(?:\.2)?")):
            raise PyrulesError(
                f"{quoted(self._text[start : self._at].upper())} doesn’t say which die to roll. "
                f"Add its number of sides, as in {count}d6."
            )
        elif written.startswith("f"):
            pool = Pool(count, 3, fate=True)
        elif written == "t":
            pool = Pool(count, 100, tens=True)
        else:
            pool = Pool(count, 100 if written == "%" else int(written), digits=written == "66")
        pool.check()
        return pool

    def _parts(self, opener: str) -> list[_Value]:
        """What stands between commas, up to the bracket that closes `opener`."""
        self._depth += 1
        if self._depth > MAX_NOTATION_DEPTH:
            raise PyrulesError(f"Brackets can be nested at most {MAX_NOTATION_DEPTH} deep.")
        parts = [self._sum()]
        while self._take(","):
            parts.append(self._sum())
        closer = _CLOSERS[opener]
        if not self._take(re.escape(closer)):
            if rest := self._text[self._at :].lstrip():
                self._unreadable(rest)
            raise PyrulesError(f"A “{opener}” is never closed. Add a “{closer}”.")
        self._depth -= 1
        return parts

    def _group(self, start: int, values: list[_Value]) -> Dice:
        parts = tuple(map(self._whole, values))
        group, self._at = read_suffixes(Group(parts), self._text, start, self._at)
        if not group.keep and not group.successes:
            return sum(parts, Dice())
        if len(parts) == 1 and group.keep:
            raise PyrulesError(
                "That is ambiguous: with one roll in braces, Roll20 keeps single dice, but Foundry "
                "the whole roll. Put a comma between the rolls that compete: {1d8,1d6}kh1."
            )
        return Dice.of(group)

    def _call(self, name: str) -> Dice:
        if name not in (*ROUNDINGS, "min", "max", "abs"):
            raise PyrulesError(
                f"A roll has no function {quoted(name)}. It has min, max, abs, floor, ceil, round."
            )
        parts = self._parts(self._take(r"\("))
        if name in ("min", "max"):
            return (minimum if name == "min" else maximum)(*map(self._whole, parts))
        if len(parts) > 1:
            raise PyrulesError(f"“{name}” takes one roll, as in {name}(2d6/2).")
        if name == "abs":
            return combine_rolls("abs", self._whole(parts[0]))
        _, _, above, below = parts[0]
        return combine_rolls(cast(Rounding, name), above, below) if below else above

    def _whole(self, value: _Value) -> Dice:
        start, end, above, below = value
        if below is None:
            return above
        written = self._text[start:end]
        raise Unclear(
            "A roll comes to whole numbers, and rollers differ on how a fraction is rounded.",
            start,
            end,
            (f"floor({written})", "to round down"),
            (f"ceil({written})", "to round up"),
        )

    def _fixed_number(self, value: _Value, what: str) -> int:
        roll = self._whole(value)
        if roll.all_pools:
            raise PyrulesError(f"{what} can’t itself be rolled. Roll {roll} first.")
        return roll.modifier

    def _check_not_a_critical(self, value: _Value) -> None:
        """A d20 with a target and a modifier is far more often an attack than a count."""
        match value.above.terms:
            case [Pool(looks_like_a_critical=True) as pool] if self._text[value.start] not in "({":
                raise Unclear(
                    "That is ambiguous: “cs” on a d20 marks criticals in Roll20, "
                    "but counts successes in Foundry.",
                    value.start,
                    value.end,
                    (pool._replace(successes=None), "for the plain roll"),
                    (f"({pool})", "to count successes"),
                )

    def _no_term(self) -> NoReturn:
        if rest := self._text[self._at :].lstrip():
            raise PyrulesError(f"Can’t read {quoted(rest)} as dice. Type a roll {EXAMPLE}.")
        raise PyrulesError("The roll ends too soon. Add a number or dice after the last sign.")

    def _unreadable(self, rest: str) -> NoReturn:
        if rest[0] in ")}":
            raise PyrulesError(
                f"A “{rest[0]}” has no “{'(' if rest[0] == ')' else '{'}” before it."
            )
        if re.match(r"x ?\d", rest):
            at = self._next()
            raise Unclear("A roll multiplies with “*”.", at, at + 1, ("*", ""))
        raise PyrulesError(_why_unreadable(rest))


def _divisor(number: Dice) -> int:
    if not number.modifier:
        raise PyrulesError("A roll can’t divide by zero.")
    return number.modifier


def _times(roll: Dice, factor: Dice | None) -> Dice:
    return roll if factor is None else combine_rolls("*", roll, factor)


def _why_unreadable(rest: str) -> str:
    if operator := re.match(r"\*\*|[%^]", rest):
        return f"A roll has no “{operator[0]}”. It can add, subtract, multiply and divide."
    if re.match(r"[.,]\d", rest):
        return f"Can’t read {quoted(rest)}: dice take whole numbers, written in digits only."
    if re.match(r"\d|d ?[\d%]|[({]", rest):
        return f"Put a +, a - or a * before {quoted(rest)}."
    if re.match(r"[<>=]", rest):
        return f"A roll can’t test its total with {quoted(rest)}. Ask for its odds with a target."
    if starts_with_suffix(rest):
        return f"{quoted(rest)} must come straight after its dice, as in 4d6kh3+2 or 5d6cs>=5."
    return f"Can’t read {quoted(rest)} as part of a roll. Words go after it, or in brackets."
