"""The dice of a move's steps, which all of its targets share."""

from dataclasses import dataclass, field
from typing import Protocol

from pyrules.dice import Dice

Key = tuple[int, str, int]
"""The step's position, its dice or table, and how often that step has asked for those."""


class Source(Protocol):
    def throw(self, dice: Dice) -> int: ...
    def draw(self, table: str) -> str: ...


@dataclass
class _Throw:
    dice: Dice
    total: int
    targets: set[str]
    """Those that have had any of its dice."""


@dataclass
class SharedDice:
    throws: dict[Key, _Throw] = field(default_factory=dict)
    draws: dict[Key, str] = field(default_factory=dict)


class DiceAtTarget:
    """The dice of one step at one target. What has fallen for another target falls the same."""

    def __init__(self, source: Source, shared: SharedDice, position: int, target: str) -> None:
        self._source, self._shared, self._position, self._target = source, shared, position, target
        self._times: dict[str, int] = {}

    def throw(self, dice: Dice) -> int:
        throws = self._shared.throws
        if (key := self._next_key(str(dice))) not in throws:
            throws[key] = self._new_throw(dice)
        throws[key].targets.add(self._target)
        return throws[key].total

    def draw(self, table: str) -> str:
        draws = self._shared.draws
        if (key := self._next_key(table)) not in draws:
            draws[key] = self._source.draw(table)
        return draws[key]

    def _new_throw(self, dice: Dice) -> _Throw:
        """If these add to another target's dice, as a better hit does, it throws only the rest.

        No target has the same dice twice, so its odds are as if it were the only one.
        """
        for earlier in self._shared.throws.values():
            if self._target not in earlier.targets and _starts_with(dice, earlier.dice):
                rest = Dice(dice.terms[len(earlier.dice.terms) :])
                more = self._source.throw(rest) if rest.terms else 0
                more += dice.constant - earlier.dice.constant
                return _Throw(dice, earlier.total + more, earlier.targets)
        return _Throw(dice, self._source.throw(dice), set())

    def _next_key(self, name: str) -> Key:
        self._times[name] = self._times.get(name, 0) + 1
        return self._position, name, self._times[name]


def _starts_with(dice: Dice, start: Dice) -> bool:
    has_its_terms = bool(start.terms) and dice.terms[: len(start.terms)] == start.terms
    return has_its_terms and dice.bonuses == start.bonuses
