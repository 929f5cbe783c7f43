"""The random source of one creation."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pyrules.dice.rolling import random_source
from pyrules.sheet.tasks.editable import Editable

T = TypeVar("T")

Allowed = Callable[[Editable, Editable], bool]
"""Whether chance may go from one sheet to the other."""


class RandomSource:
    def __init__(self, seed: int | str | None) -> None:
        self._next = random_source(seed)

    def seed(self) -> str:
        return str(self._next())

    def shuffle(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._next())
