"""The dice of a move's steps, which all of its targets share."""

from dataclasses import dataclass, field
from typing import Protocol

from pyrules.dice import Dice, Rolled
from pyrules.dice.sharing import left_to_throw, made_from

Key = tuple[int, str, int]
"""The step's position, its dice or table, and how often that step has asked for those."""


class Source(Protocol):
    def throw(self, dice: Dice) -> int: ...
    def draw(self, table: str) -> str: ...
    def last_throw(self) -> list[Rolled]: ...


@dataclass
class _Heap:
    """Dice that fell, and any that were added to them."""

    fallen: list[Rolled]
    targets: set[str]
    """Those that have had any of them."""


@dataclass
class _Throw:
    total: int
    heap: _Heap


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
        throws[key].heap.targets.add(self._target)
        return throws[key].total

    def draw(self, table: str) -> str:
        draws = self._shared.draws
        if (key := self._next_key(table)) not in draws:
            draws[key] = self._source.draw(table)
        return draws[key]

    def _new_throw(self, dice: Dice) -> _Throw:
        """If these are another target's dice and more, as for a better hit, it throws the rest.

        No target has the same dice twice, so its odds are as if it were the only one.
        """
        for heap in (throw.heap for throw in self._shared.throws.values()):
            if self._target in heap.targets or (rest := left_to_throw(dice, heap.fallen)) is None:
                continue
            # Dice with a modifier of their own are thrown, so that it is used up.
            if not all(heap.fallen[0].dice.carries(bonus.id) for bonus in dice.all_bonuses):
                continue
            if rest.terms:
                self._source.throw(rest)
                heap.fallen += self._source.last_throw()
            return _Throw(made_from(dice, heap.fallen).total, heap)
        total = self._source.throw(dice)
        return _Throw(total, _Heap(self._source.last_throw(), set()))

    def _next_key(self, name: str) -> Key:
        self._times[name] = self._times.get(name, 0) + 1
        return self._position, name, self._times[name]
