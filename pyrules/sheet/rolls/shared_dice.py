"""The dice of a move's steps, which all of its targets share."""

from collections.abc import Collection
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
    targets: set[str] = field(default_factory=set)
    """Those that have had any of them."""
    positions: dict[str, int] = field(default_factory=dict)
    """By target, the step that they fell for. No other step at that target can have them."""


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

    def __init__(
        self, source: Source, shared: SharedDice, position: int, target: str, among: Collection[str]
    ) -> None:
        self._source, self._shared, self._position, self._target = source, shared, position, target
        self.among = among
        """All the targets that the step is for."""
        self._times: dict[str, int] = {}

    def throw(self, dice: Dice) -> int:
        throws, key = self._shared.throws, self._next_key(str(dice))
        if not (key in throws and self._can_have(throws[key].heap)):
            throws[key] = self._new_throw(dice)
        throws[key].heap.targets.add(self._target)
        throws[key].heap.positions |= dict.fromkeys(self.among, self._position)
        return throws[key].total

    def draw(self, table: str) -> str:
        draws = self._shared.draws
        if (key := self._next_key(table)) not in draws:
            draws[key] = self._source.draw(table)
        return draws[key]

    def _can_have(self, heap: _Heap) -> bool:
        """No target has the same dice twice, so its odds are as if it were the only one."""
        positions = {heap.positions[id] for id in self.among if id in heap.positions}
        return self._target not in heap.targets and positions <= {self._position}

    def _new_throw(self, dice: Dice) -> _Throw:
        """If these are another target's dice and more, as for a better hit, it throws the rest."""
        for heap in (throw.heap for throw in self._shared.throws.values()):
            if not self._can_have(heap) or (rest := left_to_throw(dice, heap.fallen)) is None:
                continue
            # Dice with a modifier of their own are thrown, so that it is used up.
            if not all(heap.fallen[0].dice.carries(bonus.id) for bonus in dice.all_bonuses):
                continue
            if rest.terms:
                self._source.throw(rest)
                heap.fallen += self._source.last_throw()
            return _Throw(made_from(dice, heap.fallen).total, heap)
        total = self._source.throw(dice)
        return _Throw(total, _Heap(self._source.last_throw()))

    def _next_key(self, name: str) -> Key:
        self._times[name] = self._times.get(name, 0) + 1
        return self._position, name, self._times[name]
